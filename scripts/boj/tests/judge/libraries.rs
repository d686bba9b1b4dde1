//! Programs on a library of one header, which is precompiled.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use boj_files::files_under;
use boj_judge::{
    BuildError, BuildOptions, Builder, Input, Limits, Priority, Profile, RustSettings, Source,
    parallel,
};

use crate::desk::Desk;

crate::trials! {
    a_header_is_precompiled_once_and_changes_no_program ["g++", "linux"],
    an_old_compiler_gets_the_newest_standard_that_it_knows ["g++", "unix"],
    a_hurried_program_may_still_use_the_newest_standard ["g++"],
}

const HEADER: &str = "#pragma once
#include <cstdio>
#ifndef BASE
#define BASE 10
#endif
int calls;
void show(long n) { calls++; std::printf(\"%ld\", BASE + n); }
";

fn builder(desk: &Desk, languages: &str) -> Builder {
    let languages = serde_json::from_str(languages).unwrap();
    Builder::new(&desk.target, &languages, RustSettings::default()).unwrap()
}

fn output(desk: &Desk, builder: &Builder, name: &str, text: &str) -> Result<String, BuildError> {
    output_with(Priority::BuildTime, desk, builder, name, text)
}

fn output_with(
    priority: Priority,
    desk: &Desk,
    builder: &Builder,
    name: &str,
    text: &str,
) -> Result<String, BuildError> {
    desk.write(name, text);
    let include_folders = vec![desk.root.join("lib")];
    let options = BuildOptions { standard: Some(23), include_folders, priority };
    let program =
        builder.build(&Source::FileWith(desk.root.join(name), options), Profile::Judge)?;
    let limits = Limits { time: Duration::from_secs(5), memory_mb: 256, stack_mb: None };
    Ok(String::from_utf8(program.run(&[], Input::Bytes(b""), limits)?.stdout).unwrap())
}

fn precompiled(desk: &Desk) -> Vec<PathBuf> {
    let mut files = files_under(&desk.root);
    files.retain(|file| file.ends_with("tiny.h.gch"));
    files
}

fn a_header_is_precompiled_once_and_changes_no_program() {
    let desk = Desk::uncached();
    desk.write("lib/tiny.h", HEADER);
    let builder = builder(&desk, "{}");
    let plain = "#include \"tiny.h\"\nint main() { show(1); }\n";
    assert_eq!(output(&desk, &builder, "first/a.cpp", plain).unwrap(), "11");
    assert!(precompiled(&desk).is_empty(), "one folder alone does not need it");
    let starts = [
        ("", "11"),
        ("#include <tiny.h>\n", "11"),
        ("#define BASE 20\n", "21"),
        ("#include <climits>\n", "11"),
    ];
    parallel::map(starts.len(), starts.len(), |at| {
        let (start, expected) = starts[at];
        assert_eq!(
            output(&desk, &builder, &format!("{at}.cpp"), &[start, plain].concat()).unwrap(),
            expected
        );
    });
    let [header] = &precompiled(&desk)[..] else { panic!("{:?}", precompiled(&desk)) };
    assert!(header.starts_with(&desk.target));

    fs::write(header, "damaged").unwrap();
    assert_eq!(output(&desk, &builder, "new.cpp", plain).unwrap(), "11");
    assert!(fs::metadata(&precompiled(&desk)[0]).unwrap().len() > 1000);
    desk.write("lib/tiny.h", HEADER.replace("10", "30"));
    assert_eq!(output(&desk, &builder, "new.cpp", plain).unwrap(), "31");
    desk.write("tiny.h", HEADER.replace("10", "40"));
    assert_eq!(output(&desk, &builder, "new.cpp", plain).unwrap(), "41");
    let wrong = output(&desk, &builder, "new.cpp", &plain.replace("show", "absent"));
    assert!(matches!(wrong, Err(BuildError::Rejected { .. })), "{wrong:?}");
}

fn an_old_compiler_gets_the_newest_standard_that_it_knows() {
    let desk = Desk::uncached();
    let text = "#include <cstdio>\nint main() { std::printf(\"%ld\", __cplusplus); }\n";
    let old = r#"{"cpp": {"build": ["sh", "-c", "case $* in *++2[ab]*) exit 1;; esac; exec g++ \"$@\"",
                                    "sh", "-std=gnu++11", "-o", "{binary}", "{source}"]}}"#;
    let printed = output_with(Priority::RunTime, &desk, &builder(&desk, old), "a.cpp", text);
    assert_eq!(printed.unwrap(), "201703");
}

fn a_hurried_program_may_still_use_the_newest_standard() {
    let desk = Desk::uncached();
    let text =
        "#include <bit>\n#include <cstdio>\nint main() { std::printf(\"%d\", std::popcount(7u)); }";
    assert_eq!(output(&desk, &builder(&desk, "{}"), "a.cpp", text).unwrap(), "3");
}

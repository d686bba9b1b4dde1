//! No build outlives a change in anything that the compiler read or looked for.

use std::fs;

use crate::desk::{Desk, Judged};

crate::trials! {
    a_build_sees_none_of_the_users_variables [],
    headers_count_wherever_they_were_found ["gcc"],
    a_header_that_appears_counts ["gcc", crate::HAS_INCLUDE],
    a_file_replaced_during_the_build_is_built_again ["gcc", "unix"],
}

const PRINTS_ANSWER: &str = "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", ANSWER); }\n";

fn desk() -> Desk {
    let desk = Desk::uncached();
    desk.case("a", "", "3\n");
    desk
}

fn judge(desk: &Desk, source: &str, variables: &[(&str, &str)]) -> Judged {
    Judged(desk.command(source, &[]).envs(variables.iter().copied()).output().unwrap())
}

fn a_build_sees_none_of_the_users_variables() {
    let desk = desk();
    desk.write("a.rs", r#"fn main() { println!("{}", option_env!("MINE").unwrap_or("3")); }"#);
    judge(&desk, "a.rs", &[("MINE", "4")]).gives(&["AC"]);
    judge(&desk, "a.rs", &[]).gives(&["AC"]);
    desk.write("a.rs", r#"fn main() { println!(env!(concat!("MI", "NE"))); }"#);
    judge(&desk, "a.rs", &[("MINE", "3")]).gives(&["CE"]);
    desk.write("a.rs", "#![feature(never_type)] fn main() { println!(\"3\"); }");
    judge(&desk, "a.rs", &[("RUSTC_BOOTSTRAP", "1")]).gives(&["CE"]);
}

fn headers_count_wherever_they_were_found() {
    for variable in ["CPATH", "C_INCLUDE_PATH"] {
        let desk = desk();
        desk.write("a.c", format!("#include <mine.h>\n{PRINTS_ANSWER}"));
        desk.write("one/mine.h", "#define ANSWER 3\n");
        desk.write("two/mine.h", "#define ANSWER 4\n");
        judge(&desk, "a.c", &[(variable, "one")]).gives(&["AC"]);
        judge(&desk, "a.c", &[(variable, "two")]).gives(&["WA"]);
        judge(&desk, "a.c", &[]).gives(&["CE"]);
        desk.write("one/mine.h", "#define ANSWER 5\n");
        judge(&desk, "a.c", &[(variable, "one")]).gives(&["WA"]);
    }
}

fn a_header_that_appears_counts() {
    let probes = |name: &str| format!("#if __has_include({name})\n#define ANSWER 4\n#endif\n");
    let by_macro = format!("#define NAME \"new.h\"\n{}", probes("NAME"));
    let shadows = |name: &str| format!("#include_next <{name}>\n#define ANSWER 4\n");
    for (start, new, text) in [
        (probes("\"new.h\""), "new.h", String::new()),
        (probes("<deep/new.h>"), "first/deep/new.h", String::new()),
        (by_macro, "new.h", String::new()),
        ("#include <probing.h>\n".to_owned(), "second/new.h", String::new()),
        ("#include \"old.h\"\n".to_owned(), "old.h", "#define ANSWER 4\n".to_owned()),
        ("#include <old.h>\n".to_owned(), "first/old.h", shadows("old.h")),
        ("#include <stdio.h>\n".to_owned(), "second/stdio.h", shadows("stdio.h")),
    ] {
        let desk = desk();
        let default = "#ifndef ANSWER\n#define ANSWER 3\n#endif\n";
        desk.write("a.c", [&start, default, PRINTS_ANSWER].concat());
        desk.write("second/old.h", "");
        desk.write("second/probing.h", probes("\"new.h\""));
        let folders = std::env::join_paths(["first", "second"]).unwrap();
        let variables = [("CPATH", folders.to_str().unwrap())];
        judge(&desk, "a.c", &variables).gives(&["AC"]);
        desk.write(new, text);
        judge(&desk, "a.c", &variables).gives(&["WA"]);
    }
}

/// The compiler's last act is to put something older in place of what it has read.
fn a_file_replaced_during_the_build_is_built_again() {
    let joined = "#define NAME(x) #x\n#include NAME(lib/mine.h)\n";
    for (start, swap) in [
        ("#include \"lib/mine.h\"\n", "mv old/mine.h lib"),
        (joined, "cp -p old/mine.h lib; rm old/mine.h"),
        (joined, "mv lib gone; mv old lib"),
        ("#define ANSWER 3\n", "mv old/a.c ."),
    ] {
        let desk = desk();
        desk.write("a.c", [start, PRINTS_ANSWER].concat());
        desk.write("lib/mine.h", "#define ANSWER 3\n");
        for (name, rest) in [("old/mine.h", ""), ("old/a.c", PRINTS_ANSWER)] {
            desk.write(name, ["#define ANSWER 4\n", rest].concat());
            let file = fs::File::options().write(true).open(desk.root.join(name)).unwrap();
            file.set_modified(std::time::UNIX_EPOCH).unwrap();
        }
        let script = desk.root.with_file_name("compile.sh");
        let swap = format!("cd \"$BOJ_TEST_DESK\"; {{ {swap}; }} 2>/dev/null; true");
        fs::write(&script, format!("gcc \"$@\" || exit\ncase $* in *-E*) exit;; esac\n{swap}\n"))
            .unwrap();
        let script = script.display();
        desk.settings(&format!(
            "languages.c.build = ['sh', '{script}', '-o', '{{binary}}', '{{source}}']"
        ));
        desk.judge("a.c", &[]).gives(&["AC"]);
        desk.judge("a.c", &[]).gives(&["WA"]);
    }
}

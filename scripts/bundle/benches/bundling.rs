//! Bundling against `rustc -O` on the result, by the clock, and the sizes of the files.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use boj_bench::{Contender, Table, Target, build_like_the_judge, race};
use boj_bundle::{Edition, Entry, Layout, Pruning, Request, draft};

const INPUT: &str = "2\n2 1\n";
/// Each program under `tests/programs`, and what it prints for that input.
const PROGRAMS: [(&str, &str); 2] = [("input_only", "3\n"), ("six_methods", "1 2\n2 1\n1\n0\n")];

fn main() {
    let table = Table::new("Bundling");
    let sizes = PROGRAMS.map(|(name, expected)| measure(&table, name, expected));
    for ((name, _), [readable, minified]) in PROGRAMS.iter().zip(sizes) {
        println!("{name}: {readable} bytes readable, {minified} minified");
    }
}

fn measure(table: &Table, name: &str, expected: &str) -> [usize; 2] {
    let scratch = tempfile::tempdir().unwrap();
    let (root, cache) = (scratch.path(), &scratch.path().join("cache"));
    let programs = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs");
    let (manifest, main) =
        (format!("solutions/{name}/Cargo.toml"), format!("solutions/{name}/src/main.rs"));
    fs::create_dir_all(root.join(&main).parent().unwrap()).unwrap();
    for file in ["Cargo.toml", "Cargo.lock", &manifest, &main] {
        fs::copy(programs.join(file), root.join(file)).unwrap();
    }
    let (manifest, main) = (&root.join(manifest), &root.join(main));
    let text = |layout: Layout| {
        let (edition, pruning) = (Edition::E2021, Pruning::Items);
        draft(&Request { manifest, entry: Entry::Solution, edition, pruning, layout, cache })
            .unwrap()
            .text
    };
    let after = |prepare: &dyn Fn()| {
        prepare();
        let start = Instant::now();
        text(Layout::Readable);
        start.elapsed()
    };
    let sizes = [Layout::Readable, Layout::Minified].map(|layout| text(layout).len());
    let source = root.join("Main.rs");
    fs::write(&source, text(Layout::Readable)).unwrap();
    check(&build_like_the_judge(&source, root), expected);

    let edit = || fs::write(main, fs::read_to_string(main).unwrap() + "// Edited.\n").unwrap();
    let contenders = vec![
        Contender::self_timed("empty cache", || after(&|| fs::remove_dir_all(cache).unwrap())),
        Contender::self_timed("after an edit", || after(&edit)),
        Contender::self_timed("nothing changed", || after(&|| {})),
        Contender::self_timed("rustc -O", || {
            let start = Instant::now();
            build_like_the_judge(&source, root);
            start.elapsed()
        }),
    ];
    let timings = race(5, contenders);
    let targets = [Target::AtMostTime(1.0), Target::AtMostTime(0.2), Target::None];
    for (ours, target) in timings.iter().zip(targets) {
        table.row(&format!("{name}, {}", ours.name), ours, &timings[3], target);
    }
    sizes
}

fn check(program: &Path, expected: &str) {
    let mut child =
        Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(INPUT.as_bytes()).unwrap();
    assert_eq!(String::from_utf8_lossy(&child.wait_with_output().unwrap().stdout), expected);
}

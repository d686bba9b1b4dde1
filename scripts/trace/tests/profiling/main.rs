//! Programs that profile themselves, built with rustc alone.

mod growth;

use std::fs;
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::time::Duration;

use boj_trace::{Bounds, Ending, Keep, Kind, Sites, Usage, VARIABLE, mark};
use tempfile::TempDir;

const FORMS: &str = include_str!("../programs/marked.rs");
const SPENDING: &str = include_str!("../programs/spending.rs");
const LONG: Duration = Duration::from_secs(600);

static SPENDER: LazyLock<(Sites, TempDir)> = LazyLock::new(|| profiled(SPENDING, "2021"));

fn build(text: &str, edition: &str) -> TempDir {
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    fs::write(folder.path().join("main.rs"), text).unwrap();
    let mut rustc = Command::new(std::env::var_os("BOJ_OLDEST_RUSTC").unwrap_or("rustc".into()));
    let output = rustc.args(["--edition", edition, "-O", "main.rs"]).current_dir(&folder).output();
    let output = output.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    folder
}

fn profiled(source: &str, edition: &str) -> (Sites, TempDir) {
    let marked = mark(source, &|line: usize| Some(line.to_string())).unwrap();
    let folder = build(&marked.text, edition);
    (marked.outline, folder)
}

fn run((marked, folder): &(Sites, TempDir), argument: &str, time: Duration) -> (Usage, Output) {
    let report = folder.path().join(format!("report of {argument}"));
    let value = Bounds { time, memory_mb: 100, stack_mb: 64 }.request(Keep::Little, &report);
    let mut program = Command::new(folder.path().join("main"));
    let output = program.arg(argument).env(VARIABLE, value).output().unwrap();
    let report = fs::read_to_string(report).unwrap_or_else(|_| panic!("{argument}: {output:?}"));
    (marked.read(&report).unwrap(), output)
}

fn line(source: &str, word: &str) -> usize {
    1 + source.lines().position(|line: &str| line.ends_with(&format!("// {word}"))).unwrap()
}

#[test]
fn a_profiled_program_does_what_it_did_and_counts_exactly() {
    let plain = Command::new(build(FORMS, "2021").path().join("main")).output().unwrap();
    assert_eq!(plain.status.code(), Some(3));
    for edition in ["2018", "2024"] {
        let (usage, output) = run(&profiled(FORMS, edition), "", LONG);
        assert_eq!((&output, usage.ending), (&plain, Ending::Exited));
        let counts = [("three", 3), ("four", 4), ("six", 6), ("fifty-one", 51), ("thousand", 1000)];
        for (word, rounds) in counts {
            assert_eq!(usage.rounds[&line(FORMS, word)], rounds, "{word}");
        }
        assert_eq!(usage.calls[&line(FORMS, "eleven")], 11);
    }
}

#[test]
fn the_programs_own_names_and_attributes_do_not_reach_the_sampler() {
    let (usage, output) = run(&profiled(include_str!("../programs/names.rs"), "2021"), "", LONG);
    assert_eq!((usage.ending, output.status.code()), (Ending::Exited, Some(0)));
    assert_eq!(Vec::from_iter(usage.calls.into_values()), [30]);
}

#[test]
fn time_goes_to_the_line_that_spends_it() {
    let same = ["call", "closure", "iterator", "endless"].map(|way: &str| (way, way));
    for (way, word) in same.into_iter().chain([("threads", "spin"), ("scope", "spin")]) {
        let usage = run(&SPENDER, way, Duration::from_millis(400)).0;
        assert_eq!(
            (usage.ending, usage.time[0].0),
            (Ending::TimeLimit, line(SPENDING, word)),
            "{way}"
        );
        assert!(usage.time[0].1 * 4 > usage.samples * 3, "{way}: {usage:?}");
        assert_eq!(
            usage.rounds.contains_key(&usage.time[0].0),
            matches!(way, "iterator" | "endless")
        );
    }
}

#[test]
fn memory_is_what_was_live_and_touched_at_the_peak() {
    let dive = Kind::Recursion(Some("dive".to_owned()));
    let cases = [
        ("peak", Kind::Code, 29..33),
        ("filled", Kind::Code, 38..45),
        ("static", Kind::Static, 30..37),
        ("array", Kind::Array, 3..4),
        ("dive", dive, 12..50),
    ];
    for (way, kind, megabytes) in cases {
        let usage = run(&SPENDER, way, LONG).0;
        let (first, others) = usage.memory.split_first().unwrap();
        assert_eq!(
            (usage.ending, first.line, &first.kind),
            (Ending::Finished, line(SPENDING, way), &kind)
        );
        assert!(megabytes.contains(&(first.kb >> 10)), "{way}: {usage:?}");
        assert!(others.iter().all(|held| held.kb < 5000), "{way}: {usage:?}");
    }
}

#[test]
fn a_run_that_ends_badly_still_reports() {
    for (way, word, ending) in [
        ("leak", "leak", Ending::TooLarge),
        ("abyss", "dive", Ending::TooDeep),
        ("refused", "refused", Ending::TooLarge),
    ] {
        let usage = run(&SPENDER, way, LONG).0;
        assert_eq!((usage.ending, usage.memory[0].line), (ending, line(SPENDING, word)));
        assert!(way == "refused" || usage.memory[0].kb < 110 << 10, "{usage:?}");
    }
    let (usage, output) = run(&SPENDER, "panic", LONG);
    assert_eq!((usage.ending, output.status.code()), (Ending::Panicked, Some(101)));
}

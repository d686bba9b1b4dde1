//! Every problem through the real `boj`: how near each comes to its limits, and two submissions,
//! built as the judge builds them, beside plain programs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use boj_bench::{Contender, Table, Target, build_like_the_judge, race, run};
use boj_workspace::Workspace;
use serde::Deserialize;

const JUDGE_ROUNDS: usize = 5;
const TARGET_SHARE: f64 = 1.0 / 20.0;

const EMPTY_PROGRAM: &str = "fn main() {}";
const THREE_MASKS: &str = r#"
fn count(all: u32, columns: u32, left: u32, right: u32) -> u64 {
    if columns == all {
        return 1;
    }
    let mut total = 0;
    let mut free = all & !(columns | left | right);
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        total += count(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    total
}

fn main() {
    let n: u32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    println!("{}", count((1 << n) - 1, 0, 0, 0));
}
"#;

#[derive(Deserialize)]
struct Report {
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    cpu_ms: f64,
    memory_kb: u64,
}

fn main() {
    let workspace = Workspace::find(Path::new(env!("CARGO_MANIFEST_DIR")))
        .expect("the workspace loads")
        .expect("the benchmark runs in a checkout");
    slowest_cases(&workspace);
    submissions(&workspace);
}

fn boj(workspace: &Workspace, arguments: &[&str]) -> Vec<u8> {
    // `run` ends the benchmark on a failing status, so every case timed here was accepted.
    run(Command::new(env!("CARGO_BIN_EXE_boj")).current_dir(&workspace.root).args(arguments)).0
}

fn slowest_cases(workspace: &Workspace) {
    println!("\n### Each problem's slowest case\n");
    println!("| problem | cases | slowest | CPU time | of the limit | a twentieth | peak memory |");
    println!("|---|--:|---|--:|--:|---|--:|");
    for id in workspace.problem_ids().expect("the problems can be listed") {
        let problem = workspace.problem(&id).expect("the manifest loads");
        let limit_ms = problem.settings.time_limit.unwrap_or_default().0.as_secs_f64() * 1000.0;
        let rounds: [Report; JUDGE_ROUNDS] = std::array::from_fn(|_| {
            let json = boj(workspace, &["judge", &id.to_string(), "--json", "--jobs", "1"]);
            serde_json::from_slice(&json).expect("`boj judge` prints a report")
        });
        let median_ms = |index: usize| {
            let mut times = rounds.each_ref().map(|round| round.cases[index].cpu_ms);
            times.sort_by(f64::total_cmp);
            times[JUDGE_ROUNDS / 2]
        };
        let cases = &rounds[0].cases;
        let (name, ms) = (cases.iter().enumerate())
            .map(|(index, case)| (&case.name, median_ms(index)))
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .expect("an accepted problem has cases");
        let peak_kb = rounds.iter().flat_map(|round| &round.cases).map(|case| case.memory_kb).max();
        println!(
            "| {id} | {} | {name} | {ms:.2} ms | {:.2}% | {} | {:.1} MB |",
            cases.len(),
            100.0 * ms / limit_ms,
            if ms / limit_ms < TARGET_SHARE { "met" } else { "MISSED" },
            peak_kb.unwrap_or_default() as f64 / 1024.0
        );
    }
}

fn submissions(workspace: &Workspace) {
    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    let build = |name: &str, source: &[u8]| -> PathBuf {
        let file = folder.path().join(format!("{name}.rs"));
        fs::write(&file, source).expect("the source can be written");
        build_like_the_judge(&file, folder.path())
    };
    let submission = |id: &str| {
        build(&format!("boj_{id}"), &boj(workspace, &["bundle", id, "--no-verify", "-o", "-"]))
    };
    let (queens, three_masks) = (submission("9663"), build("masks", THREE_MASKS.as_bytes()));
    let (sudoku, empty) = (submission("2580"), build("empty", EMPTY_PROGRAM.as_bytes()));
    let fixture = |name: &str| {
        let input = workspace.root.join("tests").join(name).with_extension("in");
        let expected = fs::read(input.with_extension("out")).expect("the fixture has an answer");
        (input, expected)
    };

    let table = Table::new("Whole submissions, built by `rustc --edition 2021 -O`");
    let (input, count) = fixture("boj_9663/n_14");
    let ours = contender("9663", &queens, &input, &count);
    let timings = race(7, vec![ours, contender("three masks", &three_masks, &input, &count)]);
    table.row("9663, N = 14", &timings[0], &timings[1], Target::AtMostTime(0.1));

    // Each of these boards has one completion, so the expected file is the only right answer.
    for name in ["sample_1", "hard", "minimal"] {
        let (input, completion) = fixture(&format!("boj_2580/{name}"));
        let ours = contender("2580", &sudoku, &input, &completion);
        let timings = race(501, vec![ours, contender("an empty program", &empty, &input, b"")]);
        table.row(&format!("2580, {name}"), &timings[0], &timings[1], Target::AtMostTime(1.2));
    }
}

fn contender<'a>(
    name: &'a str,
    program: &'a Path,
    input: &'a Path,
    expected: &'a [u8],
) -> Contender<'a> {
    let command = move || {
        let mut command = Command::new(program);
        command.stdin(File::open(input).expect("the fixture can be read"));
        command
    };
    Contender::process(name, command, move |output| assert!(output == expected, "{name} is wrong"))
}

//! Every problem through the real `boj`: how near each comes to its limits.

use std::path::Path;
use std::process::Command;

use boj_bench::run;
use boj_workspace::Workspace;
use serde::Deserialize;

const JUDGE_ROUNDS: usize = 5;
const TARGET_SHARE: f64 = 1.0 / 20.0;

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

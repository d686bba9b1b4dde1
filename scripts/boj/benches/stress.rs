//! Stress runs a second on 1182, beside the loop that people write by hand.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use boj_bench::{Contender, Table, Target, Timing, build_like_the_judge, race, run};
use serde_json::Value;

const RUNS: u32 = 1000;
const LOOP_RUNS: u32 = 200;
const WANTED_A_SECOND: u32 = 300;

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    let boj = |arguments: &[&str]| {
        run(Command::new(env!("CARGO_BIN_EXE_boj")).args(arguments).current_dir(root)).0
    };
    let scratch = tempfile::tempdir().unwrap();
    let build = |name: &str, text: &[u8]| {
        fs::write(scratch.path().join(name), text).unwrap();
        build_like_the_judge(&scratch.path().join(name), scratch.path())
    };
    let helper = |name: &str| fs::read_to_string(root.join("boj_1182/judge").join(name)).unwrap();
    let generator =
        build("generator.rs", (helper("generator.rs") + &kit::module_text()).as_bytes());
    let reference = build("reference.rs", helper("reference.rs").as_bytes());
    let solution = build("solution.rs", &boj(&["bundle", "1182", "-o", "-", "--no-verify"]));
    boj(&["stress", "1182", "--runs", "1"]);

    // The whole command is timed, and an input that came up before does not count as a run.
    let stress = |jobs: &[&str]| {
        let (start, runs) = (Instant::now(), RUNS.to_string());
        let arguments = [&["stress", "1182", "--json", "--seed", "1", "--runs", &runs], jobs];
        let report: Value = serde_json::from_slice(&boj(&arguments.concat())).unwrap();
        assert_eq!(report["verdict"], "AC");
        start.elapsed() / report["distinct"].as_u64().unwrap() as u32
    };
    let by_hand = || {
        let (start, input) = (Instant::now(), scratch.path().join("input"));
        let answer =
            |program: &Path| run(Command::new(program).stdin(File::open(&input).unwrap())).0;
        for seed in 0..LOOP_RUNS {
            let made = run(Command::new(&generator).args([&seed.to_string(), "8"])).0;
            fs::write(&input, made).unwrap();
            assert_eq!(answer(&solution), answer(&reference));
        }
        start.elapsed() / LOOP_RUNS
    };
    let timings = race(
        3,
        vec![
            Contender::self_timed("all cores", || stress(&[])),
            Contender::self_timed("one core", || stress(&["--jobs", "1"])),
            Contender::self_timed("a loop with no validator and no limits", by_hand),
        ],
    );
    let name = format!("{WANTED_A_SECOND} runs a second");
    let wanted = Timing { name, time: Duration::from_secs(1) / WANTED_A_SECOND };
    let table = Table::new("A stress run on 1182, by the wall clock");
    table.row("all cores", &timings[0], &wanted, Target::AtLeast(1.0));
    table.row("all cores", &timings[0], &timings[2], Target::None);
    table.row("one core", &timings[1], &timings[2], Target::None);
}

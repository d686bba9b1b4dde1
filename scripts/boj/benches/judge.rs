//! What judging costs: time for many tiny cases, and memory for a huge one.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::thread;
use std::time::Duration;

use boj_bench::{Contender, Table, Target, build_like_the_judge, race};
use serde_json::Value;

const SUM: &str = "fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!(\"{}\", text.split_whitespace().map(|word| word.parse::<u64>().unwrap()).sum::<u64>());
}";
const ECHO: &str = "fn main() {
    std::io::copy(&mut std::io::stdin().lock(), &mut std::io::stdout().lock()).unwrap();
}";
const SHELL_LOOP: &str =
    r#"for input in "$1"/*.in; do "$0" < "$input" | diff - "${input%.in}.out" || exit 1; done"#;
const HUGE_MB: usize = 200;
const MEMORY_TARGET_MB: f64 = 64.0;

fn main() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let root = folder.path();
    fs::write(root.join("Cargo.toml"), "[workspace]\n[workspace.metadata.boj]\n").unwrap();
    fs::write(root.join("sum.rs"), SUM).unwrap();
    fs::write(root.join("echo.rs"), ECHO).unwrap();
    tiny_cases(root);
    huge_case(root);
}

fn judge(root: &Path, source: &str, cases: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boj"));
    command.args(["judge", "--json", "--jobs", "1", "--time-limit", "20", "--source", source]);
    command.arg("--cases").arg(cases).current_dir(root).stdout(Stdio::piped());
    command.env_remove("CARGO_TARGET_DIR").env_remove("BOJ_WORKSPACE");
    command
}

fn expect(output: &Output, verdict: &str, cases: usize) {
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["verdict"], verdict);
    assert_eq!(report["cases"].as_array().unwrap().len(), cases);
}

fn sums(root: &Path, count: usize) -> PathBuf {
    let cases = root.join(count.to_string());
    fs::create_dir(&cases).unwrap();
    for case in 0..count {
        fs::write(cases.join(format!("{case}.in")), format!("{case} 7\n")).unwrap();
        fs::write(cases.join(format!("{case}.out")), format!("{}\n", case + 7)).unwrap();
    }
    cases
}

fn tiny_cases(root: &Path) {
    let (few, many) = (sums(root, 200), sums(root, 2000));
    let judged = |cases: &Path, count: usize| {
        expect(&judge(root, "sum.rs", cases).output().unwrap(), "AC", count);
    };
    // Both sides are timed with the program built.
    judged(&few, 200);
    let program = build_like_the_judge(&root.join("sum.rs"), root);
    let shell_loop =
        || Command::new("sh").args(["-c", SHELL_LOOP]).arg(&program).arg(&few).status();

    let mut contenders = vec![
        Contender::closure("200 cases", || judged(&few, 200)),
        Contender::closure("2,000 cases", || judged(&many, 2000)),
    ];
    if shell_loop().is_ok() {
        let name = "a shell loop piped into `diff`";
        contenders.push(Contender::closure(name, || assert!(shell_loop().unwrap().success())));
    }
    let timings = race(5, contenders);
    let table = Table::new("Judging tiny cases, by the clock");
    table.row("2,000 cases", &timings[1], &timings[0], Target::AtMostTime(11.0));
    match timings.get(2) {
        Some(shell) => table.row("200 cases", &timings[0], shell, Target::AtLeast(1.0)),
        None => println!("\nThe shell loop was not run: there is no `sh`."),
    }
}

fn huge_case(root: &Path) {
    if !cfg!(target_os = "linux") {
        return println!("\nThe judge's own memory was not measured: that needs Linux.");
    }
    println!("\n### The judge's own memory, with {HUGE_MB} MB of input and of output\n");
    println!("| case | peak | target |\n|---|--:|---|");
    let cases = root.join("huge");
    fs::create_dir(&cases).unwrap();
    for (name, piece, last, verdict) in [
        ("short lines, accepted", "1234567\n", "1\n", "AC"),
        ("one token, wrong at its end", "12345678", "2\n", "WA"),
    ] {
        write_huge(&cases.join("a.in"), piece, last);
        write_huge(&cases.join("a.out"), piece, "1\n");
        let (output, peak_mb) = run_for_peak(&mut judge(root, "echo.rs", &cases));
        expect(&output, verdict, 1);
        let outcome = if peak_mb < MEMORY_TARGET_MB { "met" } else { "MISSED" };
        println!("| {name} | {peak_mb:.1} MB | under {MEMORY_TARGET_MB} MB: {outcome} |");
    }
}

fn write_huge(path: &Path, piece: &str, last: &str) {
    let mut file = BufWriter::new(File::create(path).unwrap());
    let megabyte = piece.repeat((1 << 20) / piece.len());
    (0..HUGE_MB).for_each(|_| file.write_all(megabyte.as_bytes()).unwrap());
    file.write_all(last.as_bytes()).unwrap();
    file.flush().unwrap();
}

/// Follows the kernel's high-water mark, which leaves out the compiler and the program.
fn run_for_peak(command: &mut Command) -> (Output, f64) {
    let child = command.spawn().unwrap();
    let status = format!("/proc/{}/status", child.id());
    let high_water_kb = || -> Option<f64> {
        let text = fs::read_to_string(&status).ok()?;
        text.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
    };
    let waiter = thread::spawn(|| child.wait_with_output().unwrap());
    let mut peak_kb = None;
    while !waiter.is_finished() {
        peak_kb = high_water_kb().or(peak_kb);
        thread::sleep(Duration::from_millis(1));
    }
    (waiter.join().unwrap(), peak_kb.unwrap() / 1024.0)
}

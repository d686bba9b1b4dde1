//! What profiling costs on the programs in `slow/`, and whether it names the line to change first.
//! A comment marks that line as `slow` or as `large`. An argument chooses programs by name.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use boj_bench::{Contender, build_like_the_judge, race, run};
use boj_trace::{Bounds, Keep, Sites, VARIABLE, mark};

/// It allocates and frees for ever, and tells its own peak memory, where Linux can.
const ENDLESS: &str = r#"
fn main() {
    let rounds: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    for round in 0..rounds {
        std::hint::black_box(round.to_string());
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    println!("{}", status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("?").trim());
}
"#;

struct Bench(tempfile::TempDir);

impl Bench {
    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn build(&self, source: &str) -> (Sites, [PathBuf; 2]) {
        let marked = mark(source, &|line: usize| Some(line.to_string())).unwrap();
        let programs = [("plain.rs", source), ("marked.rs", &marked.text)].map(|(name, text)| {
            fs::write(self.path(name), text).unwrap();
            build_like_the_judge(&self.path(name), self.0.path())
        });
        (marked.outline, programs)
    }

    fn command(&self, program: &Path) -> Command {
        let bounds = Bounds { time: Duration::from_secs(60), memory_mb: 2048, stack_mb: 512 };
        let mut command = Command::new(program);
        command.env(VARIABLE, bounds.request(Keep::Little, &self.path("report")));
        command.stdin(File::open(self.path("input")).unwrap());
        command
    }
}

fn main() {
    let bench = Bench(tempfile::tempdir().unwrap());
    let numbers = (1..=100_000u64).map(|n: u64| format!("{}\n", n * n * n % 9_999_991));
    fs::write(bench.path("input"), numbers.collect::<String>()).unwrap();
    let wanted = std::env::args().skip(1).find(|it| !it.starts_with('-')).unwrap_or_default();
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/slow")).unwrap();
    let mut paths: Vec<PathBuf> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.file_stem().unwrap().to_string_lossy().contains(&wanted));
    paths.sort();

    println!("| program | plain | profiled, as a multiple | first line named |\n|---|--:|--:|---|");
    let (mut logarithms, mut hits) = (0.0, 0);
    for path in &paths {
        let source = fs::read_to_string(path).unwrap();
        let (marked, [plain, profiled]) = bench.build(&source);
        let expected = run(&mut bench.command(&plain)).0;
        let check = |output: &[u8]| assert!(output == expected);
        let contenders = vec![
            Contender::process("plain", || bench.command(&plain), check),
            Contender::process("profiled", || bench.command(&profiled), check),
        ];
        let timings = race(3, contenders);
        let ratio = timings[1].time.as_secs_f64() / timings[0].time.as_secs_f64();

        let usage = marked.read(&fs::read_to_string(bench.path("report")).unwrap()).unwrap();
        let line = if source.contains("// slow") { usage.time[0].0 } else { usage.memory[0].line };
        let named = source.lines().nth(line - 1).unwrap();
        let is_hit = named.ends_with("// slow") || named.ends_with("// large");
        let (name, time) = (path.file_stem().unwrap().to_string_lossy(), timings[0].time);
        let verdict = if is_hit { "right" } else { "WRONG" };
        println!("| {name} | {time:.0?} | {ratio:.2} | {line}, {verdict} |");
        logarithms += ratio.ln();
        hits += usize::from(is_hit);
    }
    let mean = (logarithms / paths.len() as f64).exp();
    println!("\nGeometric mean: {mean:.2} (at most 2). Named rightly: {hits} of {}.", paths.len());

    println!("\n| allocations | memory, plain | memory, profiled |\n|--:|--:|--:|");
    let programs = bench.build(ENDLESS).1;
    for rounds in ["100000", "30000000"] {
        let [plain, profiled] = programs
            .each_ref()
            .map(|it| String::from_utf8(run(bench.command(it).arg(rounds)).0).unwrap());
        println!("| {rounds} | {} | {} |", plain.trim(), profiled.trim());
    }
}

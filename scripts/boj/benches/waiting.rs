//! What a user waits for, beside an earlier commit: `--bench waiting -- COMMIT [PART...]`, where a
//! part is `clone`, `many` or `archive`.
//!
//! The earlier tool takes minutes to build, so `BOJ_EARLIER` may name a release build of it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use boj_bench::{Contender, Table, Target, Timing, peers, race, run};
use boj_files::write_atomic;

const BOJ: &str = env!("CARGO_BIN_EXE_boj");
const PROBLEMS: usize = 30;
/// The time that the solver is given to write a solution.
const WRITING: Duration = Duration::from_secs(60);

/// Like the archive's real programs, these spend their build on the standard headers.
const PRELUDE: &str = "#include <bits/stdc++.h>\nusing namespace std;\n";
const ARCHIVE: [(&str, &str); 3] = [
    (
        "generator.cpp",
        "int main(int, char **seed) {
            mt19937 random(stoul(seed[1]));
            cout << random() % 9 + 1 << ' ' << random() % 9 + 1 << endl;
        }",
    ),
    ("correct.cpp", "int main() { int a, b; cin >> a >> b; cout << a + b << endl; }"),
    (
        "validator.cpp",
        "int main() { string line; getline(cin, line); return line.size() == 3 ? 0 : 3; }",
    ),
];

fn main() {
    let arguments = Vec::from_iter(env::args().skip(1).filter(|word| word != "--bench"));
    let Some((commit, parts)) = arguments.split_first() else {
        return println!("\n`waiting` was not run: it needs the commit to compare with.");
    };
    let is_wanted = |part: &str| parts.is_empty() || parts.iter().any(|word| word == part);
    // Outside this checkout, so that none of its settings apply.
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let table = Table::new(&format!("Waiting, on {cores} cores"));
    if is_wanted("clone") {
        first_verdict(&table, scratch.path(), commit);
    }
    if is_wanted("many") {
        many_problems(&table, scratch.path(), commit);
    }
    if is_wanted("archive") {
        head_start(&table, scratch.path());
    }
}

/// Each folder has caches of its own.
fn command(program: impl AsRef<OsStr>, folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder).env("XDG_CACHE_HOME", folder.join("target/cache"));
    command.env_remove("CARGO_TARGET_DIR").env_remove("BOJ_WORKSPACE");
    command
}

fn wall_time(command: &mut Command) -> Duration {
    let start = Instant::now();
    run(command);
    start.elapsed()
}

fn write(path: &Path, text: &str) {
    write_atomic(path, text).expect("the temporary folder is writable");
}

/// With its dependencies downloaded, and nothing built.
fn clone(scratch: &Path, commit: &str) -> PathBuf {
    let root = tempfile::tempdir_in(scratch).expect("a temporary folder").keep();
    let checkout = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    run(&mut command("git", &root, &["clone", "--quiet", checkout, "."]));
    run(&mut command("git", &root, &["checkout", "--quiet", commit]));
    run(&mut command(env!("CARGO"), &root, &["fetch"]));
    root
}

fn first_verdict(table: &Table, scratch: &Path, commit: &str) {
    let [ours, earlier] = ["HEAD", commit].map(|commit| {
        let mut judge = command(env!("CARGO"), &clone(scratch, commit), &["boj", "judge", "9663"]);
        Timing { name: commit.to_owned(), time: run(&mut judge).1 }
    });
    table.row("the first `cargo boj judge 9663`, CPU", &ours, &earlier, Target::AtMostTime(0.6));
}

fn earlier_tool(scratch: &Path, commit: &str) -> PathBuf {
    peers("BOJ_EARLIER").pop().map(|peer| peer.path).unwrap_or_else(|| {
        let root = clone(scratch, commit);
        run(&mut command(env!("CARGO"), &root, &["build", "--release", "--package", "boj-cli"]));
        root.join("target/release/boj").with_extension(env::consts::EXE_EXTENSION)
    })
}

fn workspace(tool: &Path, scratch: &Path) -> PathBuf {
    let folder = tempfile::tempdir_in(scratch).expect("a temporary folder").keep();
    run(&mut command(tool, &folder, &["init", "solutions"]));
    folder.join("solutions")
}

/// Solves problem `number` as A + B + `extra`.
fn solve(root: &Path, number: usize, extra: usize) {
    let a_plus_b = boj_files::read_source(&root.join("boj_1000/src/main.rs")).expect("A+B");
    let solution = a_plus_b.replace("a + b", &format!("a + b + {extra}"));
    write(&root.join(format!("boj_{number}/src/main.rs")), &solution);
    write(&root.join(format!("tests/boj_{number}/own.in")), "1 2\n");
    write(&root.join(format!("tests/boj_{number}/own.out")), &format!("{}\n", 3 + extra));
}

/// No two solutions are equal, so none can use another's build.
fn solved_workspace(tool: &Path, scratch: &Path) -> PathBuf {
    let root = workspace(tool, scratch);
    for number in 1..PROBLEMS {
        run(&mut command(tool, &root, &["new", &number.to_string()]));
        solve(&root, number, number);
    }
    run(&mut command(env!("CARGO"), &root, &["fetch"]));
    root
}

fn many_problems(table: &Table, scratch: &Path, commit: &str) {
    let (ours, earlier) = (Path::new(BOJ), &earlier_tool(scratch, commit));
    let judge_all =
        |tool: &Path| command(tool, &solved_workspace(tool, scratch), &["judge", "--all"]);
    let cargo_test = || {
        let others = env::var_os("PATH").unwrap_or_default();
        let folders =
            ours.parent().map(Path::to_owned).into_iter().chain(env::split_paths(&others));
        let mut cargo = command(env!("CARGO"), &solved_workspace(ours, scratch), &["test"]);
        run(cargo.env("PATH", env::join_paths(folders).expect("PATH can be rebuilt"))).1
    };
    let timings = race(
        1,
        vec![
            Contender::self_timed("ours", cargo_test),
            Contender::self_timed("`judge --all`", || run(&mut judge_all(ours)).1),
            Contender::self_timed("ours", || wall_time(&mut judge_all(ours))),
            Contender::self_timed(commit, || wall_time(&mut judge_all(earlier))),
        ],
    );
    let case = format!("a cold `cargo test` on {PROBLEMS} problems, CPU");
    table.row(&case, &timings[0], &timings[1], Target::AtMostTime(3.0));
    table.row("a cold `judge --all` on those", &timings[2], &timings[3], Target::AtMostTime(0.8));
}

fn head_start(table: &Table, scratch: &Path) {
    let archive = scratch.join("archive");
    let problem = archive.join("testcase/boj/7");
    write(&problem.join("metadata.yaml"), "title: A+B\ntimeLimitMs: 1000\nmemoryLimitMb: 128\n");
    for (name, text) in ARCHIVE {
        write(&problem.join(name), &format!("{PRELUDE}{text}\n"));
    }
    let archive = ["--archive", archive.to_str().expect("the temporary folder's name is text")];
    let first_judge = |name: &str, switch: &str, pause: Duration| {
        let root = workspace(BOJ.as_ref(), scratch);
        run(command(BOJ, &root, &["new", "7"]).args(archive).env("BOJ_HEAD_START", switch));
        thread::sleep(pause);
        solve(&root, 7, 0);
        let time = wall_time(command(BOJ, &root, &["judge", "7"]).args(archive));
        Timing { name: name.to_owned(), time }
    };
    let without = first_judge("no head start", "0", Duration::ZERO);
    let ours = first_judge("ours", "1", WRITING);
    table.row("the first `judge` a minute after `new`", &ours, &without, Target::AtMostTime(0.5));
}

//! The `sudoku` example beside plain backtracking and any peers, the 2580 submission beside an
//! empty program, and the slowest boards known. All programs are built by plain `rustc -O`.
//!
//! `BOJ_SUDOKU_LISTS` names a folder of `.txt` lists to use in place of generated puzzles.
//! `BOJ_SUDOKU_PEERS` lists programs that read and write lines as the example does.
//! `-- lists`, `-- traps` or `-- submission` runs one part.

#[path = "../tests/sudoku/boards.rs"]
mod boards;
mod common;
#[path = "sudoku/lists.rs"]
mod lists;

use boards::{completes, disguise, traps};
use boj_bench::{
    build_like_the_judge, build_submission, peers, race, run, Contender, Peer, Table, Target,
    Timing,
};
use common::{is_wanted, Folder};
use fastrand::Rng;
use shared::sudoku::Grid;
use std::env;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");
const ROUNDS: usize = 5;
/// A pass repeats its list until it takes us this long, so that starting a process hardly counts.
const PASS: Duration = Duration::from_millis(40);
/// Plain backtracking is so slow that it gets only this share of each pass.
const PLAIN_SHARE: usize = 200;

fn main() {
    let folder = Folder::new("sudoku");
    if is_wanted("lists") {
        compare_on_lists(&folder);
    }
    if is_wanted("traps") {
        time_traps();
    }
    if is_wanted("submission") {
        compare_with_empty_program(&folder.0);
    }
}

fn compare_on_lists(folder: &Folder) {
    let from_user = env::var_os("BOJ_SUDOKU_LISTS").map(|lists| lists::read(lists.as_ref()));
    let lists = from_user.unwrap_or_else(lists::generate);
    let plain = folder.baseline("plain backtracking, on a sample", "benches/sudoku/plain.rs");
    let mut programs = vec![(folder.ours("examples/sudoku.rs"), 1), (plain, PLAIN_SHARE)];
    programs.extend(peers("BOJ_SUDOKU_PEERS").into_iter().map(|peer| (peer, 1)));

    let table = Table::new("Sudoku: CPU time for 1,000 puzzles, whole programs, one thread");
    let print = |case: &str, timings: &[Timing], target: f64| {
        table.row(case, &timings[0], &timings[1], Target::None);
        for peer in &timings[2..] {
            table.row(case, &timings[0], peer, Target::AtLeast(target));
        }
    };
    let mut results = Vec::new();
    for list in &lists {
        let start = Instant::now();
        assert!(list.puzzles.iter().all(|puzzle| puzzle.solve().is_ok()));
        let copies = PASS.div_duration_f64(start.elapsed()).ceil() as usize;
        let puzzles = list.puzzles.repeat(copies);
        let contenders = programs.iter().map(|(program, share)| {
            contender(program, puzzles.iter().copied().step_by(*share).collect(), folder)
        });
        let timings = race(ROUNDS, contenders.collect());
        print(&list.name, &timings, 1.0);
        results.push(timings);
    }
    let mean = |(index, (program, _)): (usize, &(Peer, usize))| {
        let logs: f64 = results.iter().map(|timings| timings[index].time.as_secs_f64().ln()).sum();
        let time = Duration::from_secs_f64((logs / results.len() as f64).exp());
        Timing { name: program.name.clone(), time }
    };
    print("geometric mean", &programs.iter().enumerate().map(mean).collect::<Vec<_>>(), 1.2);
}

/// Each pass is in new disguises, which no branch predictor has learnt. They are the same for all.
fn contender<'a>(program: &'a Peer, puzzles: Vec<Grid>, folder: &'a Folder) -> Contender<'a> {
    let mut random = Rng::with_seed(81);
    Contender::self_timed(&program.name, move || {
        let pass: Vec<Grid> = puzzles.iter().map(|puzzle| disguise(puzzle, &mut random)).collect();
        let text: String = pass.iter().map(|puzzle| puzzle.to_string() + "\n").collect();
        folder.set_input(&text);
        let (output, time) = run(&mut folder.command(program));
        let output = String::from_utf8_lossy(&output);
        assert_eq!(output.lines().count(), pass.len(), "lines from {}", program.name);
        for (line, puzzle) in output.lines().zip(&pass) {
            let right = Grid::parse(line.as_bytes()).is_ok_and(|grid| completes(&grid, puzzle));
            assert!(right, "{} answered {puzzle} with {line}", program.name);
        }
        time.mul_f64(1000.0 / pass.len() as f64)
    })
}

fn reading(program: &Path, input: &Path) -> Command {
    let mut command = Command::new(program);
    command.stdin(File::open(input).expect("the input exists"));
    command
}

fn time_traps() {
    let table =
        Table::new("Sudoku: the slowest of the boards bred to be slow, and their disguises");
    let mut random = Rng::with_seed(2239);
    let mut boards = Vec::new();
    for (trap, smallest) in traps() {
        boards.push((trap, smallest.is_some()));
        boards.extend((0..10).map(|_| (disguise(&trap, &mut random), smallest.is_some())));
    }
    for (case, smallest, limit) in [("any solution", false, 50), ("smallest solution", true, 100)] {
        let time = |&(board, solvable): &(Grid, bool)| {
            let solve = Contender::closure("ours", || {
                let found = if smallest { board.solve_smallest() } else { board.solve() };
                assert_eq!(found.is_ok_and(|grid| completes(&grid, &board)), solvable, "{board}");
            });
            race(3, vec![solve]).remove(0)
        };
        let slowest = boards.iter().map(time).max_by_key(|timing| timing.time).expect("a board");
        let limit =
            Timing { name: "a twentieth of the limit".into(), time: Duration::from_millis(limit) };
        table.row(case, &slowest, &limit, Target::AtLeast(1.0));
    }
}

fn compare_with_empty_program(folder: &Path) {
    let ours = build_submission(&["2580"], &folder.join("submission.rs"));
    let empty = folder.join("empty.rs");
    fs::write(&empty, "fn main() {}").expect("the target folder can be written");
    let empty = build_like_the_judge(&empty, folder);

    let table = Table::new("A whole run of the 2580 submission, CPU time");
    let grid = |text: &[u8]| {
        Grid::parse(&text.iter().copied().filter(u8::is_ascii_digit).collect::<Vec<_>>()).unwrap()
    };
    for case in ["sample_1", "hard", "empty"] {
        let input = Path::new(PACKAGE).join(format!("../tests/boj_2580/{case}.in"));
        let puzzle = grid(&fs::read(&input).expect("the fixture exists"));
        let check = |output: &[u8]| assert!(completes(&grid(output), &puzzle), "{case}");
        let contenders = vec![
            Contender::process("ours", || reading(&ours, &input), check),
            Contender::process("an empty program", || reading(&empty, &input), |_| ()),
        ];
        let timings = race(1001, contenders);
        table.row(case, &timings[0], &timings[1], Target::AtMostTime(1.2));
    }
}

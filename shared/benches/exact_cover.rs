//! The `exact_cover` example beside plain dancing links and any peers, all as whole programs.
//! `-- pentominoes`, `-- classics`, `-- sudoku` or `-- shapes` runs one part.
//!
//! `BOJ_EXACT_COVER_PEERS` lists programs that are called as the example is: they read DLX text and
//! print the number of solutions, or with `--first` the options of one solution, a line each.

mod common;
#[path = "../tests/exact_cover/puzzles.rs"]
mod puzzles;

use boj_bench::{peers, race, Contender, Peer, Table, Target, Timing};
use common::{is_wanted, Folder};
use fastrand::Rng;
use puzzles::{langford, partitions, pentominoes, queens, sudoku, tiling, Puzzle, PENTOMINOES};
use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

const HARD_BOARDS: [&str; 4] = [
    include_str!("../../tests/boj_3763/hard_1.in"),
    include_str!("../../tests/boj_3763/hard_2.in"),
    include_str!("../../tests/boj_3763/hard_3.in"),
    include_str!("../../tests/boj_3763/hard_4.in"),
];

#[derive(Clone, Copy)]
enum Goal {
    Count(u64),
    First,
}

struct Bench {
    folder: Folder,
    programs: Vec<Peer>,
}

impl Bench {
    fn time(&self, puzzle: &Puzzle, goal: Goal, rounds: usize) -> Vec<Timing> {
        self.folder.set_input(&puzzle.text());
        let flag = matches!(goal, Goal::First).then_some("--first");
        let contenders = self.programs.iter().map(|program| {
            let command = move || {
                let mut command = self.folder.command(program);
                command.args(flag);
                command
            };
            let check = move |output: &[u8]| {
                let output = String::from_utf8_lossy(output);
                match goal {
                    Goal::Count(count) => {
                        assert_eq!(output.trim(), count.to_string(), "{}", program.name)
                    }
                    Goal::First => {
                        assert!(is_solution(puzzle, &output), "{}: {output}", program.name)
                    }
                }
            };
            Contender::process(&program.name, command, check)
        });
        race(rounds, contenders.collect())
    }
}

fn is_solution(puzzle: &Puzzle, text: &str) -> bool {
    let options: HashSet<BTreeSet<usize>> =
        puzzle.options.iter().map(|option| option.iter().copied().collect()).collect();
    let mut covered = HashSet::new();
    let is_usable = |line: &str| {
        let items =
            line.split_whitespace().map(|name| name.parse().unwrap_or(usize::MAX)).collect();
        options.contains(&items) && items.into_iter().all(|item| covered.insert(item))
    };
    text.lines().all(is_usable) && (0..puzzle.primary).all(|item| covered.contains(&item))
}

fn print(table: &Table, case: &str, timings: &[Timing]) {
    timings[1..].iter().for_each(|other| table.row(case, &timings[0], other, Target::None));
}

fn main() {
    let folder = Folder::new("exact_cover");
    let plain = folder.baseline("plain dancing links", "benches/exact_cover/dancing_links.rs");
    let mut programs = vec![folder.ours("examples/exact_cover.rs"), plain];
    programs.extend(peers("BOJ_EXACT_COVER_PEERS"));
    let bench = Bench { folder, programs };

    let table = Table::new("Exact cover: whole programs, one thread");
    if is_wanted("pentominoes") {
        print(&table, "6 x 10 pentominoes", &bench.time(&pentominoes(6, 10), Goal::Count(9356), 1));
    }
    if is_wanted("classics") {
        print(&table, "13 queens", &bench.time(&queens(13), Goal::Count(73_712), 5));
        print(&table, "Langford 12", &bench.time(&langford(12), Goal::Count(216_288), 5));
    }
    if is_wanted("sudoku") {
        print(&table, "hard 16 x 16 Sudoku, first solution", &time_sudoku(&bench));
    }
    if is_wanted("shapes") {
        for (case, puzzle, goal) in shapes() {
            print(&table, case, &bench.time(&puzzle, goal, 3));
        }
    }
}

/// The time to a first solution is partly luck, so this is the geometric mean over shuffled boards.
fn time_sudoku(bench: &Bench) -> Vec<Timing> {
    let mut random = Rng::with_seed(3763);
    let mut order = || {
        let mut lines: Vec<Vec<usize>> =
            (0..4).map(|band| (4 * band..4 * band + 4).collect()).collect();
        lines.iter_mut().for_each(|band| random.shuffle(band));
        random.shuffle(&mut lines);
        lines.concat()
    };
    let mut results = Vec::new();
    for board in HARD_BOARDS.repeat(8) {
        let (cells, columns): (Vec<char>, _) =
            (board.split_whitespace().flat_map(str::chars).collect(), order());
        let row =
            |row: usize| columns.iter().map(|column| cells[16 * row + column]).collect::<String>();
        let shuffled: String = order().into_iter().map(row).collect();
        results.push(bench.time(&sudoku(&shuffled), Goal::First, 1));
    }
    let mean = |(index, program): (usize, &Peer)| {
        let logs: f64 = results.iter().map(|timings| timings[index].time.as_secs_f64().ln()).sum();
        let time = Duration::from_secs_f64((logs / results.len() as f64).exp());
        Timing { name: program.name.clone(), time }
    };
    bench.programs.iter().enumerate().map(mean).collect()
}

/// Problems that give the search little to gain from words and vectors.
fn shapes() -> [(&'static str, Puzzle, Goal); 13] {
    let copies =
        Puzzle { primary: 3, secondary: 0, options: (0..600).map(|i| vec![i % 3]).collect() };
    // Each row takes one of three options, and neighbouring rows must differ.
    let clash = |i: usize| (0..20).flat_map(move |k| [0, 3].map(|next| 18 + 20 * (i + next) + k));
    let options = (0..54).map(|i| [i / 3].into_iter().chain(clash(i)).collect()).collect();
    let rows = Puzzle { primary: 18, secondary: 20 * 57, options };
    // Only one item may take the secondary one, which forces all the others.
    let options = (0..3000).flat_map(|item| [vec![item, 3000], vec![item]]).collect();
    let star = Puzzle { primary: 3000, secondary: 1, options };
    let options = (1..400_000).map(|item| vec![item - 1, item]).collect();
    let chain = Puzzle { primary: 400_000, secondary: 0, options };
    let single = Puzzle { primary: 1, secondary: 0, options: vec![vec![0]; 1_000_000] };
    [
        ("Y pentominoes on 15 x 10", tiling(&PENTOMINOES[..1], 15, 10), Goal::Count(8954)),
        ("dominoes on 6 x 10", tiling(&["##"], 6, 10), Goal::Count(4_213_133)),
        ("dominoes on 60 x 60, first solution", tiling(&["##"], 60, 60), Goal::First),
        ("partitions of 11", partitions(11), Goal::Count(678_570)),
        ("1,140 secondary items", rows, Goal::Count(3 << 17)),
        ("200 copies of three options", copies, Goal::Count(200 * 200 * 200)),
        ("3,000 forced steps for each solution", star, Goal::Count(3001)),
        ("a chain of 400,000 items", chain, Goal::Count(1)),
        ("Latin squares of order 6, first row given", latin_squares(6), Goal::Count(1_128_960)),
        ("a million options of one item", single, Goal::Count(1_000_000)),
        ("triples, beside 3,000 idle options", triples(3000), Goal::Count(0)),
        ("pigeons, beside 20,000 idle options", pigeons(20_000, 0), Goal::Count(0)),
        ("the same with 18,000 dead options too", pigeons(20_000, 18_000), Goal::Count(0)),
    ]
}

fn latin_squares(n: usize) -> Puzzle {
    let entries = (0..n * n * n).map(|i| (i / (n * n), i / n % n, i % n));
    let options = entries.filter(|&(row, column, value)| row > 0 || column == value).map(
        |(row, column, value)| {
            vec![row * n + column, (n + row) * n + value, (2 * n + column) * n + value]
        },
    );
    Puzzle { primary: 3 * n * n, secondary: 0, options: options.collect() }
}

/// Random triples cannot cover 67 items, and seldom cover the same ones in two ways.
fn triples(idle: usize) -> Puzzle {
    let mut random = Rng::with_seed(3);
    let mut options: Vec<_> = (0..230).map(|_| random.choose_multiple(0..67, 3)).collect();
    options.extend((0..idle).map(|_| vec![67]));
    Puzzle { primary: 68, secondary: 0, options }
}

/// Ten pigeons and nine holes, in a table that stays large. The search never reaches the `idle`
/// options, and either option of a switch leaves the `dead` ones in the lists of the holes.
fn pigeons(idle: usize, dead: usize) -> Puzzle {
    let (switch, heavy, holes, lock) = (10, 11, 12, 21);
    let mut options: Vec<_> = (0..90).map(|i| vec![i / 9, holes + i % 9]).collect();
    options.extend([vec![switch, lock], vec![switch, lock]]);
    options.extend((0..idle).map(|_| vec![heavy]));
    options.extend((0..dead).map(|i| vec![heavy, holes + i % 9, lock]));
    Puzzle { primary: 12, secondary: 10, options }
}

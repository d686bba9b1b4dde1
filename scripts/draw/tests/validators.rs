//! For each format, a first mistake that only the right kind of input shows. Time is counted in
//! steps, so that no machine's speed matters.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use boj_draw::{Drawer, StandIn};
use boj_judge::{Builder, Input, Limits, Profile, Program, Source};
use libtest_mimic::{Arguments, Trial};

const LIMITS: Limits = Limits { time: Duration::from_secs(60), memory_mb: 1024, stack_mb: None };
const FORMATS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats");

type Test = fn(&Drawn);

/// Each name starts with its format.
const TESTS: [(&str, Test); 16] = [
    ("list_is_largest_lowest_sorted_equal_and_smallest", list),
    ("list_is_the_same_on_every_machine", same_everywhere),
    ("ranges_are_ordered_and_long", ranges),
    ("queries_are_of_both_kinds_with_sums_that_just_fit", queries),
    ("permutation_is_distinct_and_sorted", permutation),
    ("tree_is_a_path_and_a_star", tree),
    ("graph_is_simple_and_complete", graph),
    ("maze_is_open_with_one_start_and_one_exit", maze),
    ("slopes_lead_nowhere", slopes),
    ("word_has_one_letter", word),
    ("tests_are_many_and_tiny_or_one_and_huge", tests),
    ("distances_are_symmetric_with_a_zero_diagonal", distances),
    ("closing_zeros_come_last", closing),
    ("fraction_keeps_a_rule_that_no_law_describes", fraction),
    ("pair_lies_at_opposite_ends", pair),
    ("testlib_needs_no_header", testlib),
];

fn main() {
    boj_draw::host_if_asked();
    // The validator reads the variable, so each test has a process of its own.
    if let Ok(format) = env::var("FORMAT") {
        let (_, test) = TESTS.iter().find(|it| env::args().any(|name| name == it.0)).unwrap();
        return test(&Drawn::new(&format));
    }
    let has_cpp = builder().is_installed("validator.cpp".as_ref());
    let trials = TESTS.map(|(name, _)| {
        let format = name.split('_').next().unwrap();
        let run = move || {
            let ran = Command::new(env::current_exe()?).arg(name).env("FORMAT", format).output()?;
            if ran.status.success() {
                Ok(())
            } else {
                Err(String::from_utf8_lossy(&ran.stderr).into())
            }
        };
        let lacks_compiler = format == "testlib" && !has_cpp;
        let kind = if lacks_compiler { "needs a C++ compiler" } else { "" };
        Trial::test(name, run).with_kind(kind).with_ignored_flag(lacks_compiler)
    });
    libtest_mimic::run(&Arguments::from_args(), trials.into()).exit();
}

fn builder() -> Builder {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("draw");
    Builder::new(&cache, &Default::default(), Default::default()).unwrap()
}

struct Drawn {
    drawer: Drawer,
    validator: Program,
    /// Each shape's name and input.
    shapes: Vec<(String, String)>,
    _folder: tempfile::TempDir,
}

impl Drawn {
    /// Also checks that each shape is valid, and that every bound is reached.
    fn new(format: &str) -> Self {
        let (builder, folder) = (builder(), tempfile::tempdir().unwrap());
        let text = include_str!("formats/validator.rs").to_owned() + &kit::module_text();
        let source = match format {
            "testlib" => Source::File(Path::new(FORMATS).join("validator.cpp")),
            _ => Source::Rust { name: "formats".into(), text, edition: Default::default() },
        };
        let stand_in = StandIn::build(&builder, folder.path(), &source).unwrap();
        let validator = match source {
            Source::File(_) => stand_in.program().clone(),
            _ => builder.build(&source, Profile::Judge).unwrap(),
        };
        let (drawer, path) = (Drawer::open(stand_in, &[]).unwrap(), folder.path().join("input"));
        let mut drawn = Self { drawer, validator, shapes: Vec::new(), _folder: folder };
        let mut is_reached = HashMap::<String, bool>::new();
        for shape in drawn.drawer.shapes() {
            let Some(bounds) = drawn.drawer.draw(shape, 1.0, 1, &path).unwrap() else { continue };
            for bound in bounds {
                *is_reached.entry(bound.name).or_default() |= bound.reached == bound.limit;
            }
            let text = fs::read_to_string(&path).unwrap();
            assert_eq!(drawn.objection(&text), "", "{}", shape.name());
            drawn.shapes.push((shape.name().to_owned(), text));
        }
        assert!(format == "fraction" || is_reached.values().all(|&it| it), "{is_reached:?}");
        drawn
    }

    fn objection(&self, text: &str) -> String {
        let run = self.validator.run(&[], Input::Bytes(text.as_bytes()), LIMITS).unwrap();
        assert_eq!(run.failure.is_some(), !run.stderr.is_empty(), "{}", run.message);
        run.stderr
    }

    fn small(&self, count: u64, size: u32) -> Vec<String> {
        let texts = self.drawer.small(&Vec::from_iter((0..count).map(|seed| (seed, size))));
        texts.unwrap().into_iter().map(|text| String::from_utf8(text.unwrap()).unwrap()).collect()
    }

    /// A solution fails on some shape, and on no small input.
    #[track_caller]
    fn catches(&self, fails: impl Fn(&str) -> bool) {
        let names = Vec::from_iter(self.shapes.iter().map(|it| &it.0));
        assert!(self.shapes.iter().any(|it| fails(&it.1)), "it passes {names:?}");
        assert!(!self.small(4, 0).iter().any(|it| fails(it)));
    }

    /// The same, where large random values are not enough.
    #[track_caller]
    fn only_a_shape_catches(&self, fails: impl Fn(&str) -> bool) {
        assert!(self.shapes[0].0 == "random" && !fails(&self.shapes[0].1));
        self.catches(fails);
    }
}

/// The lines after the first.
fn rows(text: &str) -> Vec<Vec<i64>> {
    let row = |line: &str| line.split(' ').flat_map(str::parse).collect();
    text.lines().skip(1).map(row).collect()
}

/// How often an insertion sort moves an item.
fn moves(items: &[i64], is_wrong: fn(&i64, &i64) -> bool) -> usize {
    (0..items.len())
        .map(|at| items[..at].iter().filter(|it| is_wrong(it, &items[at])).count())
        .sum()
}

fn list(drawn: &Drawn) {
    let sum = |text: &str| rows(text)[0].iter().sum::<i64>();
    drawn.only_a_shape_catches(|text| sum(text) > i32::MAX.into());
    drawn.only_a_shape_catches(|text| sum(text) < i32::MIN.into());
    for is_wrong in [i64::lt, i64::gt, i64::eq] {
        drawn.only_a_shape_catches(|text| moves(&rows(text)[0], is_wrong) > 1_900_000);
    }
    // One that looks at the second item.
    assert!(drawn.shapes.iter().any(|(_, text)| rows(text)[0].get(1).is_none()));
}

fn same_everywhere(drawn: &Drawn) {
    assert_eq!(drawn.small(2, 5), ["5\n8 0 8 2 -10\n", "4\n-8 -35 -8 89\n"]);
    assert!(
        drawn.shapes[0].1.starts_with("2000\n-76424 -181437 914541 "),
        "{:.40}",
        drawn.shapes[0].1
    );
}

fn ranges(drawn: &Drawn) {
    let naive_steps = |text: &str| rows(text).iter().map(|it| it[1] - it[0]).sum::<i64>();
    drawn.only_a_shape_catches(|text| naive_steps(text) > 3_600_000);
}

fn queries(drawn: &Drawn) {
    drawn.catches(|text| {
        let rows = rows(text);
        let sums = rows[1..].iter().filter(|it| it[0] == 2);
        let is_wide = |it: &Vec<i64>| it[0] == 1 && i32::try_from(it[2]).is_err();
        sums.map(|it| it[2] - it[1]).sum::<i64>() > 400_000 && rows[1..].iter().any(is_wide)
    });
}

fn permutation(drawn: &Drawn) {
    drawn.only_a_shape_catches(|text| moves(&rows(text)[0], i64::gt) > 1_900_000);
}

/// The depth of a search from the first vertex, and the most neighbours of one vertex.
fn depth_and_degree(text: &str) -> (usize, usize) {
    let mut neighbours = HashMap::<i64, Vec<i64>>::new();
    for edge in rows(text) {
        neighbours.entry(edge[0]).or_default().push(edge[1]);
        neighbours.entry(edge[1]).or_default().push(edge[0]);
    }
    let (mut waiting, mut deepest) = (vec![(1, 0, 0)], 0);
    while let Some((vertex, parent, depth)) = waiting.pop() {
        let children = neighbours[&vertex].iter().filter(|&&it| it != parent);
        waiting.extend(children.map(|&child| (child, vertex, depth + 1)));
        deepest = deepest.max(depth);
    }
    (deepest, neighbours.values().map(Vec::len).max().unwrap())
}

fn tree(drawn: &Drawn) {
    drawn.only_a_shape_catches(|text| depth_and_degree(text).0 > 1900);
    drawn.only_a_shape_catches(|text| depth_and_degree(text).1 > 1900);
}

fn graph(drawn: &Drawn) {
    // One that has room for 1,500 edges.
    drawn.catches(|text| rows(text).len() > 1500);
}

fn maze(drawn: &Drawn) {
    // A search whose queue has room for 1,500 cells.
    drawn.only_a_shape_catches(|text| text.matches('.').count() > 1500);
}

/// Counts the ways down to the last cell, and takes 0 for "not remembered".
fn ways(grid: &[Vec<i64>], memory: &mut [[u64; 30]], fuel: &mut u32, y: usize, x: usize) -> u64 {
    *fuel = fuel.saturating_sub(1);
    if *fuel == 0 || memory[y][x] > 0 || y.min(x) == grid.len() - 1 {
        return memory[y][x].max(1);
    }
    for (row, column) in [(y + 1, x), (y, x + 1), (y.wrapping_sub(1), x), (y, x.wrapping_sub(1))] {
        if row.max(column) < grid.len() && grid[row][column] < grid[y][x] {
            memory[y][x] = memory[y][x].saturating_add(ways(grid, memory, fuel, row, column));
        }
    }
    memory[y][x]
}

fn slopes(drawn: &Drawn) {
    drawn.only_a_shape_catches(|text| {
        let mut fuel = 100_000;
        ways(&rows(text), &mut [[0; 30]; 30], &mut fuel, 0, 0);
        fuel == 0
    });
}

fn word(drawn: &Drawn) {
    // Compares the word with each of its suffixes.
    drawn.only_a_shape_catches(|text| {
        let word = text.lines().last().unwrap().as_bytes();
        let common = |at: usize| word.iter().zip(&word[at..]).take_while(|(a, b)| a == b).count();
        (0..word.len()).map(common).sum::<usize>() > 1_900_000
    });
}

fn tests(drawn: &Drawn) {
    let sizes = |text: &str| Vec::from_iter(rows(text).iter().step_by(2).map(|it| it[0]));
    // One clears a table of 3,000 for each test, and the other takes quadratic time.
    drawn.only_a_shape_catches(|text| sizes(text).len() * 3000 > 1_400_000);
    drawn.catches(|text| sizes(text).iter().map(|n| n * n).sum::<i64>() > 8_000_000);
}

fn distances(drawn: &Drawn) {
    drawn.only_a_shape_catches(|text| rows(text)[0].iter().sum::<i64>() > 3_500_000_000);
}

fn closing(drawn: &Drawn) {
    drawn.catches(|text| text.lines().count() > 700 && text.ends_with("\n0 0\n"));
}

fn fraction(drawn: &Drawn) {
    let texts = BTreeSet::from_iter(drawn.small(30, 100));
    assert!(texts.len() > 15 && texts.iter().all(|it| drawn.objection(it).is_empty()), "{texts:?}");
}

fn pair(drawn: &Drawn) {
    let difference = |text: &str| rows(&format!("\n{text}")).iter().map(|it| it[0] - it[1]).sum();
    let differences = Vec::<i64>::from_iter(drawn.shapes.iter().map(|it| difference(&it.1)));
    assert!(differences.contains(&4_000_000_000) && differences.contains(&-4_000_000_000));
}

fn testlib(drawn: &Drawn) {
    drawn.only_a_shape_catches(|text| {
        let pairs = rows(text).into_iter().filter(|it| it.len() == 2);
        pairs.map(|it| it[1] - it[0]).sum::<i64>() > 3_600_000
    });
    assert!(drawn.shapes.iter().all(|(_, text)| !text.ends_with("\n\n")), "an empty title");
    assert!(drawn.objection("2\na 1 2\na 1 2\n").contains("a comes twice"));
    assert!(drawn.objection("2\na 1 2\nb 1 3\n").contains("1..=2"));
    assert!(drawn.objection("3\n").contains("n % 2 == 0"));
}

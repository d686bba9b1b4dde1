//! Exact cover as a user meets it: known counts, extreme shapes, errors and the example's text.

#[path = "../../examples/exact_cover.rs"]
#[allow(dead_code, reason = "its `main` is not called")]
mod example;
mod puzzles;

use puzzles::Puzzle;
use shared::exact_cover::{Error, ExactCover, MAX_SIZE};
use shared::Input;
use std::ops::ControlFlow;

fn read(text: &str) -> Result<ExactCover, String> {
    example::read(Input::new(text.as_bytes()), |_| ())
}

fn build(puzzle: Puzzle) -> ExactCover {
    read(&puzzle.text()).unwrap()
}

#[test]
fn counts_are_the_known_ones() {
    assert_eq!(build(puzzles::queens(10)).count(), 724);
    assert_eq!(build(puzzles::langford(8)).count(), 300);
    assert_eq!(build(puzzles::pentominoes(3, 20)).count(), 8);
    assert_eq!(build(puzzles::tiling(&["##"], 6, 6)).count(), 6728);
    assert_eq!(build(puzzles::partitions(8)).count(), 4140);
    let hard = include_str!("../../../tests/boj_3763/hard_1.in");
    assert_eq!(build(puzzles::sudoku(hard)).count(), 1);
}

/// Dominoes lie on two rows in a Fibonacci number of ways, and this is the last that fits.
#[test]
fn a_count_is_exact_up_to_the_largest_integer() {
    let fibonacci = (0..92).fold((0_u64, 1_u64), |(last, this), _| (this, last + this)).1;
    assert_eq!(build(puzzles::tiling(&["##"], 92, 2)).count(), fibonacci);
    assert_eq!(build(puzzles::tiling(&["##"], 10, 10)).count(), 258_584_046_368);
    assert_eq!(build(puzzles::partitions(12)).count(), 4_213_597);
}

#[test]
fn a_count_that_does_not_fit_is_an_error() {
    let count = || println!("{}", build(puzzles::tiling(&["##"], 93, 2)).count());
    let message = "error: the problem has 2^64 solutions or more, too many to count\n";
    assert_eq!(crate::io::fast::process::run("", count), (1, String::new(), message.into()));
}

#[test]
fn a_search_stops_when_it_is_told_to() {
    for puzzle in [puzzles::queens(8), puzzles::queens(40)] {
        let mut seen = 0;
        let outcome = build(puzzle).try_for_each(|options| {
            seen += 1;
            if seen == 3 {
                ControlFlow::Break(options.len())
            } else {
                ControlFlow::Continue(())
            }
        });
        assert!(matches!((outcome, seen), (ControlFlow::Break(8 | 40), 3)));
    }
    assert!(build(puzzles::queens(3)).try_for_each(|_| ControlFlow::Break(())).is_continue());
}

#[test]
fn a_deep_solution_needs_no_deep_stack() {
    let deep = || {
        const ITEMS: usize = 200_000;
        for choices in [1, 2] {
            let mut problem = ExactCover::new(ITEMS, 0).unwrap();
            (0..choices * ITEMS).for_each(|option| _ = problem.add_option([option % ITEMS]));
            assert_eq!(problem.solve(), Some((0..ITEMS).collect()));
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(deep).unwrap().join().unwrap();
}

#[test]
fn with_nothing_to_cover_the_empty_choice_is_the_solution() {
    let mut problem = ExactCover::new(0, 1).unwrap();
    assert_eq!((problem.add_option([]), problem.add_option([0])), (Ok(0), Ok(1)));
    assert_eq!((problem.count(), problem.solve()), (1, Some(Vec::new())));
    assert_eq!(ExactCover::new(1, 0).unwrap().solve(), None);
}

#[test]
fn a_refused_option_leaves_the_problem_as_it_was() {
    let mut problem = ExactCover::new(2, 1).unwrap();
    assert_eq!(problem.add_option([0, 3]), Err(Error::UnknownItem(3)));
    assert_eq!(problem.add_option([1, 0, 1]), Err(Error::RepeatedItem(1)));
    assert_eq!(problem.add_option([0, 1]), Ok(0));
    assert_eq!(problem.count(), 1);

    assert_eq!(ExactCover::new(usize::MAX, 2).err(), Some(Error::TooLarge));
    let mut nearly_full = ExactCover::new(MAX_SIZE - 3, 0).unwrap();
    assert_eq!(nearly_full.add_option(0..), Err(Error::TooLarge));
    assert_eq!(nearly_full.add_option(0..2), Ok(0));
    assert_eq!(nearly_full.add_option([]), Err(Error::TooLarge));
}

#[test]
fn the_example_takes_text_as_people_save_it() {
    for text in [
        "a b | x\na x\nb x\nb\na b\n",
        "\u{feff}| a comment\r\n\r\n a\tb  |  x \r\n x a\r\n  | another\r\nb x\r\nb\r\na b",
        "가 a_very_long_name |\n가\na_very_long_name\n가 a_very_long_name\n",
    ] {
        assert_eq!(read(text).map(|problem| problem.count()), Ok(2), "{text:?}");
    }
}

#[test]
fn the_example_names_the_line_and_the_fault() {
    for (text, message) in [
        ("\n| only a comment\n", "expected a line of items, found the end of input"),
        ("\na b a\n", "line 2: the item \"a\" is named twice"),
        ("a b\ra\r", "line 1: the lines end with CR alone; save the file with LF or CRLF"),
        ("| note\ra\ra\r", "line 1: the lines end with CR alone; save the file with LF or CRLF"),
        ("a | b | c\n", "line 1: the items have a second `|`"),
        ("a |b\n", "line 1: an item's name cannot hold `|` or `:`, as \"|b\" does"),
        ("a b\n\na c\n", "line 3: \"c\" is not among the items"),
        ("a b\nb a b\n", "line 2: the option holds \"b\" twice"),
        ("a | x\na x:1\n", "line 2: \"x:1\" has a colour, which is not supported"),
    ] {
        assert_eq!(read(text).err().as_deref(), Some(message));
    }
}

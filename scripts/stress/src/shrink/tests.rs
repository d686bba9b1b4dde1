//! Text shrinking, with closures for the validator and the solution.

use std::time::Duration;

use boj_cases::deadline::Deadline;
use boj_cases::sources::Fixtures;
use boj_cases::{Origin, Recipe};
use boj_judge::{Answers, Cases};

use super::{Answered, Counterexample, Made, Shrinker};
use crate::schedule::Pick;

impl Answered for Option<&str> {
    fn answer(&self) -> Option<&[u8]> {
        self.map(str::as_bytes)
    }
}

fn shrunk(input: &str, fails: impl Fn(&[&str]) -> Option<bool> + Sync) -> String {
    shrunk_with_answer(input, None, fails)
}

fn shrunk_with_answer(
    input: &str,
    answer: Option<&str>,
    fails: impl Fn(&[&str]) -> Option<bool> + Sync,
) -> String {
    let fails = |input: &[u8], _: Made| {
        let lines: Vec<&str> = std::str::from_utf8(input).unwrap().lines().collect();
        fails(&lines)?.then_some(answer)
    };
    assert!(fails(input.as_bytes(), Made::Generated).is_some(), "the starting point must fail");
    let source =
        &Fixtures { cases: &Cases::default(), answers: Answers::Required, origin: Origin::Own };
    let pick = Pick { source, recipe: Recipe::default() };
    let best = Counterexample { input: input.into(), failure: answer, pick };
    let deadline = Deadline::after(Duration::from_secs(600));
    let mut shrinker = Shrinker::new(best, &fails, &|_| {}, 1, deadline);
    shrinker.fill_blanks();
    shrinker.shrink_text();
    String::from_utf8(shrinker.best.input).unwrap()
}

fn row(lines: &[&str], index: usize, length: i64) -> Option<Vec<i64>> {
    let row = lines.get(index)?.split(' ').map(|word| word.parse().ok());
    row.collect::<Option<Vec<i64>>>().filter(|row| row.len() as i64 == length)
}

#[test]
fn a_total_follows_its_items() {
    let whole_set = |lines: &[&str]| {
        let head = row(lines, 0, 2)?;
        let items = row(lines, 1, head[0])?;
        let is_total = items.iter().sum::<i64>() == head[1];
        Some(is_total && items.len() >= 2 && items.iter().all(|&item| item > 0))
    };
    assert_eq!(shrunk("4 99999\n31337 5 60000 8657\n", whole_set), "2 2\n1 1\n");
}

#[test]
fn equal_items_shrink_together_and_a_second_count_follows() {
    let has_twins = |lines: &[&str]| {
        let head = row(lines, 0, 2)?;
        let mut items = row(lines, 1, head[0])?;
        items.sort();
        Some(head[1] == head[0] && items[0] > 0 && items.windows(2).any(|it| it[0] == it[1]))
    };
    assert_eq!(shrunk("5 5\n7321 88 9000 7321 14\n", has_twins), "2 2\n1 1\n");
}

#[test]
fn counts_of_operators_follow_the_numbers() {
    let divides = |lines: &[&str]| {
        let n = row(lines, 0, 1)?[0];
        let (numbers, counts) = (row(lines, 1, n)?, row(lines, 2, 4)?);
        let valid = numbers.iter().all(|&it| it > 0) && counts.iter().all(|&it| it >= 0);
        Some(valid && counts.iter().sum::<i64>() == n - 1 && counts[3] > 0)
    };
    assert_eq!(shrunk("6\n9 80 7 61 5 44\n2 1 1 1\n", divides), "2\n1 1\n0 0 0 1\n");
}

#[test]
fn parallel_arrays_lose_the_same_places() {
    let has_double = |lines: &[&str]| {
        let n = row(lines, 0, 1)?[0];
        let (a, b) = (row(lines, 1, n)?, row(lines, 2, n)?);
        Some(a.iter().zip(b).any(|(&a, b)| a == 7 && b == 14))
    };
    assert_eq!(shrunk("4\n3 9 7 5\n8 1 14 2\n", has_double), "1\n7\n14\n");
}

#[test]
fn edges_go_with_their_count() {
    let has_loop = |lines: &[&str]| {
        let head = row(lines, 0, 2)?;
        let edges: Vec<_> = (1..lines.len()).map(|it| row(lines, it, 2)).collect::<Option<_>>()?;
        let in_range = edges.iter().flatten().all(|end| (1..=head[0]).contains(end));
        Some(in_range && edges.len() as i64 == head[1] && edges.iter().any(|it| it[0] == it[1]))
    };
    assert_eq!(shrunk("9 5\n1 2\n4 9\n6 6\n3 8\n2 7\n", has_loop), "1 1\n1 1\n");
}

#[test]
fn a_grid_of_letters_loses_rows_and_columns() {
    let has_x = |lines: &[&str]| {
        let (head, rows) = (row(lines, 0, 2)?, &lines[1..]);
        let fits = rows.len() as i64 == head[0] && rows.iter().all(|it| it.len() as i64 == head[1]);
        Some(fits && rows.iter().any(|row| row.contains('X')))
    };
    assert_eq!(shrunk("3 4\nQWER\nASXF\nZUCV\n", has_x), "1 1\nX\n");
}

#[test]
fn a_square_grid_stays_square() {
    let has_nine = |lines: &[&str]| {
        let n = row(lines, 0, 1)?[0];
        let rows: Vec<_> = (1..lines.len()).map(|it| row(lines, it, n)).collect::<Option<_>>()?;
        Some(rows.len() as i64 == n && rows.iter().flatten().any(|&cell| cell == 9))
    };
    assert_eq!(shrunk("3\n1 2 3\n4 9 6\n7 8 5\n", has_nine), "1\n9\n");
}

#[test]
fn whole_tests_go_from_a_file_of_several() {
    let has_negative = |lines: &[&str]| {
        let tests = row(lines, 0, 1).filter(|it| it[0] * 2 + 1 == lines.len() as i64)?[0] as usize;
        let test = |test: usize| row(lines, 2 * test + 2, row(lines, 2 * test + 1, 1)?[0]);
        let tests: Vec<_> = (0..tests).map(test).collect::<Option<_>>()?;
        Some(tests.iter().flatten().any(|&item| item < 0))
    };
    assert_eq!(shrunk("3\n2\n5 6\n3\n4 -70 8\n1\n9\n", has_negative), "1\n1\n-1\n");
}

#[test]
fn a_puzzle_keeps_only_the_blanks_that_it_needs() {
    for answer in ["1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n", "1234\n3412\n2143\n4321\n"] {
        let two_blanks_in_the_last_row = |lines: &[&str]| {
            let board = lines.join("\n") + "\n";
            let fits = |(cell, right): (char, char)| cell == right || cell == '0' && right > '0';
            let is_valid =
                board.len() == answer.len() && board.chars().zip(answer.chars()).all(fits);
            Some(is_valid && lines.last()?.matches('0').count() >= 2)
        };
        let input = answer.replace(['1', '2', '4'], "0");
        let small = shrunk_with_answer(&input, Some(answer), two_blanks_in_the_last_row);
        assert_eq!(small.matches('0').count(), 2, "{small}");
    }
}

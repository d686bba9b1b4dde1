//! `shared::sudoku` on boards too hard for fixtures, its errors, and the `sudoku` example.

mod boards;
#[path = "../../examples/sudoku.rs"]
#[allow(dead_code)]
mod example;
mod lines;

use boards::{completes, disguise, traps};
use shared::sudoku::{Error, Grid};

fn grid(rows: &str) -> Grid {
    Grid::parse(rows.replace(' ', "").as_bytes()).unwrap()
}

#[test]
fn solves_a_board_that_takes_plain_backtracking_88_million_calls() {
    let puzzle = grid(
        "000000000 000003085 001020000 000507000 004000100 090000000 500000073 002010000 000040009",
    );
    let solution = grid(
        "987654321 246173985 351928746 128537694 634892157 795461832 519286473 472319568 863745219",
    );
    assert_eq!(puzzle.solve(), Ok(solution));
    assert_eq!(puzzle.solve_smallest(), Ok(solution));
}

#[test]
fn finds_the_smallest_grid_of_all() {
    let smallest = grid(
        "123456789 456789123 789123456 214365897 365897214 897214365 531642978 642978531 978531642",
    );
    assert_eq!(Grid::new(&[0; 81]).unwrap().solve_smallest(), Ok(smallest));
}

#[test]
#[ignore = "slow: each trap takes thousands of guesses"]
fn slow_traps_get_their_answers_in_any_disguise() {
    let mut random = fastrand::Rng::with_seed(2580);
    for (trap, smallest) in traps() {
        assert_eq!(trap.solve_smallest(), smallest.ok_or(Error::NoSolution), "{trap}");
        for puzzle in (0..10).map(|_| disguise(&trap, &mut random)) {
            let valid = puzzle.solve().map(|solution| completes(&solution, &puzzle));
            assert_eq!(valid, smallest.map(|_| true).ok_or(Error::NoSolution), "{puzzle}");
        }
    }
}

#[test]
fn traps_are_told_solvable_or_not() {
    for (trap, smallest) in traps() {
        let valid = trap.solve().map(|solution| completes(&solution, &trap));
        assert_eq!(valid, smallest.map(|_| true).ok_or(Error::NoSolution), "{trap}");
    }
}

#[test]
fn two_equal_clues_clash_exactly_when_they_share_a_unit() {
    for first in (0..81).step_by(10) {
        for second in first + 1..81 {
            let mut cells = [0; 81];
            (cells[first], cells[second]) = (9, 9);
            let [(a, b), (c, d)] = [first, second].map(|cell| (cell / 9, cell % 9));
            let clash = a == c || b == d || (a / 3, b / 3) == (c / 3, d / 3);
            let error = Grid::new(&cells).unwrap().solve().err();
            assert_eq!(error, clash.then_some(Error::Clash(first, second)));
        }
    }
}

#[test]
fn only_81_digits_and_blanks_make_a_grid() {
    for byte in 0..=u8::MAX {
        let (mut text, mut cells) = ([b'.'; 81], [0; 81]);
        (text[80], cells[80]) = (byte, byte);
        let is_cell = byte == b'.' || byte.is_ascii_digit();
        assert_eq!(Grid::parse(&text).err(), (!is_cell).then_some(Error::BadCell(80)));
        assert_eq!(Grid::new(&cells).err(), (byte > 9).then_some(Error::BadCell(80)));
    }
    for length in [0, 80, 82] {
        assert_eq!(Grid::new(&vec![0; length]), Err(Error::BadLength(length)));
        assert_eq!(Grid::parse(&vec![b'0'; length]), Err(Error::BadLength(length)));
    }
    let text = "1.3".repeat(27);
    assert_eq!(grid(&text).to_string(), text);
}

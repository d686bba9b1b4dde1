//! `shared::queens` against the published counts and a search that compares queens in pairs.

#[path = "../../examples/queens.rs"]
#[allow(dead_code, reason = "its tests do not call `main`")]
mod example;

use shared::queens;

/// OEIS A000170, from N = 0.
const COUNTS: [u64; 19] = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512,
    95815104, 666090624,
];

fn at_peace(board: &[usize], column: usize) -> bool {
    let row = board.len();
    board.iter().enumerate().all(|(r, &c)| c != column && c.abs_diff(column) != row - r)
}

fn naive_boards(n: usize) -> Vec<Vec<usize>> {
    let extend = |board: &Vec<usize>| -> Vec<Vec<usize>> {
        (0..n).filter(|&c| at_peace(board, c)).map(|c| [&board[..], &[c]].concat()).collect()
    };
    (0..n).fold(vec![vec![]], |boards, _| boards.iter().flat_map(extend).collect())
}

fn keeps(board: &[usize], given: &[Option<usize>]) -> bool {
    board.len() == given.len()
        && board.iter().zip(given).all(|(&column, given)| given.is_none_or(|c| c == column))
}

fn is_valid(board: &[usize]) -> bool {
    (0..board.len()).all(|row| board[row] < board.len() && at_peace(&board[..row], board[row]))
}

#[test]
fn counts_match_the_published_ones() {
    for (n, &expected) in COUNTS.iter().enumerate().take(15) {
        assert_eq!(queens::count(n), expected, "N = {n}");
    }
}

#[test]
#[ignore = "slow: counts up to N = 18"]
fn slow_large_counts_match_the_published_ones() {
    for (n, &expected) in COUNTS.iter().enumerate().skip(15) {
        assert_eq!(queens::count_on_threads(n, 2), expected, "N = {n}");
    }
}

#[test]
fn any_number_of_threads_gives_the_same_count() {
    for (n, &expected) in COUNTS.iter().enumerate().take(12) {
        for threads in [0, 1, 2, 3, 7, usize::MAX] {
            assert_eq!(queens::count_on_threads(n, threads), expected, "N = {n}, {threads}");
        }
    }
}

#[test]
fn boards_match_a_naive_search_in_order() {
    for n in 0..=8 {
        assert_eq!(queens::boards(n).collect::<Vec<_>>(), naive_boards(n), "N = {n}");
    }
}

#[test]
fn a_partial_board_is_completed_exactly_when_some_board_keeps_it() {
    let mut random = fastrand::Rng::with_seed(30242);
    for n in 0..=8 {
        let boards = naive_boards(n);
        for _ in 0..300 {
            // Some of these queens attack each other, and column `n` is outside the board.
            let given: Vec<_> =
                (0..n).map(|_| (random.usize(..n) < 2).then(|| random.usize(..=n))).collect();
            match queens::complete(&given) {
                Some(board) => assert!(is_valid(&board) && keeps(&board, &given), "{given:?}"),
                None => assert!(!boards.iter().any(|board| keeps(board, &given)), "{given:?}"),
            }
        }
    }
}

#[test]
fn large_empty_boards_are_completed() {
    for n in 4..=queens::MAX_SIZE {
        let board = queens::complete(&vec![None; n]).expect("there is a board from N = 4 on");
        assert!(board.len() == n && is_valid(&board), "{board:?}");
    }
}

#[test]
#[should_panic = "at most"]
fn too_large_a_board_is_refused() {
    queens::count(queens::MAX_COUNTED_SIZE + 1);
}

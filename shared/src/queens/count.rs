//! Counts the boards.

use super::MAX_SIZE;
use crate::bitboard::Bitboard;

type Set = Bitboard<u32>;

/// How many boards of size `n` there are.
pub fn count(n: usize) -> u64 {
    assert!(n <= MAX_SIZE, "a board has at most {MAX_SIZE} rows, not {n}");
    below(Set::below(n), Set::EMPTY, Set::EMPTY)
}

/// [`count`] on `threads` threads.
pub fn count_on_threads(n: usize, threads: usize) -> u64 {
    if n == 0 || threads < 2 {
        return count(n);
    }
    let share = |first: usize| -> u64 {
        let queens = (first..n).step_by(threads).map(Set::single);
        queens.map(|queen| below(Set::below(n) - queen, queen << 1, queen >> 1)).sum()
    };
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads.min(n)).map(|i| scope.spawn(move || share(i))).collect();
        workers.into_iter().map(|worker| worker.join().expect("counting does not panic")).sum()
    })
}

fn below(free: Set, rightward: Set, leftward: Set) -> u64 {
    if free.is_empty() {
        return 1;
    }
    let queens = (free - rightward - leftward).into_iter().map(Set::single);
    queens.map(|queen| below(free - queen, (rightward | queen) << 1, (leftward | queen) >> 1)).sum()
}

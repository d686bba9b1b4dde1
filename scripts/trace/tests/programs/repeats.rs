//! Recursions whose calls repeat, and others whose equal arguments mean nothing.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};

const INF: u32 = 1_000_000_000;
static mut HEIGHTS: [[u32; 8]; 8] = [[0; 8]; 8];
static mut CALLS: u64 = 0;
static mut SEEN: [bool; 5] = [false; 5];
static TICKS: AtomicU64 = AtomicU64::new(0);
thread_local!(static LOCAL: Cell<u64> = Cell::new(0));

macro_rules! lower {
    ($best:expr, $value:expr) => {
        $best = $best.min($value)
    };
}

macro_rules! tick {
    () => {
        unsafe { CALLS += 1 }
    };
}

fn fib(n: u32) -> u64 {
    if n < 2 { n.into() } else { fib(n - 1) + fib(n - 2) }
}

fn downhill(y: usize, x: usize, map: &Vec<Vec<u32>>) -> u64 {
    if (y, x) == (map.len() - 1, map[0].len() - 1) {
        return 1;
    }
    let mut ways = 0;
    for (ny, nx) in [(y + 1, x), (y, x + 1), (y.wrapping_sub(1), x), (y, x.wrapping_sub(1))] {
        if map.get(ny).and_then(|row| row.get(nx)).is_some_and(|&next| next < map[y][x]) {
            ways += downhill(ny, nx, map);
        }
    }
    ways
}

fn tour(city: usize, visited: u32, cost: &mut [[u32; 8]; 8]) -> u32 {
    if visited == 255 {
        return if cost[city][0] == 0 { INF } else { cost[city][0] };
    }
    let mut best = INF;
    for next in (0..cost.len()).filter(|next| visited >> next & 1 == 0) {
        let rest = cost[city][next] + tour(next, visited | 1 << next, cost);
        lower!(best, rest);
    }
    best
}

unsafe fn global(y: usize, x: usize) -> u32 {
    HEIGHTS[y][x] + if y == 0 || x == 0 { 0 } else { global(y - 1, x).max(global(y, x - 1)) }
}

unsafe fn per_test(y: usize, x: usize) -> u32 {
    HEIGHTS[y][x] + if y == 0 || x == 0 { 0 } else { per_test(y - 1, x).max(per_test(y, x - 1)) }
}

/// It has neither `Debug` nor `Hash`.
struct Solver {
    steps: Vec<u32>,
    calls: u64,
}

impl Solver {
    fn ways(&mut self, left: u32) -> u64 {
        let more = (0..self.steps.len()).filter(|&it| self.fits(it, left)).collect::<Vec<_>>();
        u64::from(left == 0) + more.iter().map(|&it| self.ways(left - self.steps[it])).sum::<u64>()
    }

    fn fits(&self, step: usize, left: u32) -> bool {
        self.steps[step] <= left
    }

    fn note(&mut self) {
        self.calls += 1;
    }

    fn noting(&mut self, n: u32) -> u64 {
        self.note();
        if n < 2 { 1 } else { self.noting(n - 1) + self.noting(n - 2) }
    }
}

fn common(a: &str, b: &[u8]) -> usize {
    if a.is_empty() || b.is_empty() { a.len() + b.len() } else { 1 + common(&a[1..], b).min(common(a, &b[1..])) }
}

/// Each call's list is a temporary, and often at the address of another.
fn halves(list: &[f64]) -> f64 {
    let Some((_, rest)) = list.split_first() else { return 1.0 };
    halves(&rest.to_vec()) + halves(&rest.iter().map(|it| -it).collect::<Vec<f64>>())
}

/// Called twice, with another number at the same address.
fn refilled(n: u32, base: &[u64]) -> u64 {
    if n < 2 { base[0] } else { refilled(n - 1, base) + refilled(n - 2, base) }
}

fn subsets(numbers: &[i32], missing: i32) -> u32 {
    let Some((first, rest)) = numbers.split_first() else { return u32::from(missing == 0) };
    subsets(rest, missing - first) + subsets(rest, missing)
}

fn many(depth: u32, path: u64) -> u64 {
    if depth == 0 { 1 } else { many(depth - 1, 2 * path) + many(depth - 1, 2 * path + 1) }
}

fn of_sets(left: HashSet<u32>) -> u64 {
    1 + left.iter().map(|&it| of_sets(&left - &HashSet::from([it]))).sum::<u64>()
}

fn visiting(at: usize, seen: &mut [bool]) -> u64 {
    seen[at] = true;
    let ways = 1 + (0..5).map(|it| if seen[it] { 0 } else { visiting(it, seen) }).sum::<u64>();
    seen[at] = false;
    ways
}

unsafe fn marking(depth: usize) -> u64 {
    let mut ways = u64::from(depth == 5);
    for next in 0..5 {
        if !std::mem::replace(&mut SEEN[next], true) {
            ways += marking(depth + 1);
            SEEN[next] = false;
        }
    }
    ways
}

fn remembering(n: u32, memo: &mut HashMap<u32, u64>) -> u64 {
    let known = memo.get(&n).copied().or((n < 2).then_some(1));
    let value = known.unwrap_or_else(|| remembering(n - 1, memo) + remembering(n - 2, memo));
    *memo.entry(n).or_insert(value)
}

fn count_call() {
    TICKS.fetch_add(1, Ordering::Relaxed);
}

fn counter(n: u32) -> u64 {
    unsafe { CALLS += 1 };
    if n < 2 { 1 } else { counter(n - 1) + counter(n - 2) }
}

fn helper(n: u32) -> u64 {
    count_call();
    if n < 2 { 1 } else { helper(n - 1) + helper(n - 2) }
}

fn ticking(n: u32) -> u64 {
    tick!();
    if n < 2 { 1 } else { ticking(n - 1) + ticking(n - 2) }
}

fn local(n: u32) -> u64 {
    LOCAL.set(LOCAL.get() + 1);
    if n < 2 { 1 } else { local(n - 1) + local(n - 2) }
}

fn cell(n: u32, log: &RefCell<Vec<u32>>) -> u64 {
    log.borrow_mut().push(n);
    if n < 2 { 1 } else { cell(n - 1, log) + cell(n - 2, log) }
}

fn alias(n: u32, count: &mut u64) -> u64 {
    let other = count;
    *other += 1;
    if n < 2 { 1 } else { alias(n - 1, other) + alias(n - 2, other) }
}

fn closure(n: u32, visit: &impl Fn(u32)) -> u64 {
    visit(n);
    if n < 2 { 1 } else { closure(n - 1, visit) + closure(n - 2, visit) }
}

fn printing(n: u32) -> u64 {
    print!("{n}");
    if n < 2 { 1 } else { printing(n - 1) + printing(n - 2) }
}

/// The source does not show that `-` counts.
struct Sly;

impl std::ops::Neg for Sly {
    type Output = u64;

    fn neg(self) -> u64 {
        TICKS.fetch_add(1, Ordering::Relaxed)
    }
}

fn hidden(n: u32) -> u64 {
    if n < 2 { -Sly } else { hidden(n - 1) + hidden(n - 2) }
}

fn main() {
    let map: Vec<Vec<u32>> = (0..8).map(|y| (0..8).map(|x| 20 - y - x).collect()).collect();
    let mut solver = Solver { steps: vec![1, 2, 3], calls: 0 };
    let mut cost = [[1; 8]; 8];
    cost[3][0] = 0;
    let mut sum = fib(30) + downhill(0, 0, &map) + u64::from(tour(0, 1, &mut cost));
    sum += solver.ways(12) + solver.noting(9) + common("abcde", b"aaaa") as u64;
    sum += halves(&[1.0, 2.0, 3.0, 4.0, 5.0]) as u64 + u64::from(subsets(&[1, 3, 4], 4));
    sum += many(19, 1) + of_sets((0..5).collect()) + visiting(0, &mut [false; 5]);
    sum += remembering(20, &mut HashMap::new()) + counter(9) + helper(9) + ticking(9) + local(9);
    sum += cell(9, &RefCell::default()) + alias(9, &mut 0) + closure(9, &|_| count_call());
    sum += printing(9) + hidden(9);
    unsafe {
        HEIGHTS[3][3] = 5;
        sum += marking(0) + u64::from(global(7, 7));
        for test in 0..2 {
            HEIGHTS[0][1] = test;
            sum += u64::from(per_test(7, 7)) + refilled(9, &[test.into()]);
        }
    }
    println!("{sum}");
}

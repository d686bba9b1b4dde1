//! Every format of the tests in one program, which is then built once. `FORMAT` chooses.

use kit::Reader;

fn main() {
    kit::validate(|input| match &*std::env::var("FORMAT").unwrap() {
        "list" => list(input),
        "ranges" => ranges(input),
        "queries" => queries(input),
        "permutation" => permutation(input),
        "tree" => tree(input),
        "graph" => graph(input),
        "maze" => maze(input),
        "slopes" => slopes(input),
        "word" => word(input),
        "tests" => tests(input),
        "distances" => distances(input),
        "closing" => closing(input),
        "pair" => pair(input),
        _ => fraction(input),
    });
}

fn list(input: &mut Reader) {
    let n = input.int("N", 1..=2000);
    input.end_line();
    input.ints("A", n, -1_100_000..=1_100_000);
}

fn ranges(input: &mut Reader) {
    let n: usize = input.int("N", 1..=2000);
    let m = input.int("M", 1..=2000);
    input.end_line();
    for _ in 0..m {
        let left = input.int("L", 1..=n);
        let right = input.int("R", 1..=n);
        input.require(left <= right, "the range is empty");
        input.end_line();
    }
}

fn queries(input: &mut Reader) {
    let n: usize = input.int("N", 1..=1000);
    let m = input.int("M", 1..=500);
    let k = input.int("K", 1..=500);
    input.end_line();
    let mut items: Vec<i64> = input.ints("A", n, ..);
    input.end_line();
    let mut changes = 0;
    for _ in 0..m + k {
        if input.int("kind", 1..=2) == 1 {
            let at = input.int("at", 1..=n);
            items[at - 1] = input.int("value", ..);
            changes += 1;
        } else {
            let left = input.int("L", 1..=n);
            let right = input.int("R", 1..=n);
            input.require(left <= right, "the range is empty");
            let sum: i128 = items[left - 1..right].iter().map(|&it| i128::from(it)).sum();
            input.require(i64::try_from(sum).is_ok(), "the sum is too large");
        }
        input.end_line();
    }
    input.require(changes == m, "the changes are miscounted");
}

fn permutation(input: &mut Reader) {
    let n = input.int("N", 1..=2000);
    input.end_line();
    input.distinct("P", n, 1..=n);
}

fn tree(input: &mut Reader) {
    let n = input.int("N", 2..=2000);
    input.end_line();
    input.tree(n, |_| {});
}

fn graph(input: &mut Reader) {
    let n: usize = input.int("N", 2..=60);
    let m = input.int("M", 1..=n * (n - 1) / 2);
    input.end_line();
    input.graph(n, m, |input| _ = input.int("W", 1..=9));
}

fn maze(input: &mut Reader) {
    let (n, mut cells) = (input.int("N", 2..=40), String::new());
    input.end_line();
    for _ in 0..n {
        cells += &input.word("row", n..=n, "#.ES");
        input.end_line();
    }
    let is_marked = cells.matches('S').count() == 1 && cells.matches('E').count() == 1;
    input.require(is_marked, "a maze has one start and one exit");
}

fn slopes(input: &mut Reader) {
    let n = input.int("N", 1..=30);
    input.end_line();
    for _ in 0..n {
        input.ints("height", n, 1..=10_000);
        input.end_line();
    }
}

fn word(input: &mut Reader) {
    let n = input.int("N", 1..=2000);
    input.end_line();
    let text = input.word("S", 1..=2000, "abcdefgh");
    input.require(text.len() == n, "the length is not N");
}

fn tests(input: &mut Reader) {
    let mut total = 0;
    for _ in 0..input.int("T", 1..=500) {
        input.end_line();
        let n = input.int("N", 1..=3000);
        input.end_line();
        input.ints("A", n, 1..=9);
        total += n;
    }
    input.require(total <= 3000, "the tests are too long together");
}

fn distances(input: &mut Reader) {
    let (n, mut rows) = (input.int("N", 2..=40), Vec::new());
    input.end_line();
    for _ in 0..n {
        rows.push(input.ints("D", n, 0..=100_000_000));
        input.end_line();
    }
    for (a, b) in (0..n * n).map(|at| (at / n, at % n)) {
        input.require(rows[a][a] == 0, "the diagonal is not zero");
        input.require(rows[a][b] == rows[b][a], "the table is not symmetric");
    }
}

fn closing(input: &mut Reader) {
    for count in 0.. {
        let a = input.int("A", 0..=1000);
        let b = input.int("B", 0..=1000);
        input.end_line();
        if a == 0 && b == 0 {
            break;
        }
        input.require(count < 700, "there are too many lines");
    }
}

fn fraction(input: &mut Reader) {
    let a: u32 = input.int("A", 2..=1000);
    let b: u32 = input.int("B", 2..=1000);
    let is_reduced = (2..=1000).all(|it| a % it != 0 || b % it != 0);
    input.require(is_reduced, "the fraction is not reduced");
}

fn pair(input: &mut Reader) {
    input.int("A", -2_000_000_000..=2_000_000_000);
    input.int("B", -2_000_000_000..=2_000_000_000);
}

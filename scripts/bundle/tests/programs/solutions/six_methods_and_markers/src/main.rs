use itertools::Itertools;
use proconio::{fastout, input, marker::{Bytes, Chars, Usize1}};
#[fastout]
fn main() {
    input! { n: usize, m: usize, mut a: [i64; n], s: Chars, e: [(Usize1, Usize1); m], b: Bytes }
    a.push(4);
    let v = a.iter().copied().sorted().collect_vec();
    for p in v.iter().permutations(2).unique() { println!("{}", p.iter().join(" ")); }
    for c in (0..n).combinations(2) { println!("{:?}", c); }
    for (x, y) in s.iter().tuple_windows() { println!("{x}{y}"); }
    println!("{e:?} {b:?}");
}

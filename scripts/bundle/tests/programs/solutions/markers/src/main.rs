use proconio::{fastout, input, marker::{Bytes, Chars, Usize1}};
#[fastout]
fn main() {
    input! { n: usize, m: usize, mut a: [i64; n], s: Chars, e: [(Usize1, Usize1); m], b: Bytes }
    a.push(4);
    println!("{a:?} {s:?} {e:?} {b:?}");
}

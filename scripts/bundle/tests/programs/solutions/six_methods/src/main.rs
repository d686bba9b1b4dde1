use itertools::Itertools;
use proconio::input;

fn main() {
    input! { n: usize, values: [i64; n] }
    for order in values.iter().sorted().permutations(2).unique() {
        println!("{}", order.iter().join(" "));
    }
    println!("{}", values.iter().combinations(2).count());
    println!("{}", values.iter().tuple_windows().filter(|(a, b)| a < b).count());
}

//! The crates that contestants reach for first.

use ac_library::{Additive, Dsu, FenwickTree, Max, MfGraph, ModInt998244353 as Mint, SccGraph, Segtree};
use fixedbitset::FixedBitSet;
use num_bigint::{BigInt, BigUint};
use num_integer::{Integer, Roots};
use rustc_hash::{FxHashMap, FxHashSet};
use superslice::*;

fn ac_library() {
    let mut sets = Dsu::new(5);
    sets.merge(0, 3);
    let mut sums = FenwickTree::new(4, 0_i64);
    sums.add(2, 5);
    let largest = Segtree::<Max<i32>>::from(vec![3, 9, 2]);
    let total = Segtree::<Additive<u64>>::from(vec![3, 9, 2]);
    println!("{:?} {} {} {}", sets.groups(), sums.sum(..3), largest.prod(1..), total.all_prod());
    let product = ac_library::convolution(&vec![Mint::new(2); 70], &vec![Mint::new(-3); 70]);
    println!("{} {}", product[69], (Mint::new(2).pow(100) / 7 + 1).inv());
    ac_library::ModInt::set_modulus(13);
    println!("{}", (1..9).map(ac_library::ModInt::new).product::<ac_library::ModInt>());
    let mut flow = MfGraph::new(3);
    flow.add_edge(0, 1, 4);
    flow.add_edge(1, 2, 3);
    let mut graph = SccGraph::new(3);
    graph.add_edge(0, 1);
    graph.add_edge(1, 0);
    println!("{} {:?} {:?}", flow.flow(0, 2), graph.scc(), ac_library::suffix_array("banana"));
}

fn numbers() {
    println!("{} {} {:?}", 12.gcd(&18), num_integer::binomial(30_u64, 15), (-7).div_mod_floor(&2));
    println!("{} {}", 1_000_000_007_u64.sqrt(), 27.cbrt());
    let factorial: BigUint = (1..=60_u32).map(BigUint::from).product();
    let parsed: BigInt = "-123456789012345678901234567890".parse().unwrap();
    println!("{factorial} {:x} {}", &factorial >> 100, factorial.sqrt());
    println!("{} {}", parsed.pow(3) / 977 % &parsed, parsed.modpow(&5.into(), &1_000_003.into()));
}

fn collections() {
    let mut bits = FixedBitSet::with_capacity(300);
    bits.insert_range(60..70);
    bits.toggle(299);
    let other: FixedBitSet = [3, 65, 299].into_iter().collect();
    println!("{:?} {}", (&bits & &other).ones().collect::<Vec<_>>(), bits.count_ones(..));
    let counts: FxHashMap<u32, char> = (0..).zip("hashed".chars()).collect();
    println!("{counts:?} {:?}", FxHashSet::from_iter(["in", "hash", "order"]));
    let mut sorted = [1, 2, 2, 5];
    println!("{} {} {:?}", sorted.lower_bound(&2), sorted.upper_bound(&2), sorted.equal_range(&5));
    println!("{} {sorted:?}", sorted.next_permutation());
}

fn main() {
    ac_library();
    numbers();
    collections();
}

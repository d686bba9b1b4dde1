use std::collections::BTreeSet;

use kit::Random;

fn seen<T: Ord>(mut draw: impl FnMut(&mut Random) -> T) -> BTreeSet<T> {
    let mut random = Random::new(1);
    (0..2000).map(|_| draw(&mut random)).collect()
}

#[test]
fn a_seed_gives_the_published_split_mix_numbers() {
    let numbers: Vec<u64> = Random::new(1_234_567).ints(2, ..);
    assert_eq!(numbers, [6_457_827_717_110_365_317, 3_203_168_211_198_807_973]);
}

#[test]
fn a_range_is_covered_and_never_left() {
    assert_eq!(seen(|random| random.int(-2..2)), BTreeSet::from([-2, -1, 0, 1]));
    assert_eq!(seen(|random| random.int(..=i64::MIN + 1)), [i64::MIN, i64::MIN + 1].into());
    assert_eq!(seen(|random| random.int(u64::MAX..)), [u64::MAX].into());
    assert_eq!(seen(|random| random.length(3..=4)), [3, 4].into());
    assert_eq!(seen(|random| (0.5..=0.75).contains(&random.float(0.5, 0.75))), [true].into());
}

#[test]
#[should_panic(expected = "nothing to choose from in 3..=2")]
fn an_empty_range_is_named() {
    Random::new(1).int(3..3);
}

#[test]
fn chance_keeps_its_odds() {
    let hits = |odds: f64| {
        Random::new(1).vec(10_000, |random| usize::from(random.chance(odds))).iter().sum::<usize>()
    };
    assert_eq!((hits(0.0), hits(1.0)), (0, 10_000));
    assert!((2300..2700).contains(&hits(0.25)));
}

#[test]
fn every_permutation_and_string_occurs() {
    assert_eq!(seen(|random| random.permutation(4)).len(), 24);
    assert_eq!(seen(|random| random.string(2, "가b")).len(), 4);
}

#[test]
fn trees_are_the_16_that_cayley_counts_on_4_vertices() {
    let trees = seen(|random| {
        random.tree(4).into_iter().map(BTreeSet::from).collect::<BTreeSet<BTreeSet<usize>>>()
    });
    assert_eq!(trees.len(), 16);
    for edges in trees {
        assert_eq!(edges.len(), 3);
        assert_eq!(edges.into_iter().flatten().collect::<BTreeSet<_>>(), [1, 2, 3, 4].into());
    }
}

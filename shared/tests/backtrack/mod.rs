//! `shared::backtrack` against itertools and naive versions.

use itertools::Itertools;
use shared::backtrack::{self, Search, Step};

type Listing = Vec<Vec<u8>>;

/// Calls `check` with a maker of each kind of search and the results that it must give, for all
/// lengths and for items that are none, sorted, unsorted and equal.
fn for_every_search(check: impl Fn(&dyn Fn() -> Search<u8>, Listing)) {
    let inputs: [&[u8]; 7] =
        [&[], &[7], &[1, 2], &[4, 4, 4], &[9, 7, 9, 1], &[1, 2, 3, 4, 5], &[2, 1, 2, 3, 1]];
    for items in inputs {
        let each = || items.iter().copied();
        let positions = (0..items.len()).powerset().sorted();
        let subsets = positions.map(|subset| subset.iter().map(|&i| items[i]).collect()).collect();
        check(&|| backtrack::subsets(items), subsets);
        for k in 0..=items.len() + 1 {
            check(&|| backtrack::permutations(items, k), each().permutations(k).collect());
            check(&|| backtrack::combinations(items, k), each().combinations(k).collect());
            let distinct = each().permutations(k).sorted().dedup().collect();
            check(&|| backtrack::distinct_permutations(items, k), distinct);
            let replaced = each().combinations_with_replacement(k).collect();
            check(&|| backtrack::combinations_with_replacement(items, k), replaced);
            if k <= 4 {
                let product = (0..k).map(|_| each()).multi_cartesian_product().collect();
                check(&|| backtrack::product(items, k), product);
            }
        }
    }
}

/// What a walk shows when `decide` steers it, and what it returns.
fn walked(search: Search<u8>, decide: impl Fn(&[u8]) -> Step) -> (Listing, Option<Vec<u8>>) {
    let mut seen = Vec::new();
    let stopped_at = search.walk(|prefix| {
        seen.push(prefix.to_vec());
        decide(prefix)
    });
    (seen, stopped_at)
}

#[test]
fn results_match_itertools() {
    for_every_search(|search, expected| {
        let mut results = Vec::new();
        search().for_each(|result| results.push(result.to_vec()));
        assert_eq!(results, expected);
    });
}

#[test]
fn long_permutations_match_itertools_for_plain_and_owning_items() {
    fn check<T: Clone + PartialEq + std::fmt::Debug>(items: &[T]) {
        let mut expected = items.iter().cloned().permutations(items.len());
        backtrack::permutations(items, items.len())
            .for_each(|result| assert_eq!(Some(result), expected.next().as_deref()));
        assert_eq!(expected.next(), None);
    }
    check(&[3, 1, 4, 1, 5, 9, 2]);
    check(&[(); 6]);
    check(&["a", "b", "c", "d", "e", "f"].map(String::from));
}

#[test]
fn a_walk_shows_the_prefixes_of_results_and_nothing_else() {
    for_every_search(|search, results| {
        let prefixes = results.iter().flat_map(|r| (0..=r.len()).map(|end| r[..end].to_vec()));
        let (seen, stopped_at) = walked(search(), |_| Step::Continue);
        assert_eq!(seen.into_iter().unique().collect_vec(), prefixes.unique().collect_vec());
        assert_eq!(stopped_at, None);
    });
}

#[test]
fn pruning_skips_exactly_the_extensions() {
    for_every_search(|search, _| {
        let (all, _) = walked(search(), |_| Step::Continue);
        for remainder in 0..3 {
            let bad = |prefix: &[u8]| prefix.iter().sum::<u8>() % 3 == remainder;
            let decide = |prefix: &[u8]| if bad(prefix) { Step::Prune } else { Step::Continue };
            let kept = all.iter().filter(|p| !(0..p.len()).any(|end| bad(&p[..end])));
            assert_eq!(walked(search(), decide), (kept.cloned().collect(), None));
        }
    });
}

#[test]
fn stopping_returns_the_prefix_and_shows_no_more() {
    for_every_search(|search, _| {
        let (all, _) = walked(search(), |_| Step::Continue);
        for goal in all.iter().step_by(all.len() / 9 + 1) {
            let decide = |prefix: &[u8]| if prefix == goal { Step::Stop } else { Step::Continue };
            let until_goal = all.iter().take_while_inclusive(|&p| p != goal).cloned().collect();
            assert_eq!(walked(search(), decide), (until_goal, Some(goal.clone())));
        }
    });
}

#[test]
fn subsets_come_in_depth_first_order() {
    let mut words = Vec::new();
    let items = ["a", "b", "c"].map(String::from);
    backtrack::subsets(&items).for_each(|subset| words.push(subset.concat()));
    assert_eq!(words, ["", "a", "ab", "abc", "ac", "b", "bc", "c"]);
}

#[test]
fn few_results_among_many_items_take_few_steps() {
    let items: Vec<u8> = (0..100).collect();
    assert_eq!(walked(backtrack::combinations(&items, 100), |_| Step::Continue).0.len(), 101);
    let equal = backtrack::distinct_permutations(&[5; 100], 100);
    assert_eq!(walked(equal, |_| Step::Continue).0.len(), 101);
}

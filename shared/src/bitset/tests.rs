//! Holds `Bitset` equal to a vector of booleans.

use super::Bitset;
use crate::cpu::PORTABLE_ONLY;
use crate::random::random;
use std::collections::HashSet;
use std::ops::Bound::{Excluded, Unbounded};
use std::panic::catch_unwind;

type Model = Vec<bool>;

/// Each multiple of a word up to `end`, with its neighbours.
fn boundaries(word: usize, end: usize) -> impl Iterator<Item = usize> {
    (0..=end).step_by(word).flat_map(|at| at.saturating_sub(1)..at + 2)
}

fn members(model: &Model) -> impl DoubleEndedIterator<Item = usize> + '_ {
    (0..model.len()).filter(|&member| model[member])
}

/// From empty to full, and often with nothing above some point.
fn sample(capacity: usize, random: &mut impl FnMut(usize) -> usize) -> (Bitset, Model) {
    let share = [0, 1, 10, 50, 50, 99, 100][random(7)];
    let end = if random(2) == 0 { capacity } else { random(capacity + 1) };
    let model: Model = (0..capacity).map(|i| i < end && random(100) < share).collect();
    let mut set = Bitset::new(capacity);
    set.extend(members(&model));
    // These tighten the limits, which every change must then widen again.
    if random(2) == 0 {
        assert!(set.lowest() <= set.highest());
    }
    (set, model)
}

#[track_caller]
fn assert_same(set: &Bitset, expected: impl Fn(usize) -> bool) {
    let model: Model = (0..set.capacity()).map(expected).collect();
    assert!(set.iter().eq(members(&model)), "{set:?} of {} bits", set.capacity());
    assert_eq!(set.len(), members(&model).count());
    assert_eq!(
        (set.lowest(), set.highest()),
        (members(&model).next(), members(&model).next_back())
    );
    assert_eq!(set.is_empty(), !model.contains(&true));
}

fn members_and_ranges_agree() {
    let mut random = random(1);
    for capacity in boundaries(64, 1100) {
        assert_same(&Bitset::full(capacity), |_| true);
        for at in boundaries(64, capacity + 64) {
            let (set, model) = sample(capacity, &mut random);
            assert_eq!(set.contains(at), model.get(at) == Some(&true));
            assert_eq!(set.next_from(at), members(&model).find(|&member| member >= at));
            assert_eq!(set.previous_from(at), members(&model).rfind(|&member| member <= at));

            let changed = |change: &dyn Fn(&mut Bitset)| {
                let mut set = set.clone();
                change(&mut set);
                set
            };
            assert_same(&changed(&|set| set.remove(at)), |i| model[i] && i != at);
            if at < capacity {
                assert_same(&changed(&|set| set.insert(at)), |i| model[i] || i == at);
                assert_same(&changed(&|set| set.toggle(at)), |i| model[i] ^ (i == at));
            }
            let other = 64 * random(capacity / 64 + 2) + [0, 1, 63, random(64)][random(4)];
            for range in [at..other, other..at] {
                let inside = |i: usize| range.contains(&i);
                assert_eq!(
                    set.len_in(range.clone()),
                    members(&model).filter(|&i| inside(i)).count()
                );
                assert_same(&changed(&|set| set.remove_range(range.clone())), |i| {
                    model[i] && !inside(i)
                });
                let fitting = || range.start..range.end.min(capacity);
                assert_same(&changed(&|set| set.insert_range(fitting())), |i| {
                    model[i] || inside(i)
                });
                assert_same(&changed(&|set| set.toggle_range(fitting())), |i| model[i] ^ inside(i));
            }
        }
    }
}

/// Blocks of 64 words are skipped at once, so these sets have members in only some of them.
fn large_sets_list_their_members() {
    let mut random = random(5);
    for capacity in boundaries(512, 25_000) {
        let (set, model) = sample(capacity, &mut random);
        assert_same(&set, |i| model[i]);
        for count in [0, 1, 3, 40].map(|count: usize| count.min(capacity)) {
            let mut edge = || {
                let step = [1, 64, 512, 4096][random(4)];
                (random(capacity) / step * step + (step - 1) * random(2)).min(capacity - 1)
            };
            let mut edges: Vec<usize> = (0..count).map(|_| edge()).collect();
            let mut set = Bitset::full(capacity);
            set.remove_range(..);
            set.extend(edges.iter().copied());
            edges.sort_unstable();
            edges.dedup();
            let mut members = set.iter();
            assert!(members.by_ref().take(edges.len() / 2).eq(edges[..edges.len() / 2].to_vec()));
            assert!(members.clone().eq(edges[edges.len() / 2..].to_vec()));
            assert_eq!([members.nth(count), members.next(), members.next()], [None; 3]);
        }
    }
}

fn operators_agree() {
    let mut random = random(2);
    for capacity in boundaries(64, 2200).flat_map(|capacity| [capacity; 4]) {
        let ((mut x, a), (y, b)) = (sample(capacity, &mut random), sample(capacity, &mut random));
        assert_same(&(&x | &y), |i| a[i] || b[i]);
        assert_same(&(&x & &y), |i| a[i] && b[i]);
        assert_same(&(&x ^ &y), |i| a[i] != b[i]);
        assert_same(&(&x - &y), |i| a[i] && !b[i]);
        assert_same(&!&x, |i| !a[i]);
        assert_eq!(x.intersection_len(&y), members(&a).filter(|&i| b[i]).count());
        assert_eq!(x.is_disjoint(&y), members(&a).all(|i| !b[i]));
        assert_eq!(x.is_subset(&y), members(&a).all(|i| b[i]));
        assert_eq!(x == y, a == b);
        assert_eq!(HashSet::from([x.clone(), !!&x]).len(), 1);
        assert_eq!(x.pop_lowest(), members(&a).next());
        assert!(x.iter().eq(members(&a).skip(1)));
        x.clear();
        assert_same(&x, |_| false);
        x.clone_from(&y);
        assert_same(&x, |i| b[i]);
    }
}

fn shifts_agree() {
    let mut random = random(3);
    for capacity in boundaries(64, 1100).chain([3000]) {
        for by in
            boundaries(64, capacity + 64).chain([random(64), random(capacity + 1), usize::MAX])
        {
            let ((x, a), (y, b)) = (sample(capacity, &mut random), sample(capacity, &mut random));
            let up = |model: &Model, i: usize| i >= by && model[i - by];
            let down = |model: &Model, i: usize| model.get(i.saturating_add(by)) == Some(&true);
            assert_same(&(&x << by), |i| up(&a, i));
            assert_same(&(&x >> by), |i| down(&a, i));
            let mut sets = [x.clone(), x.clone(), x.clone(), x];
            sets[0].or_shl(by);
            sets[1].or_shr(by);
            sets[2].or_shl_from(&y, by);
            sets[3].or_shr_from(&y, by);
            assert_same(&sets[0], |i| a[i] || up(&a, i));
            assert_same(&sets[1], |i| a[i] || down(&a, i));
            assert_same(&sets[2], |i| a[i] || up(&b, i));
            assert_same(&sets[3], |i| a[i] || down(&b, i));
        }
    }
}

/// Long runs of ones and zeros make carries that cross many words and whole strips.
fn sweeps_agree_with_long_addition() {
    let mut random = random(4);
    for capacity in boundaries(63, 1100).chain(boundaries(64, 1100)).chain([9000, 20_000]) {
        let (mut sum, mut digits) = sample(capacity, &mut random);
        let (mut masks, mut models): (Vec<_>, Vec<_>) =
            (0..5).map(|_| sample(capacity, &mut random)).unzip();
        masks.push(Bitset::full(capacity));
        models.push(vec![true; capacity]);
        let order: Vec<usize> = (0..20).map(|_| random(6)).collect();
        for &index in &order {
            let mut carry = false;
            for (digit, &other) in digits.iter_mut().zip(&models[index]) {
                (*digit, carry) =
                    (*digit ^ other ^ carry, *digit & other | carry & (*digit | other));
            }
        }
        sum.sweep(&masks, order, |word, mask, carry| {
            let total = word + mask + carry;
            (total & u64::MAX >> 1, total >> 63)
        });
        assert_same(&sum, |i| digits[i]);
    }
}

/// `tests/avx2.rs` runs this on the vector path.
pub fn everything_agrees_with_a_vector_of_booleans() {
    members_and_ranges_agree();
    large_sets_list_their_members();
    operators_agree();
    shifts_agree();
    sweeps_agree_with_long_addition();
}

#[test]
fn the_portable_path_agrees_with_a_vector_of_booleans() {
    PORTABLE_ONLY.set(true);
    everything_agrees_with_a_vector_of_booleans();
}

#[test]
fn emptying_a_set_from_either_end_reads_no_emptied_word_again() {
    let mut set = Bitset::new(10_000);
    set.extend((0..10_000).step_by(500));
    while let (Some(low), Some(high)) = (set.iter().next(), set.previous_from(10_000)) {
        assert!(low < set.floor.get() + 64 && set.reach.get() <= high + 64);
        assert_eq!(set.pop_lowest(), Some(low));
        set.remove(high);
    }
    set.insert(3);
    assert_eq!([set.pop_lowest(), set.pop_lowest()], [Some(3), None]);
}

#[test]
fn ranges_take_every_form() {
    let set = Bitset::full(100);
    let lens = [set.len_in(..), set.len_in(10..), set.len_in(..=10), set.len_in(..=usize::MAX)];
    assert_eq!(lens, [100, 90, 11, 100]);
    assert_eq!(set.len_in((Excluded(10), Unbounded)), 89);
    assert_eq!(format!("{:?}", set >> 98), "{0, 1}");
}

#[test]
fn misuse_is_named() {
    let message = |misuse: fn(Bitset)| -> String {
        *catch_unwind(|| misuse(Bitset::new(100))).unwrap_err().downcast().unwrap()
    };
    let outside = "100 is outside a Bitset of 100 bits";
    assert_eq!(message(|mut set| set.insert(100)), outside);
    assert_eq!(message(|mut set| set.toggle(100)), outside);
    assert_eq!(message(|mut set| set.insert_range(5..=100)), outside);
    assert_eq!(message(|mut set| set.toggle_range(..101)), outside);
    let unequal = "cannot combine a Bitset of 100 bits with one of 99";
    assert_eq!(message(|set| _ = set | &Bitset::new(99)), unequal);
    assert_eq!(message(|set| _ = set.intersection_len(&Bitset::new(99))), unequal);
    assert_eq!(message(|mut set| set.or_shl_from(&Bitset::new(99), 1)), unequal);
    assert_eq!(message(|mut set| set.sweep(&[Bitset::new(99)], [], |_, _, _| (0, 0))), unequal);
}

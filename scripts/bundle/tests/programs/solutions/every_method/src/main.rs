//! Every method of `Itertools`, its macros and its free functions.
#![allow(deprecated, unstable_name_collisions)]

use itertools::{chain, iproduct, izip, Either, EitherOrBoth, FoldWhile, Itertools};

const DATA: [i32; 8] = [3, 1, 4, 1, 5, 9, 2, 2];

fn n() -> std::vec::IntoIter<i32> {
    DATA.to_vec().into_iter()
}

fn results() -> std::vec::IntoIter<Result<i32, char>> {
    vec![Ok(1), Ok(2), Err('e'), Ok(4)].into_iter()
}

/// Prints an iterator through `dyn`, which keeps the program quick to compile.
fn list<T: std::fmt::Debug>(items: &mut dyn Iterator<Item = T>) {
    print!("{:?}:", items.size_hint());
    for item in items {
        print!(" {item:?}");
    }
    println!();
}

macro_rules! lists {
    ($($iterator:expr;)*) => { $(list(&mut $iterator);)* };
}

macro_rules! values {
    ($($value:expr;)*) => { $(println!("{:?}", $value);)* };
}

fn adaptors() {
    lists! {
        n().interleave(0..2);
        n().interleave_shortest(0..2);
        n().intersperse(0);
        n().intersperse_with(|| 7);
        n().get(2..5);
        n().zip_longest(0..2).map(EitherOrBoth::left_and_right);
        n().zip_eq(0..8);
        n().batching(|rest| Some(rest.next()? + rest.next()?));
        n().chunk_by(|x| x % 2).into_iter().map(|(key, group)| (key, group.count()));
        n().group_by(|x| x % 3).into_iter().map(|(key, _)| key);
        n().chunks(3).into_iter().map(|chunk| chunk.sum::<i32>());
        n().tuple_windows::<(_, _, _)>();
        n().circular_tuple_windows::<(_, _)>();
        n().tuples::<(_, _, _)>();
        n().tee().1;
        n().map_into::<i64>();
        results().map_ok(|x| x * 2);
        results().filter_ok(|x| *x > 1);
        results().filter_map_ok(|x| x.checked_sub(1));
        results().map_ok(|x| 0..x).flatten_ok();
        n().merge(2..5);
        n().merge_by(2..5, |a, b| a > b);
        n().merge_join_by(2..5, |a, b| a.cmp(b));
        [0..3, 1..4].into_iter().kmerge();
        [0..3, 1..4].into_iter().kmerge_by(|a, b| a > b);
        n().cartesian_product(0..2);
        [0..2, 1..3].into_iter().multi_cartesian_product();
        n().coalesce(|a, b| if a > b { Ok(a + b) } else { Err((a, b)) });
        n().dedup();
        n().dedup_by(|a, b| a % 2 == b % 2);
        n().dedup_with_count();
        n().dedup_by_with_count(|a, b| a % 2 == b % 2);
        n().duplicates();
        n().duplicates_by(|x| x % 3);
        n().unique();
        n().unique_by(|x| x % 3);
        n().peekable().peeking_take_while(|x| *x < 5);
        n().take_while_ref(|x| *x < 5);
        n().take_while_inclusive(|x| *x < 5);
        n().map(|x| (x < 9).then_some(x)).while_some();
        n().tuple_combinations::<(_, _)>();
        n().array_combinations::<2>();
        n().combinations(7);
        (0..3).combinations_with_replacement(2);
        (0..3).permutations(2);
        (0..3).powerset();
        n().pad_using(10, |at| at as i32);
        n().with_position();
        n().positions(|x| x == 1);
        n().update(|x| *x += 1);
        n().dropping(5);
        n().dropping_back(5);
        n().tail(3);
        n().multipeek();
        iproduct!(0..2, 0..2, 0..2);
        izip!(n(), 0..3, "abc".chars());
        chain!(n(), 0..2, [7]);
        itertools::repeat_n('x', 3);
        itertools::iterate(1, |x| x * 3).take(4);
        itertools::multizip((n(), 0..2));
    }
}

fn orders() {
    lists! {
        n().sorted_unstable();
        n().sorted_unstable_by(|a, b| b.cmp(a));
        n().sorted_unstable_by_key(|x| -x);
        n().sorted();
        n().sorted_by(|a, b| b.cmp(a));
        n().sorted_by_key(|x| x % 3);
        n().sorted_by_cached_key(|x| x % 3);
        n().k_smallest(3);
        n().k_smallest_by(3, |a, b| b.cmp(a));
        n().k_smallest_by_key(3, |x| -x);
        n().k_smallest_relaxed(3);
        n().k_smallest_relaxed_by(3, |a, b| b.cmp(a));
        n().k_smallest_relaxed_by_key(3, |x| -x);
        n().k_largest(3);
        n().k_largest_by(3, |a, b| b.cmp(a));
        n().k_largest_by_key(3, |x| -x);
        n().k_largest_relaxed(3);
        n().k_largest_relaxed_by(3, |a, b| b.cmp(a));
        n().k_largest_relaxed_by_key(3, |x| -x);
    }
    values! {
        (n().min_set(), n().min_set_by(|a, b| b.cmp(a)), n().min_set_by_key(|x| x % 2));
        (n().max_set(), n().max_set_by(|a, b| b.cmp(a)), n().max_set_by_key(|x| x % 2));
        (n().minmax(), n().minmax_by_key(|x| x % 3), n().minmax_by(|a, b| b.cmp(a)));
        (n().position_max(), n().position_max_by_key(|x| x % 3), n().position_max_by(|a, b| b.cmp(a)));
        (n().position_min(), n().position_min_by_key(|x| x % 3), n().position_min_by(|a, b| b.cmp(a)));
        (n().position_minmax(), n().position_minmax_by_key(|x| x % 3));
        n().position_minmax_by(|a, b| b.cmp(a));
    }
}

fn consumers() {
    let mut slots = [0; 3];
    values! {
        results().process_results(|ok| ok.sum::<i32>());
        (n().next_array::<2>(), n().collect_array::<8>());
        (n().next_tuple::<(_, _)>(), n().collect_tuple::<(_, _)>());
        (n().find_position(|x| *x > 3), n().find_or_last(|x| *x > 9), n().find_or_first(|x| *x > 9));
        (n().contains(&9), n().all_equal(), n().all_equal_value(), n().all_unique());
        n().map(|x| vec![x; 2]).concat();
        n().collect_vec();
        results().try_collect::<_, Vec<_>, _>();
        (slots.iter_mut().set_from(n()), slots);
        n().join("-");
        format!("{:02} {}", n().format(","), n().format_with(";", |x, put| put(&(x * 2))));
        (results().fold_ok(0, |a, b| a + b), n().map(Some).fold_options(0, |a, b| a + b));
        (n().fold1(|a, b| a - b), n().tree_reduce(|a, b| a - b), n().tree_fold1(|a, b| a * b));
        n().fold_while(0, |a, b| if a > 7 { FoldWhile::Done(a) } else { FoldWhile::Continue(a + b) });
        (n().sum1::<i32>(), n().product1::<i32>());
        n().partition_map::<Vec<_>, Vec<_>, _, _, _>(|x| if x > 3 { Either::Left(x) } else { Either::Right(x) });
        results().partition_result::<Vec<_>, Vec<_>, _, _>();
        n().map(|x| (x % 2, x)).into_group_map()[&1];
        n().into_group_map_by(|x| x % 2)[&0];
        n().map(|x| (x % 2, x)).into_grouping_map().sum()[&1];
        n().into_grouping_map_by(|x| x % 2).minmax()[&0];
        (n().exactly_one().is_err(), n().take(1).at_most_one().ok());
        (n().counts()[&1], n().counts_by(|x| x % 2)[&1]);
        n().map(|x| (x, -x)).multiunzip::<(Vec<_>, Vec<_>)>();
        n().try_len();
        // Without their overrides these would not end.
        (0..40).combinations(20).count();
        (0..18).permutations(18).count();
        (0..60).powerset().count();
    }
}

fn main() {
    adaptors();
    orders();
    consumers();
}

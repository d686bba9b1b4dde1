//! The tests that need AVX2. On a processor without it they show as ignored.
//!
//! `#[test]` cannot decide that at run time. So each is a plain `pub fn` in its module's
//! `tests.rs`, and is listed here. This program compiles the library's source to reach them.

use libtest_mimic::{Arguments, Completion, Trial};

#[cfg(target_arch = "x86_64")]
#[path = "../src"]
#[allow(unused, reason = "only the tests are called")]
mod source {
    pub mod bitboard;
    pub mod bitset;
    pub mod cpu;
    pub mod exact_cover;
    mod fail;
    pub mod input;
    pub mod queens;
    pub mod random;
    pub mod stdin;
    pub mod stdout;
    pub mod sudoku;

    pub use fail::fail;
}
#[cfg(target_arch = "x86_64")]
use source::*;

macro_rules! trials {
    ($($name:ident: $test:expr,)*) => {
        vec![$(
            Trial::ignorable_test(stringify!($name), || {
                #[cfg(target_arch = "x86_64")]
                if is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("bmi2")
                    && is_x86_feature_detected!("popcnt")
                {
                    $test;
                    return Ok(Completion::Completed);
                }
                Ok(Completion::ignored_with("this processor has no AVX2"))
            })
            .with_ignored_flag(stringify!($name).starts_with("slow_"))
        ),*]
    };
}

fn main() {
    let trials = trials![
        bitset: bitset::tests::everything_agrees_with_a_vector_of_booleans(),
        exact_cover: exact_cover::tests::the_vector_search_finds_the_same_in_the_same_order(),
        input: input::tests::the_vector_parser_is_right_or_declines(),
        queens: queens::tests::the_vector_and_the_portable_lanes_agree_on_each_split(),
        sudoku: sudoku::tests::the_vector_and_the_portable_search_agree(150),
        slow_sudoku: sudoku::tests::the_vector_and_the_portable_search_agree(4000),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

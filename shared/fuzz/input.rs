//! Holds the reader to the tests' naive model on any text, any reads and any sizes of piece.

#![no_main]

#[path = "../tests/io/model.rs"]
mod model;
#[path = "../tests/io/subject.rs"]
mod subject;

use model::{check, Step, STEPS, WARM_UP};
use std::iter::repeat_n;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[warm, size, ref steps @ ..], text)) = data.split_first_chunk::<8>() else { return };
    // Half of the runs reach the text on the vector path.
    let lead = if warm % 2 == 1 { WARM_UP + usize::from(warm) / 8 } else { 0 };
    let text = [&b"1 ".repeat(lead), text].concat();
    if matches!(text[..], [0xFE | 0xFF, ..]) {
        return; // UTF-16 is refused whole, which the model does not know.
    }
    let steps = steps.iter().map(|&step| STEPS[usize::from(step) % STEPS.len()]).cycle();
    let first = if lead > 0 { 2 * lead + usize::from(size) } else { 0 };
    let sizes = [first, usize::from(size) + 1, 1 << (warm % 11)];
    check(&text, &sizes, repeat_n(Step::U8, lead).chain(steps.take(200)));
});

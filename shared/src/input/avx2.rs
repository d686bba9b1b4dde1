//! Parsing a run of integers with AVX2, in two passes that have no branch for each number.
//!
//! The first pass checks the text 64 bytes at a time and lists where each number ends, the way
//! simdjson indexes a document. The second converts four numbers at once, backwards from their ends.
//!
//! # Safety
//!
//! [`parse`] is the only way in. It checks for the processor's features, and reserves room for
//! every store. Each unsafe function states what else it needs.

use std::arch::x86_64::*;

/// No block is begun once this many numbers are found, so a batch stays in the first-level cache.
const BATCH: usize = 512;
/// The last block adds at most 32 numbers, and stores run at most 8 past the last of them.
const ROOM: usize = BATCH + 32 + 8;
/// How far back from a number's end the second pass may look.
const REACH: usize = 24;

/// Replaces `values` and `ends` with the integers from `text[start]`, which is whitespace, onwards.
/// Ends count from `start`. It stops when the batch is full or the text nearly over, and returns
/// true, or some way before a word that is not plainly an `i64`, and returns false.
pub fn parse(text: &[u8], start: usize, ends: &mut Vec<u32>, values: &mut Vec<i64>) -> bool {
    if start < REACH || start + 64 > text.len() {
        return true;
    }
    if !(is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt"))
    {
        return false;
    }
    ends.resize(ROOM, 0);
    values.clear();
    values.reserve(ROOM);
    let text = &text[..text.len().min(start + (1 << 16))];
    // SAFETY: the features and the room were seen to above. Every end lies in `text[start..]`, so
    // `REACH` bytes stand before it. `convert` initialises as many values as it reports.
    unsafe {
        let (found, clean) = find_ends(&text[start..], ends.as_mut_ptr());
        ends[found..found + 4].fill(0);
        let ends = &ends[..found.next_multiple_of(4)];
        let stored = convert(text.as_ptr().add(start), ends, values.as_mut_ptr());
        values.set_len(stored.min(found));
        clean && values.len() == found
    }
}

/// Stores where each number ends. Returns how many there are, and whether it met nothing else.
///
/// Each block becomes three masks with a bit for each byte. Shifting a mask by one asks about the
/// byte before, so the whole grammar is a line of logic:
///
/// ```text
/// text    12 -345 6
/// digit   11..111.1
/// space   ..1....1.
/// minus   ...1.....     must follow a space, and a digit must follow it
/// end     ..1....1.     a space that follows a digit
/// ```
///
/// Needs room for `ROOM` ends.
#[target_feature(enable = "avx2,bmi1,popcnt")]
unsafe fn find_ends(text: &[u8], ends: *mut u32) -> (usize, bool) {
    unsafe {
        // A whitespace byte is the one that its low four bits look up here.
        let spaces = _mm256_broadcastsi128_si256(_mm_set_epi64x(0x0D0C_0B0A_0900, 0x20));
        let (mut found, mut last_space, mut last_minus) = (0, 1, 0);
        for (index, block) in text.chunks_exact(64).enumerate() {
            let [mut digit, mut space, mut minus] = [0; 3];
            for half in [0, 32] {
                let bytes = _mm256_loadu_si256(block.as_ptr().add(half).cast());
                let bits = |mask: __m256i| (_mm256_movemask_epi8(mask) as u32 as u64) << half;
                // Adding 70 makes the ten digits the largest signed bytes.
                let shifted = _mm256_add_epi8(bytes, _mm256_set1_epi8(70));
                digit |= bits(_mm256_cmpgt_epi8(shifted, _mm256_set1_epi8(117)));
                space |= bits(_mm256_cmpeq_epi8(bytes, _mm256_shuffle_epi8(spaces, bytes)));
                minus |= bits(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(b'-' as i8)));
            }
            let (after_space, after_minus) = (space << 1 | last_space, minus << 1 | last_minus);
            if digit | (space & !after_minus) | (minus & after_space) != u64::MAX {
                return (found, false);
            }
            (last_space, last_minus) = (space >> 63, minus >> 63);
            let mut bits = space & !after_space;
            let mut next = found;
            found += bits.count_ones() as usize;
            // Storing a few too many is cheaper than a loop whose length cannot be predicted.
            loop {
                for _ in 0..4 {
                    *ends.add(next) = 64 * index as u32 + bits.trailing_zeros();
                    bits &= bits.wrapping_sub(1);
                    next += 1;
                }
                if bits == 0 {
                    break;
                }
            }
            if found >= BATCH {
                break;
            }
        }
        (found, true)
    }
}

/// Stores the value of each number up to the first group of four that holds one too large for
/// `i64`, and returns how many it stored.
///
/// A 64-bit lane takes eight bytes of a number, last digit lowest. Subtracting 1 from the mask of
/// the bytes that are no digits sets every byte below the first of them, and so selects the number:
///
/// ```text
/// bytes     5  4  3  -  _  2  1  _      "12 -345", backwards
/// others   00 00 00 FF FF 00 00 FF
/// minus 1  FF FF FF FE FF 00 00 FF      the FE also tells which byte may be the sign
/// ```
///
/// Needs ends in fours, each with `REACH` readable bytes before it, and room for as many values.
#[target_feature(enable = "avx2")]
unsafe fn convert(text: *const u8, ends: &[u32], values: *mut i64) -> usize {
    unsafe {
        let (zero, digit_zero) = (_mm256_setzero_si256(), _mm256_set1_epi8(b'0' as i8));
        let times =
            |lanes: __m256i, factor: i64| _mm256_mul_epu32(lanes, _mm256_set1_epi64x(factor));
        for (index, group) in ends.chunks_exact(4).enumerate() {
            let mut signs = zero;
            // `open` is -1 in the lanes whose number goes on, and so does the subtracting.
            let mut eight_digits = |back: usize, open: __m256i| {
                let word = |lane: usize| {
                    text.add(group[lane] as usize).sub(back).cast::<i64>().read_unaligned()
                };
                let bytes = _mm256_setr_epi64x(word(0), word(1), word(2), word(3));
                let reverse = _mm_set_epi64x(0x0809_0A0B_0C0D_0E0F, 0x0001_0203_0405_0607);
                let bytes = _mm256_shuffle_epi8(bytes, _mm256_broadcastsi128_si256(reverse));
                let others = _mm256_cmpgt_epi8(digit_zero, bytes);
                let keep = _mm256_add_epi64(others, open);
                let minus = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(b'-' as i8));
                signs = _mm256_or_si256(signs, _mm256_andnot_si256(keep, minus));
                let digits = _mm256_sub_epi8(bytes, digit_zero);
                let digits = _mm256_and_si256(digits, _mm256_andnot_si256(others, keep));
                let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
                let fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1));
                let low = _mm256_blend_epi32::<0xAA>(fours, zero);
                let value = _mm256_add_epi64(low, times(_mm256_srli_epi64::<32>(fours), 10000));
                (value, _mm256_and_si256(open, _mm256_cmpeq_epi64(others, zero)))
            };
            let (mut value, open) = eight_digits(8, _mm256_set1_epi8(-1));
            if _mm256_movemask_epi8(open) != 0 {
                let (middle, open) = eight_digits(16, open);
                value = _mm256_add_epi64(value, times(middle, 100_000_000));
                if _mm256_movemask_epi8(open) != 0 {
                    let (top, open) = eight_digits(24, open);
                    // 10^16 in two steps, since the factors have 32 bits.
                    value = _mm256_add_epi64(value, times(times(top, 4_000_000), 2_500_000_000));
                    let large = _mm256_cmpgt_epi64(top, _mm256_set1_epi64x(922));
                    let unfit = _mm256_or_si256(_mm256_or_si256(large, open), value);
                    if _mm256_movemask_pd(_mm256_castsi256_pd(unfit)) != 0 {
                        return 4 * index;
                    }
                }
            }
            let negative = _mm256_cmpgt_epi64(signs, zero);
            let value = _mm256_sub_epi64(_mm256_xor_si256(value, negative), negative);
            _mm256_storeu_si256(values.add(4 * index).cast(), value);
        }
        ends.len()
    }
}

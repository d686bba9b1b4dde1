//! Parsing one integer on any processor, eight digits at a time.

use super::is_space;

const EACH_BYTE: u64 = u64::MAX / 255;
const POWERS: [u64; 9] = [1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000];

/// The first word of `text` and where it ends, if it is plainly an `i64`. Anything else is
/// declined, as is a word that ends within eight bytes of the end of `text`.
#[inline]
pub fn parse(text: &[u8]) -> Option<(i64, usize)> {
    let start = text.iter().position(|&byte| !is_space(byte))?;
    let negative = text[start] == b'-';
    let first = start + usize::from(negative);
    let (mut end, mut value) = (first, 0u64);
    loop {
        let word = u64::from_le_bytes(*text[end..].first_chunk()?) ^ (EACH_BYTE * 0x30);
        // Only a byte above 9 reaches 128 when 118 is added.
        let others = (word.wrapping_add(EACH_BYTE * 118) | word) & (EACH_BYTE * 128);
        let count = others.trailing_zeros() as usize / 8;
        let digits = word.checked_shl(64 - 8 * count as u32).unwrap_or(0);
        value = value.wrapping_mul(POWERS[count]).wrapping_add(eight_digits(digits));
        if count < 8 {
            end += count;
            break;
        }
        end += 8;
    }
    let value = i64::try_from(value).ok()?;
    let plain = (1..20).contains(&(end - first)) && is_space(text[end]);
    plain.then_some((if negative { -value } else { value }, end))
}

/// Joins neighbouring digits into pairs, the pairs into fours and the fours into one number. The
/// lowest byte holds the first digit, and each product adds a multiple of a part to the next part.
#[inline]
fn eight_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(10000 << 32 | 1) >> 32
}

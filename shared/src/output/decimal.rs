//! Integers as text, eight digits to a store and with no loop over the digits.

/// A sign, twenty digits, and what the last store may write beyond them.
pub const ROOM: usize = 32;
const EIGHT: u64 = 100_000_000;
const ZEROS: u64 = 0x3030_3030_3030_3030;

/// The four digits of each number below 10,000, one in a byte and the first lowest.
static FOURS: [u32; 10000] = {
    let mut table = [0; 10000];
    let mut number = 1;
    while number < 10000 {
        table[number] = table[number / 10] >> 8 | (number as u32 % 10) << 24;
        number += 1;
    }
    table
};

/// Writes a number at the start of `room`, which has `ROOM` bytes, and returns its length.
#[inline(always)]
pub fn write(room: &mut [u8], negative: bool, size: u64) -> usize {
    room[0] = b'-';
    let start = usize::from(negative);
    if size < EIGHT {
        head(room, start, size)
    } else if size < EIGHT * EIGHT {
        let next = head(room, start, size / EIGHT);
        store(room, next, digits(size % EIGHT))
    } else {
        let next = head(room, start, size / (EIGHT * EIGHT));
        let next = store(room, next, digits(size / EIGHT % EIGHT));
        store(room, next, digits(size % EIGHT))
    }
}

/// Writes the first digits. Its leading zeros are the low bytes that are zero; the last digit stays.
#[inline(always)]
fn head(room: &mut [u8], at: usize, number: u64) -> usize {
    let digits = digits(number);
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    store(room, at, digits >> (8 * zeros)) - zeros
}

#[inline(always)]
fn store(room: &mut [u8], at: usize, digits: u64) -> usize {
    room[at..at + 8].copy_from_slice(&(digits | ZEROS).to_le_bytes());
    at + 8
}

/// The eight digits of a number below 10^8.
#[inline(always)]
fn digits(number: u64) -> u64 {
    let (high, low) = (number as u32 / 10000, number as u32 % 10000);
    u64::from(FOURS[high as usize]) | u64::from(FOURS[low as usize]) << 32
}

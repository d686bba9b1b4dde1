//! Integers as text, four digits to a look-up and with no loop over the digits.

pub const ROOM: usize = 32;
const FOUR: u32 = 10_000;
const EIGHT: u64 = 100_000_000;

/// For each number below 10,000: its four digits, and how many of them are leading zeros. One more
/// group ends the digits, so that four bytes can be copied from inside any other.
static TABLE: ([[u8; 4]; 10001], [u8; 10000]) = {
    let (mut digits, mut zeros, mut n) = ([*b"0000"; 10001], [3; 10000], 1);
    while n < 10000 {
        let [_, a, b, c] = digits[n / 10];
        digits[n] = [a, b, c, b'0' + (n % 10) as u8];
        zeros[n] = zeros[n / 10] - (n > 9) as u8;
        n += 1;
    }
    (digits, zeros)
};

/// Writes a number and the first byte of `end`, and gives their length. An unsigned type has no
/// `negative`. The first group loses its leading zeros by being copied from further into the table.
///
/// # Safety
/// `room` has `ROOM` bytes. That holds a sign, five groups and the end, which leave no gap.
#[inline(always)]
pub unsafe fn write(room: *mut u8, negative: Option<bool>, size: u64, end: &[u8]) -> usize {
    unsafe {
        if negative.is_some() {
            *room = b'-';
        }
        let group = |at: usize, n: u32, zeros: usize| {
            let digits = &TABLE.0.as_flattened()[4 * n as usize + (zeros & 3)..][..4];
            room.add(at).copy_from_nonoverlapping(digits.as_ptr(), 4);
            at + 4 - zeros
        };
        let head =
            |n: u32| group(usize::from(negative == Some(true)), n, TABLE.1[n as usize].into());
        let long_head = |n: u32| group(head(n / FOUR), n % FOUR, 0);
        let eight = |at: usize, n: u32| group(group(at, n / FOUR, 0), n % FOUR, 0);
        let split = |n: u64| (n / EIGHT, (n % EIGHT) as u32);
        let len = match size {
            0..10_000 => head(size as u32),
            10_000..EIGHT => long_head(size as u32),
            _ => {
                let (high, low) = split(size);
                let at = match high {
                    0..10_000 => head(high as u32),
                    10_000..EIGHT => long_head(high as u32),
                    _ => eight(head(split(high).0 as u32), split(high).1),
                };
                eight(at, low)
            }
        };
        let Some(&byte) = end.first() else { return len };
        *room.add(len) = byte;
        len + 1
    }
}

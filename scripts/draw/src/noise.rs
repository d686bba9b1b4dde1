//! Randomness as a function of a key, so that it is the same on every machine and needs no memory.

#[derive(Clone, Copy)]
pub struct Noise(pub u64);

impl Noise {
    /// SplitMix64's step (Steele, Lea and Flood).
    pub fn and(self, part: u64) -> Self {
        let sum = self.0.wrapping_add(part.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mixed = (sum ^ (sum >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(mixed ^ (mixed >> 31))
    }

    /// `count` is at most 2^64.
    pub fn below(self, count: i128) -> i128 {
        ((u128::from(self.0) * count as u128) >> 64) as i128
    }

    pub fn pick<T>(self, items: &[T]) -> &T {
        &items[self.below(items.len() as i128) as usize]
    }

    /// Where `index` goes in one random order of `0..count`.
    pub fn shuffle(self, index: i128, count: i128) -> i128 {
        let count = count.clamp(1, u64::MAX.into()) as u64;
        let bits = 64 - (count - 1).max(1).leading_zeros();
        let mut at = index as u64 % count;
        // Each round permutes the numbers of that many bits, so the walk comes back below `count`.
        loop {
            for key in [self.0, self.0 >> 17, self.0 >> 34] {
                at = at.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(key)
                    & u64::MAX >> (64 - bits);
                at ^= at >> bits.div_ceil(2);
            }
            if at < count {
                return at.into();
            }
        }
    }
}

//! Seeded choices. It is no library's, because hidden cases must not change when a dependency does.

pub struct Rng(u64);

impl Rng {
    /// The choices of one `step` depend on no other step's.
    pub fn at(seed: u64, step: u64) -> Self {
        Self(mix(seed, step))
    }

    /// The same, with a name for the seed.
    pub(crate) fn named(name: &str, step: u64) -> Self {
        Self::at(name.bytes().fold(0, |hash, byte| mix(hash, byte.into())), step)
    }

    pub(crate) fn below(&mut self, count: u64) -> u64 {
        self.0 = mix(self.0, 0);
        self.0 % count
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u64) as usize]
    }

    /// It fits the `int` of any language.
    pub(crate) fn seed(&mut self) -> u32 {
        self.below(1 << 31) as u32
    }
}

/// SplitMix64's output number `step` from the state `seed`.
fn mix(seed: u64, step: u64) -> u64 {
    let state = seed.wrapping_add(step.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let mixed = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

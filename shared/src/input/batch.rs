//! Integers parsed ahead of their use.
//!
//! Code that needs AVX2 cannot be inlined into a solution built without it, and a call for each
//! number would cost more than it saves. So hundreds are parsed in one call, and reading one is
//! then a load and a range check. Only bytes that have already arrived are looked at.

/// Integers read singly before the first batch. Asking the processor for its features traps in a
/// virtual machine, which would cost a small input more than all of its parsing.
const FIRST_DELAY: usize = 4096;
/// Integers in a row that earn a batch after anything else, which wastes what was parsed ahead.
const DELAY: usize = 128;

pub struct Batch {
    values: Vec<i64>,
    /// Where each value ends, counted from the first unread byte of the buffer.
    ends: Vec<u32>,
    taken: usize,
    delay: usize,
}

impl Batch {
    pub fn new() -> Self {
        Self { values: Vec::new(), ends: Vec::new(), taken: 0, delay: FIRST_DELAY }
    }

    #[inline]
    pub fn peek(&self) -> Option<i64> {
        self.values.get(self.taken).copied()
    }

    /// The next value, if there is one and it fits in `T`.
    #[inline]
    pub fn take<T: TryFrom<i64>>(&mut self) -> Option<T> {
        let value = T::try_from(self.peek()?).ok()?;
        self.taken += 1;
        Some(value)
    }

    /// Empties the batch, and returns how many bytes the values taken from it covered.
    #[inline]
    pub fn close(&mut self) -> usize {
        self.values.clear();
        std::mem::take(&mut self.taken).checked_sub(1).map_or(0, |last| self.ends[last] as usize)
    }

    #[inline]
    pub fn postpone(&mut self) {
        self.delay = self.delay.max(DELAY);
    }

    /// Called after each integer that was read singly. It ended at `text[start]`.
    #[inline]
    pub fn offer(&mut self, (text, start): (&[u8], usize)) {
        if self.delay > 0 {
            self.delay -= 1;
        } else if !self.fill(text, start) {
            self.postpone();
        }
    }

    #[cfg(target_arch = "x86_64")]
    fn fill(&mut self, text: &[u8], start: usize) -> bool {
        super::avx2::parse(text, start, &mut self.ends, &mut self.values)
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn fill(&mut self, _: &[u8], _: usize) -> bool {
        false
    }
}

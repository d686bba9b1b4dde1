//! Tells arguments apart, by their `Hash` or else by their `Debug`.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

use super::values::{Scalar, View};

/// Formatting a byte takes about as long as hashing this many words.
const WORK_OF_A_LETTER: u64 = 4;
const MOST_WORK_ON_A_TEXT: u64 = 1 << 20;

/// The address and the size of what a reference leads to.
pub type Place = (usize, usize);

#[inline(always)]
pub fn place<T: ?Sized>(value: &T) -> Option<Place> {
    Some(((value as *const T).cast::<u8>() as usize, size_of_val(value)))
}

pub trait Hashed {
    fn feed(&self, digest: &mut Digest);
}

impl<T: Hash> Hashed for T {
    fn feed(&self, digest: &mut Digest) {
        self.hash(digest);
    }
}

pub struct Key<'a> {
    scalar: Scalar,
    hashed: Option<&'a dyn Hashed>,
    pub place: Option<Place>,
}

impl<'a> Key<'a> {
    /// A number is taken by value, so that it can stay in a register.
    #[inline(always)]
    pub fn new(scalar: Scalar, hashed: Option<&'a dyn Hashed>, place: Option<Place>) -> Self {
        Self { scalar, hashed: hashed.filter(|_| scalar == Scalar::None), place }
    }

    /// Returns whether the argument could be read.
    pub fn feed(&self, view: View<'_>, digest: &mut Digest) -> bool {
        match self.hashed {
            Some(value) => value.feed(digest),
            None if self.scalar == Scalar::None => return digest.show(view),
            None => self.scalar.hash(digest),
        }
        true
    }
}

#[derive(Default)]
pub struct Digest {
    state: u64,
    pub work: u64,
    /// A `HashSet` or a `HashMap` was shown, and equal ones may look different.
    pub is_unordered: bool,
}

impl Digest {
    /// Returns whether all of the value could be shown.
    pub fn show(&mut self, view: View<'_>) -> bool {
        match view {
            View::Scalar(scalar) => scalar.hash(self),
            View::Debug(_) => return view.write(self),
            View::Opaque | View::Lost => return false,
        }
        true
    }
}

impl Hasher for Digest {
    fn finish(&self) -> u64 {
        self.state
    }

    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            self.write_u64(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn write_u64(&mut self, word: u64) {
        let mixed = u128::from(self.state ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        self.state = ((mixed >> 64) as u64 ^ mixed as u64).wrapping_add(self.state.rotate_left(23));
        self.work += 1;
    }
}

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.is_unordered |= text == "{";
        self.work += WORK_OF_A_LETTER * text.len() as u64;
        Hasher::write(self, text.as_bytes());
        if self.work < MOST_WORK_ON_A_TEXT { Ok(()) } else { Err(fmt::Error) }
    }
}

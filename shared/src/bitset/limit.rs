//! A position that no member lies beyond.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A search through a shared reference may tighten it, so that the next search skips the same empty
/// words. The members cannot change meanwhile, so whatever any thread stores is true.
#[derive(Default)]
pub struct Limit(AtomicUsize);

impl Limit {
    #[inline]
    pub fn get(&self) -> usize {
        self.0.load(Relaxed)
    }

    #[inline]
    pub fn set(&self, position: usize) {
        self.0.store(position, Relaxed);
    }

    #[inline]
    pub fn raise(&mut self, position: usize) {
        let old = self.0.get_mut();
        *old = position.max(*old);
    }

    #[inline]
    pub fn lower(&mut self, position: usize) {
        let old = self.0.get_mut();
        *old = position.min(*old);
    }
}

//! Which words of a block are not empty, four at a time.
//!
//! # Safety
//!
//! The processor is asked first, and each load reads one whole group of four words.

use std::arch::x86_64::*;

/// A bit for each word that is not empty, or `None` without AVX2.
#[inline]
pub fn occupied(block: &[u64; 64]) -> Option<u64> {
    // SAFETY: see above.
    crate::cpu::has_avx2().then(|| unsafe { !empty(block) })
}

#[target_feature(enable = "avx2")]
unsafe fn empty(block: &[u64; 64]) -> u64 {
    let mut mask = 0;
    for group in block.rchunks_exact(4) {
        // SAFETY: see above.
        let bits = unsafe {
            let words = _mm256_loadu_si256(group.as_ptr().cast());
            let is_empty = _mm256_cmpeq_epi64(words, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(is_empty))
        };
        mask = mask << 4 | bits as u64;
    }
    mask
}

//! One view of every integer type and range.

use std::ops::{Bound, RangeBounds};

/// An integer type of at most 64 bits.
pub trait Int: Copy {
    #[doc(hidden)]
    const LIMITS: (i128, i128);
    #[doc(hidden)]
    fn widen(self) -> i128;
    #[doc(hidden)]
    fn narrow(value: i128) -> Self;
}

macro_rules! impl_int {
    ($($int:ty)*) => {$(
        impl Int for $int {
            const LIMITS: (i128, i128) = (<$int>::MIN as i128, <$int>::MAX as i128);
            fn widen(self) -> i128 {
                self as i128
            }
            fn narrow(value: i128) -> Self {
                value as Self
            }
        }
    )*};
}
impl_int!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

/// The first and the last value of `range`.
pub(super) fn ends<T: Int>(range: &impl RangeBounds<T>) -> (i128, i128) {
    let end = |bound: Bound<&T>, inward: i128, limit: i128| match bound {
        Bound::Included(value) => value.widen(),
        Bound::Excluded(value) => value.widen() + inward,
        Bound::Unbounded => limit,
    };
    (end(range.start_bound(), 1, T::LIMITS.0), end(range.end_bound(), -1, T::LIMITS.1))
}

//! The types that [`Input::read`] gives.

use super::{is_space, Input, NUMBER_LIMIT, TEXT_LIMIT};
use std::io::Read;
use std::str::from_utf8;

/// A type that [`Input::read`] can give.
pub trait Readable: Sized {
    /// Reads one value.
    fn read_from(input: &mut Input<impl Read>) -> Self;
}

macro_rules! parsed {
    ($limit:ident: $($type:ty)*) => {$(
        impl Readable for $type {
            fn read_from(input: &mut Input<impl Read>) -> Self {
                input.token(stringify!($type), $limit, |token| from_utf8(token).ok()?.parse().ok())
            }
        }
    )*};
}
parsed!(NUMBER_LIMIT: i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);
parsed!(TEXT_LIMIT: String);

/// The next character that is not whitespace, even from inside a word.
impl Readable for char {
    fn read_from(input: &mut Input<impl Read>) -> Self {
        input.buffer.skip(is_space);
        let Some(&byte) = input.buffer.unread().first() else {
            input.stop("a character", "the end of the input")
        };
        input.buffer.start += 1;
        input.mid_line = true;
        byte.into()
    }
}

impl<T: Readable, const N: usize> Readable for [T; N] {
    fn read_from(input: &mut Input<impl Read>) -> Self {
        std::array::from_fn(|_| input.read())
    }
}

macro_rules! tuples {
    ($(($($type:ident)*))*) => {$(
        impl<$($type: Readable),*> Readable for ($($type,)*) {
            fn read_from(input: &mut Input<impl Read>) -> Self {
                ($(input.read::<$type>(),)*)
            }
        }
    )*};
}
tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F));

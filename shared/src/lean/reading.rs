//! What both kinds of `Input` can read, given their ways to read one integer, letter, word and line.

use super::scanner::{NUMBER_LIMIT, TEXT_LIMIT};
use super::Input;
use std::io::Read;

/// The most bytes reserved on the word of a count, which may be wrong, before the values arrive.
const RESERVE_LIMIT: usize = 16 << 20;

impl<R: Read> Input<R> {
    /// The next value: a number, a `char`, a `String`, or a tuple or array of them.
    #[inline]
    pub fn read<T: Readable>(&mut self) -> T {
        T::read_from(self)
    }

    /// The next value, or `None` if only whitespace is left. A bad value is still an error, and so
    /// is a tuple that the end cuts short.
    #[inline]
    pub fn try_read<T: Readable>(&mut self) -> Option<T> {
        (!self.is_end()).then(|| self.read())
    }

    /// The next integer, which must lie in `range`.
    ///
    /// It never starts the AVX2 parser, so a program that reads nothing else is bundled without it.
    #[inline]
    pub fn read_in<T>(&mut self, range: impl std::ops::RangeBounds<T> + std::fmt::Debug) -> T
    where
        T: TryFrom<i64> + std::str::FromStr + PartialOrd,
    {
        self.plain(|value| range.contains(value)).unwrap_or_else(|| self.read_slowly_in(range))
    }

    /// Taking the range by value lets it stay in registers until here.
    #[cold]
    #[inline(never)]
    fn read_slowly_in<T>(&mut self, range: impl std::ops::RangeBounds<T> + std::fmt::Debug) -> T
    where
        T: TryFrom<i64> + std::str::FromStr + PartialOrd,
    {
        self.integer(&format_args!("an integer in {range:?}"), |value| range.contains(value))
    }

    /// The next `count` values.
    pub fn vec<T: Readable>(&mut self, count: usize) -> Vec<T> {
        self.repeat(count, Self::read)
    }

    /// A count, and then that many values.
    pub fn counted_vec<T: Readable>(&mut self) -> Vec<T> {
        let count = self.read();
        self.vec(count)
    }

    /// The next `rows` times `columns` values, row by row.
    pub fn grid<T: Readable>(&mut self, rows: usize, columns: usize) -> Vec<Vec<T>> {
        self.repeat(rows, |input| input.vec(columns))
    }

    /// The next `rows` words, each of exactly `columns` bytes, such as the rows of a maze.
    pub fn byte_grid(&mut self, rows: usize, columns: usize) -> Vec<Vec<u8>> {
        let expected = format!("a row of {columns} bytes");
        self.repeat(rows, |input| {
            input.token(&expected, TEXT_LIMIT, |row| (row.len() == columns).then(|| row.to_vec()))
        })
    }

    /// The bytes of the next word, in whatever encoding.
    pub fn bytes(&mut self) -> Vec<u8> {
        self.token(&"a word", TEXT_LIMIT, |word| Some(word.to_vec()))
    }

    /// The next line, without its ending. After a value, that is the rest of the value's line
    /// without the spaces in front, or the following line if nothing else is on this one.
    ///
    /// ```
    /// let mut input = shared::Input::new("1\n  a b\n2 c d\n".as_bytes());
    /// assert_eq!((input.read(), input.line()), (1, "  a b".to_string()));
    /// assert_eq!((input.read(), input.line()), (2, "c d".to_string()));
    /// ```
    pub fn line(&mut self) -> String {
        self.next_line().map(String::from).unwrap_or_else(|| self.reject(&"a line", 0, TEXT_LIMIT))
    }

    /// The next line as [`line`](Self::line) gives it, but borrowed, or `None` at the end.
    pub fn try_line(&mut self) -> Option<&str> {
        self.next_line()
    }

    /// Every remaining line, blank ones too, as [`line`](Self::line) gives them.
    pub fn lines(&mut self) -> impl Iterator<Item = String> + '_ {
        std::iter::from_fn(|| self.next_line().map(String::from))
    }

    fn repeat<T>(&mut self, count: usize, mut next: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut values = Vec::new();
        while values.len() < count {
            let step = (count - values.len()).min(RESERVE_LIMIT / size_of::<T>().max(1) + 1);
            values.extend((0..step).map(|_| next(self)));
        }
        values
    }
}

/// A type that [`Input::read`] can give.
///
/// Integers may have a sign and leading zeros, and `-0` is zero for unsigned types too. Floats must
/// be finite. A `char` is the next character that is not whitespace, even inside a word.
///
/// ```
/// use shared::{Input, Readable};
///
/// struct Edge(usize, usize);
///
/// impl Readable for Edge {
///     fn read_from(input: &mut Input<impl std::io::Read>) -> Self {
///         Edge(input.read_in(1..) - 1, input.read_in(1..) - 1)
///     }
/// }
///
/// let edges: Vec<Edge> = Input::new("1 2\n2 3\n".as_bytes()).vec(2);
/// assert_eq!((edges[1].0, edges[1].1), (1, 2));
/// ```
pub trait Readable: Sized {
    /// Reads one value.
    fn read_from(input: &mut Input<impl Read>) -> Self;
}

/// An index that the input counts from 1 and the program counts from 0. A 0 is an error.
///
/// ```
/// use shared::{Index1, Input};
///
/// let (Index1(from), Index1(to), cost) = Input::new("1 3 -5".as_bytes()).read();
/// assert_eq!((from, to, cost), (0, 2, -5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Index1(pub usize);

impl Readable for Index1 {
    #[inline]
    fn read_from(input: &mut Input<impl Read>) -> Self {
        Self(input.batched_integer(&"an index from 1", |&index: &usize| index > 0) - 1)
    }
}

/// A word as [`Input::bytes`] gives it, for use in a tuple or a vector.
///
/// ```
/// use shared::{ByteString, Input};
///
/// let (times, ByteString(word)) = Input::new("3 ABC".as_bytes()).read();
/// assert_eq!(word.repeat(times), b"ABCABCABC");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ByteString(pub Vec<u8>);

impl Readable for ByteString {
    fn read_from(input: &mut Input<impl Read>) -> Self {
        Self(input.bytes())
    }
}

macro_rules! readable {
    ($($type:ty)*, |$input:ident| $value:expr) => {$(
        impl Readable for $type {
            fn read_from($input: &mut Input<impl Read>) -> Self {
                $value
            }
        }
    )*};
}
readable!(char, |input| input.letter());
readable!(String, |input| input.word().into());
readable!(f32 f64, |input| input.token(&"a finite number", NUMBER_LIMIT, |word| {
    std::str::from_utf8(word).ok()?.parse().ok().filter(|x: &Self| x.is_finite())
}));

impl<T: Readable, const N: usize> Readable for [T; N] {
    #[inline]
    fn read_from(input: &mut Input<impl Read>) -> Self {
        std::array::from_fn(|_| input.read())
    }
}

macro_rules! tuples {
    ($(($($T:ident)*))*) => {$(
        impl<$($T: Readable),*> Readable for ($($T,)*) {
            #[inline]
            fn read_from(input: &mut Input<impl Read>) -> Self {
                ($($T::read_from(input),)*)
            }
        }
    )*};
}
tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G) (A B C D E F G H));

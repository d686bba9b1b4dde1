//! Looks at a value of any type.
//!
//! `(&Probe(&x)).method()` finds the impl for `Probe` when `x` has the needed traits, and otherwise
//! borrows once more and finds the one for `&Probe`. This is dtolnay's autoref specialisation.

use std::fmt::{self, Debug, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

const LONGEST_TEXT: usize = 320;
/// Enough for a board of 20 by 20.
const LONGEST_GRID: usize = 1_400;

pub struct Probe<'a, T>(pub &'a T);

/// A number, a `bool` or a `char`, which is cheap to keep.
#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Scalar {
    None,
    Signed(i64),
    Unsigned(u64),
    Bool(bool),
    Char(char),
}

impl Scalar {
    /// This has no bounds, so it works in generic code and leaves type inference as it was.
    #[inline(always)]
    pub fn of<T>(value: &T) -> Self {
        let (name, pointer) = (std::any::type_name::<T>(), value as *const T);
        macro_rules! read {
            ($($kind:ident: $($primitive:ident)*;)*) => {$($(
                // SAFETY: every other type's name has a path, so `T` is the type that is read.
                if name == stringify!($primitive) {
                    return Self::$kind(unsafe { *pointer.cast::<$primitive>() } as _);
                } else if name == concat!("&", stringify!($primitive)) {
                    return Self::$kind(unsafe { **pointer.cast::<&$primitive>() } as _);
                }
            )*)*};
        }
        read!(Signed: i8 i16 i32 i64 isize; Unsigned: u8 u16 u32 u64 usize; Bool: bool; Char: char;);
        Self::None
    }

    #[inline(always)]
    fn or_else(self, other: View<'_>) -> View<'_> {
        if self == Self::None { other } else { View::Scalar(self) }
    }
}

impl Debug for Scalar {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => formatter.write_str("_"),
            Self::Signed(value) => value.fmt(formatter),
            Self::Unsigned(value) => value.fmt(formatter),
            Self::Bool(value) => value.fmt(formatter),
            Self::Char(value) => value.fmt(formatter),
        }
    }
}

#[derive(Clone, Copy)]
pub enum View<'a> {
    Debug(&'a dyn Debug),
    Scalar(Scalar),
    /// Its type has no `Debug`.
    Opaque,
    /// It may have changed since the call began, and no copy was made.
    Lost,
}

impl View<'_> {
    /// `None` if it is lost, and empty if it is opaque.
    pub fn text(self) -> Option<String> {
        let text = self.text_within(LONGEST_TEXT)?;
        let is_grid = text.ends_with('…') && ["[[", "[(", "[\""].iter().any(|it| text.contains(it));
        if is_grid { self.text_within(LONGEST_GRID) } else { Some(text) }
    }

    pub fn text_within(self, bytes: usize) -> Option<String> {
        let mut text = Short(String::new(), bytes);
        if !self.write(&mut text) {
            text.0.push('…');
        }
        (!matches!(self, Self::Lost)).then_some(text.0)
    }

    /// Returns whether all of it was written.
    pub fn write(self, target: &mut impl Write) -> bool {
        let written = catch_unwind(AssertUnwindSafe(|| match self {
            Self::Debug(value) => write!(target, "{:?}", value).is_ok(),
            Self::Scalar(value) => write!(target, "{:?}", value).is_ok(),
            Self::Opaque | Self::Lost => true,
        }));
        written.unwrap_or(false)
    }
}

pub fn json_text(text: Option<String>) -> String {
    let Some(text) = text else { return "null".to_owned() };
    let mut json = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' | '\0'..='\x1f' => drop(write!(json, "\\u{:04x}", letter as u32)),
            _ => json.push(letter),
        }
    }
    json + "\""
}

pub fn json_list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<String>>().join(","))
}

/// A text as the model's `Argument`.
pub fn json_argument(text: Option<String>) -> String {
    match text.as_deref() {
        None => "\"Lost\"".to_owned(),
        Some("") => "\"Opaque\"".to_owned(),
        Some(_) => format!("{{\"Text\":{}}}", json_text(text)),
    }
}

/// Refuses more text when it is full, which also ends the `Debug` of a cyclic value.
struct Short(String, usize);

impl Write for Short {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        // A list of flags is far easier to read as 0s and 1s.
        let is_in_list = || self.0.trim_end_matches(['0', '1', ',', ' ']).ends_with('[');
        let text = match text {
            "false" if is_in_list() => "0",
            "true" if is_in_list() => "1",
            _ => text,
        };
        for letter in text.chars() {
            if self.0.len() >= self.1 {
                return Err(fmt::Error);
            }
            self.0.push(letter);
        }
        Ok(())
    }
}

/// Copies of a call's arguments, as the list `(first, (second, ()))`.
pub trait Arguments {
    fn list<'a>(&'a self, views: &mut Vec<View<'a>>);
}

impl Arguments for () {
    fn list<'a>(&'a self, _: &mut Vec<View<'a>>) {}
}

impl<First: Arguments, Rest: Arguments> Arguments for (First, Rest) {
    fn list<'a>(&'a self, views: &mut Vec<View<'a>>) {
        self.0.list(views);
        self.1.list(views);
    }
}

pub struct Copied<T>(T);

/// Where there is a copy, that is shown. The argument itself can then stay in a register.
pub trait Saved {
    #[inline(always)]
    fn or<'a>(&'a self, original: View<'a>) -> View<'a> {
        original
    }
}

impl Saved for Scalar {}

impl<T: Debug> Saved for Copied<T> {
    #[inline(always)]
    fn or<'a>(&'a self, _: View<'a>) -> View<'a> {
        View::Debug(&self.0)
    }
}

impl<T: Debug> Arguments for Copied<T> {
    fn list<'a>(&'a self, views: &mut Vec<View<'a>>) {
        views.push(View::Debug(&self.0));
    }
}

impl Arguments for Scalar {
    fn list<'a>(&'a self, views: &mut Vec<View<'a>>) {
        views.push(self.or_else(View::Lost));
    }
}

/// Whether a returned value is a result, rather than a usual way to say "nothing here".
pub trait Outcome {
    fn is_result(&self) -> bool;
}

macro_rules! outcome {
    ($([$($generic:ident),*] $kind:ty, |$value:ident| $test:expr;)*) => {$(
        impl<$($generic),*> Outcome for $kind {
            #[inline(always)]
            fn is_result(&self) -> bool {
                let $value = self;
                $test
            }
        }
    )*};
    ($($integer:ident)*) => {
        // `!0` is -1 or, without a sign, the largest value.
        outcome!($([] $integer, |n| ![0, !0, $integer::MIN, $integer::MAX].contains(n);)*);
    };
}
outcome!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
outcome! {
    [] bool, |value| *value;
    [] f32, |value| *value != 0.0 && value.is_finite();
    [] f64, |value| *value != 0.0 && value.is_finite();
    [] String, |value| !value.is_empty();
    [T] Vec<T>, |value| !value.is_empty();
    [T] Option<T>, |value| value.is_some();
    [T, E] Result<T, E>, |value| value.is_ok();
    [B, C] std::ops::ControlFlow<B, C>, |value| value.is_break();
}

/// Imported by every traced function.
pub mod probes {
    use std::hash::Hash;

    use super::super::keys::Hashed;
    use super::{Copied, Debug, Outcome, Probe, Scalar, View};

    macro_rules! probe {
        ($method:ident($value:ident), $special:ident if [$($bound:tt)*] -> $kind:ty { $body:expr }
            $general:ident -> $other_kind:ty { $other_body:expr }) => {
            pub trait $special<'a, T> {
                fn $method(&self) -> $kind;
            }
            impl<'a, T: $($bound)*> $special<'a, T> for Probe<'a, T> {
                #[inline(always)]
                fn $method(&self) -> $kind {
                    let $value = self.0;
                    $body
                }
            }
            pub trait $general<'a, T> {
                fn $method(&self) -> $other_kind;
            }
            impl<'a, T> $general<'a, T> for &Probe<'a, T> {
                #[inline(always)]
                fn $method(&self) -> $other_kind {
                    let $value = self.0;
                    $other_body
                }
            }
        };
    }

    probe!(__keep(value), __KeepCopy if [Copy + Debug] -> Copied<T> { Copied(*value) }
        __KeepOther -> Scalar { Scalar::of(value) });
    probe!(__is_result(_value), __KnownOutcome if [Outcome] -> bool { _value.is_result() }
        __OtherOutcome -> bool { true });
    probe!(__hash(_value), __HashKnown if [Hash] -> Option<&'a dyn Hashed> { Some(_value) }
        __HashOther -> Option<&'a dyn Hashed> { None });
    probe!(__view(value), __ViewDebug if [Debug] -> View<'a> { Scalar::of(value).or_else(View::Debug(value)) }
        __ViewOther -> View<'a> { Scalar::of(value).or_else(View::Opaque) });
}

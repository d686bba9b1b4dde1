//! The language that people are answered in.

use std::env;
use std::sync::OnceLock;

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Locale {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "ko")]
    Korean,
}

static CHOSEN: OnceLock<Locale> = OnceLock::new();
static ASSUMED: OnceLock<Locale> = OnceLock::new();

impl Locale {
    /// English until one is assumed or chosen.
    pub fn current() -> Self {
        CHOSEN.get().or(ASSUMED.get()).copied().unwrap_or(Self::English)
    }

    /// The first choice holds for the whole process.
    pub fn choose(self) {
        _ = CHOSEN.set(self);
    }

    /// Holds until one is chosen, so that a fault in the settings has a language too.
    pub fn assume(self) {
        _ = ASSUMED.set(self);
    }

    /// As the `locale` setting spells it.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Korean => "ko",
        }
    }

    pub fn of_system() -> Self {
        let from_shell = ["LC_ALL", "LC_MESSAGES", "LANG"]
            .into_iter()
            .find_map(|variable| env::var(variable).ok().filter(|value| !value.is_empty()));
        let name = from_shell.or_else(sys_locale::get_locale).unwrap_or_default();
        match name.split(['_', '-', '.']).next() {
            Some("ko") => Self::Korean,
            _ => Self::English,
        }
    }
}

/// One of two forms of the same thing, by the current locale.
pub fn localized<T>(english: T, korean: T) -> T {
    match Locale::current() {
        Locale::English => english,
        Locale::Korean => korean,
    }
}

/// `format!` with an English and a Korean text, of which the current locale takes one.
#[macro_export]
macro_rules! tr {
    ($english:literal, $korean:literal $($arguments:tt)*) => {
        match $crate::Locale::current() {
            $crate::Locale::English => format!($english $($arguments)*),
            $crate::Locale::Korean => format!($korean $($arguments)*),
        }
    };
}

/// Declares an enum of notes or errors, each with its English and its Korean text, as [`tr!`] takes
/// them. A variant holds its fields by position, and the texts use their names. A command that a text
/// quotes starts as the user starts this tool.
#[macro_export]
macro_rules! messages {
    ($(#[$about:meta])* $visibility:vis enum $name:ident {$(
        $(#[$note:meta])* $variant:ident $(($($field:ident: $kind:ty),+))?
            => $english:literal, $korean:literal $(, $argument:expr)*;
    )*}) => {
        $(#[$about])*
        $visibility enum $name {
            $($(#[$note])* $variant $(($($kind),+))?,)*
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                let text: String = match self {
                    $(Self::$variant $(($($field),+))? => $crate::tr!($english, $korean $(, $argument)*),)*
                };
                formatter.write_str(&text.replace("`boj ", &format!("`{} ", $crate::tool())))
            }
        }

        impl ::std::error::Error for $name {}
    };
}

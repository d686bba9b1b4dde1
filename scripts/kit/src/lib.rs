//! What the generator, validator and checker of a `judge/` folder are written with.
//!
//! | program | starts with | works on |
//! |---|---|---|
//! | generator | [`Generator`] | [`Random`], [`line()`], [`lines`] |
//! | validator | [`validate`] | a [`Reader`] |
//! | checker | [`check`] | three [`Reader`]s |
//!
//! The tool declares the kit as a module of the program, so it uses std only and no `crate::` path.

mod check;
mod choices;
mod generator;
#[doc(hidden)]
pub mod host;
mod int;
mod random;
mod reader;
#[cfg(feature = "source")]
mod source;
mod structures;
mod text;

pub use self::check::{check, validate};
pub use self::generator::Generator;
pub use self::int::Int;
pub use self::random::Random;
pub use self::reader::Reader;
#[cfg(feature = "source")]
pub use self::source::{module_at, module_text, MANUAL, SOURCES};
pub use self::text::{line, lines, localized};

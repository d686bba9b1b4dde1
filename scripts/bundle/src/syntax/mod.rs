//! Source as trees of tokens that remember their layout.
//!
//! Macro bodies and arguments have no syntax tree, yet need every rewrite that other code needs.
//! So all stages work on tokens, and recognise no more grammar than they use.

pub mod expand;
pub mod fragments;
pub mod imports;
pub mod item;
mod lex;
pub mod print;
mod token;

pub use lex::{Docs, Lexer, fragment};
pub use token::*;

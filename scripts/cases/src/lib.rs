//! A problem's cases. It runs built programs and knows nothing of cargo.
//!
//! Each [`Source`] gives inputs, the [`Oracle`] validates and answers them, and the [`Store`] keeps
//! them. A [`Case`] knows its [`Origin`] and its [`Trust`], which tells the [`Referee`] whether a
//! failure needs a second look.

mod basis;
mod case;
pub mod deadline;
pub mod grading;
pub mod kit;
mod notes;
mod oracle;
pub mod package;
mod program;
mod referee;
mod rng;
mod source;
pub mod sources;
mod store;
mod vote;
mod words;

pub use basis::Basis;
pub use case::{Answer, Case, Excuse, Group, Judged, Origin, Standing, Trust};
pub use notes::{Fault, Notes, OnFailure};
pub use oracle::{Oracle, Question, have_same_tokens};
pub use program::{Author, Examiner, Helper, build_all, cores};
pub use referee::{Authority, Referee};
pub use rng::Rng;
pub use source::{Fixed, Recipe, Source};
pub use store::Store;
pub use words::{Label, Note};

//! Makes inputs by running a validator backwards: each value that it would read is drawn instead.
//!
//! A [`StandIn`] is the validator, built as a library. A second copy of the tool loads it (`host`),
//! and runs it forwards on the examples (`reading`). Then it looks for a rule for each place that
//! reads, such that every check passes, and lifts the sizes to their limits (`search`). A
//! [`Drawer`] keeps what was found, and has inputs drawn from it (`drawing`, `shapes`).

mod drawer;
mod drawing;
mod host;
mod library;
mod literals;
mod model;
mod noise;
mod pattern;
mod reading;
mod search;
mod session;
mod shapes;
mod stand_in;
mod words;

pub use drawer::Drawer;
pub use host::host_if_asked;
pub use model::Bound;
pub use shapes::Shape;
pub use stand_in::StandIn;
pub use words::Error;

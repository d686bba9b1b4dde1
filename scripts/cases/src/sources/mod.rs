//! The sources of cases, one in each file.

mod archive;
mod fixtures;
mod generator;

pub use archive::Archive;
pub use fixtures::Fixtures;
pub use generator::Generator;

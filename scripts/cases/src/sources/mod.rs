//! The sources of cases, one in each file.

mod archive;
mod fixtures;
mod found;
mod generator;
mod validator;

pub use archive::Archive;
pub use fixtures::Fixtures;
pub use found::Found;
pub use generator::Generator;
pub use validator::Validator;

//! Makes workspaces, problems and fixtures. Nothing here overwrites a file of the user's.

mod append;
mod fixture;
mod init;
mod library;
mod placeholders;
mod problem;
mod supplies;
mod template;
mod testing;
mod update;

pub use fixture::{FixtureName, Sample, add_fixture, fixture_with_input, plain_spaces};
pub use init::{ignore_target, init_workspace};
pub use library::{Library, Refresh};
pub use placeholders::remove_placeholders;
pub use problem::{NewProblem, Start};
pub use supplies::{Supplied, Supplies};
pub use testing::add_test_settings;
pub use update::Update;

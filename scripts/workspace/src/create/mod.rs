//! Makes workspaces, problems and fixtures. Nothing here overwrites a file of the user's.

mod append;
mod fixture;
mod init;
mod library;
mod migrate;
mod problem;
mod supplies;
mod template;
mod update;

pub use fixture::{FixtureName, Sample, add_fixture, fixture_with_input, plain_spaces};
pub use init::{ignore_target, init_workspace};
pub use library::{Library, Refresh};
pub use migrate::{add_test_settings, remove_placeholders};
pub use problem::{NewProblem, Start};
pub use supplies::{Supplied, Supplies};
pub use update::Update;

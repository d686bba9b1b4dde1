//! Makes workspaces, problems and fixtures, by hand or from Competitive Companion.
//! Nothing here overwrites a file of the user's.

pub mod companion;
mod fixture;
mod init;
mod judge_folder;
mod library;
mod problem;
mod template;

pub use fixture::{FixtureName, add_fixture, fixture_with_input};
pub use init::init_workspace;
pub use judge_folder::{Started, start_judge_folder};
pub use library::{Library, Refresh};
pub use problem::{NewProblem, Start};

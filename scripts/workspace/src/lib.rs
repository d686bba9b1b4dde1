//! Finds, reads and makes workspaces and their problems.

mod address;
mod archive;
mod change;
pub mod companion;
pub mod create;
mod id;
mod judge_folder;
mod misnamed;
pub mod moving;
mod problem;
mod quantity;
mod settings;
mod site;
mod words;
mod workspace;

pub use archive::{Archive, ArchivedProblem};
pub use change::Change;
pub use id::ProblemId;
pub use judge_folder::{JudgeFolder, Role, Started};
pub use problem::Problem;
pub use quantity::{MemoryLimit, Points, TimeLimit, Tolerance};
pub use settings::{ProblemSettings, Settings, Spacing, Status};
pub use site::Site;
use words::Fault;
pub use words::Misnamed;
pub use workspace::Workspace;

//! Finds a workspace and its problems, and reads their settings.

mod id;
mod manifest;
mod problem;
mod quantity;
mod settings;
mod suggest;
mod workspace;

pub use id::ProblemId;
pub use problem::{Problem, Role};
pub use quantity::{MemoryLimit, TimeLimit, Tolerance};
pub use settings::{Locale, ProblemSettings, Settings, Spacing, Status};
pub use suggest::did_you_mean;
pub use workspace::Workspace;

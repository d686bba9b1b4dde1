//! A problem's cases, and the groups and scores that they make.

pub mod grading;
pub mod package;

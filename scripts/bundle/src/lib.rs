//! Turns a crate and its dependencies into one pruned source file.

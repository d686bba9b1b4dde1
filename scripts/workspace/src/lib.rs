//! Finds problems, reads their settings and makes new ones.

//! The one path from a problem's sources to its verdict.

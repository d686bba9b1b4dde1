//! Builds a program, runs it under limits and gives a verdict.

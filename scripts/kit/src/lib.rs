//! What generators, validators and checkers are written with.

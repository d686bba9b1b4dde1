//! Stopping with a message instead of a panic trace.

/// Prints `error: MESSAGE` on stderr and ends the program with status 1.
///
/// Unlike `eprintln!`, it does not panic when stderr is closed.
///
/// ```no_run
/// shared::fail("the board has no completion");
/// ```
pub fn fail(message: impl std::fmt::Display) -> ! {
    use std::io::Write;
    _ = writeln!(std::io::stderr(), "error: {message}");
    std::process::exit(1)
}

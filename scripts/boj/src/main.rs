//! The `boj` command: arguments and presentation. The work is done by the crates beside it.

mod child;
mod cli;
mod clipboard;
mod commands;
mod help;
mod report;
mod status;
mod table;
mod terminal;
mod words;

use std::process::ExitCode;

fn main() -> ExitCode {
    boj_draw::host_if_asked();
    let cli = help::parse();
    let outcome = boj_judge::stop_children_on_interrupt().and_then(|()| cli.run());
    outcome.unwrap_or_else(|error| terminal::error(&error)).into()
}

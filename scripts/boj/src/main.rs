//! The `boj` command: arguments and presentation. The work is done by the crates beside it.

mod cli;
mod clipboard;
mod commands;
mod report;
mod status;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    cli::Cli::parse().run().unwrap_or_else(|error| terminal::error(&error)).into()
}

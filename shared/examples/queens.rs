//! Counts or prints the ways to place N queens.

use shared::queens::{self, MAX_COUNTED_SIZE, MAX_SIZE};
use shared::Output;
use std::ops::RangeInclusive;
use std::process::ExitCode;

const USAGE: &str = "usage: queens N [--threads T] [--boards]";
const OPTIONS: &str = "Prints in how many ways N queens stand on an N x N board at peace.

  --threads T  count on T threads
  --boards     print the boards instead, in order (always on one thread)";
const MAX_THREADS: usize = 1024;

enum Request {
    Help,
    Count { n: usize, threads: usize },
    Boards { n: usize },
}

fn main() -> ExitCode {
    let arguments = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut output = Output::stdout();
    match parse(arguments) {
        Ok(Request::Help) => output.line(format_args!("{USAGE}\n\n{OPTIONS}")),
        Ok(Request::Count { n, threads }) => output.line(queens::count_on_threads(n, threads)),
        Ok(Request::Boards { n }) => print_boards(n, &mut output),
        Err(message) => {
            eprintln!("error: {message}\n{USAGE}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn print_boards(n: usize, output: &mut Output) {
    let rows: Vec<String> =
        (0..n).map(|column| ".".repeat(column) + "Q" + &".".repeat(n - 1 - column)).collect();
    for (index, board) in queens::boards(n).enumerate() {
        if index > 0 {
            output.line("");
        }
        board.iter().for_each(|&column| output.line(rows[column].as_str()));
    }
}

fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Request, String> {
    let (mut n, mut threads, mut boards) = (None, 1, false);
    while let Some(argument) = arguments.next() {
        if argument == "--help" || argument == "-h" {
            return Ok(Request::Help);
        } else if argument == "--boards" {
            boards = true;
        } else if argument == "--threads" {
            let value = arguments.next().ok_or("--threads needs a number after it")?;
            threads = number("T", &value, 1..=MAX_THREADS)?;
        } else if let Some(value) = argument.strip_prefix("--threads=") {
            threads = number("T", value, 1..=MAX_THREADS)?;
        } else if argument.starts_with("--") || n.is_some() {
            return Err(format!("unexpected argument {argument:?}"));
        } else {
            n = Some(argument);
        }
    }
    let n = n.ok_or("N is missing")?;
    let n = number("N", &n, 1..=if boards { MAX_SIZE } else { MAX_COUNTED_SIZE })?;
    Ok(if boards { Request::Boards { n } } else { Request::Count { n, threads } })
}

fn number(name: &str, text: &str, range: RangeInclusive<usize>) -> Result<usize, String> {
    let (least, most) = (range.start(), range.end());
    let value = text.parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("{name} must be a number from {least} to {most}, not {text:?}"))
}

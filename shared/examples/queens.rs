//! Counts or prints the ways to place N queens.

use shared::queens::{self, MAX_COUNTED_SIZE, MAX_SIZE};
use shared::Output;
use std::io::Write;
use std::ops::RangeInclusive;
use std::process::ExitCode;

const USAGE: &str = "usage: queens N [--threads T] [--boards]";
const OPTIONS: &str = "Prints in how many ways N queens stand on an N x N board at peace.

  --threads T  count on T threads
  --boards     print the boards instead, in order (always on one thread)";
const MAX_THREADS: usize = 1024;

#[derive(Debug, PartialEq)]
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

fn print_boards(n: usize, output: &mut Output<impl Write>) {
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
        } else if is_option(&argument) || n.is_some() {
            return Err(format!("unexpected argument {argument:?}"));
        } else {
            n = Some(argument);
        }
    }
    let n = n.ok_or("N is missing")?;
    let n = number("N", &n, 1..=if boards { MAX_SIZE } else { MAX_COUNTED_SIZE })?;
    Ok(if boards { Request::Boards { n } } else { Request::Count { n, threads } })
}

/// A negative number is a wrong N, not an unknown option.
fn is_option(argument: &str) -> bool {
    argument.starts_with('-') && argument.parse::<f64>().is_err()
}

fn number(name: &str, text: &str, range: RangeInclusive<usize>) -> Result<usize, String> {
    let (least, most) = (range.start(), range.end());
    let value = text.parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("{name} must be a number from {least} to {most}, not {text:?}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(line: &str) -> Result<Request, String> {
        parse(line.split_whitespace().map(String::from))
    }

    #[test]
    fn options_stand_anywhere() {
        assert_eq!(parsed("8"), Ok(Request::Count { n: 8, threads: 1 }));
        assert_eq!(parsed("--threads 2 16"), Ok(Request::Count { n: 16, threads: 2 }));
        assert_eq!(parsed("16 --threads=3"), Ok(Request::Count { n: 16, threads: 3 }));
        assert_eq!(parsed("30 --boards --threads 2"), Ok(Request::Boards { n: 30 }));
        assert_eq!(parsed("8 -h"), Ok(Request::Help));
    }

    #[test]
    fn a_bad_argument_is_named() {
        for (line, complaint) in [
            ("", "N is missing"),
            ("0", r#"N must be a number from 1 to 22, not "0""#),
            ("23", r#"N must be a number from 1 to 22, not "23""#),
            ("-4 --boards", r#"N must be a number from 1 to 32, not "-4""#),
            ("8 9", r#"unexpected argument "9""#),
            ("--board 8", r#"unexpected argument "--board""#),
            ("-t 2 8", r#"unexpected argument "-t""#),
            ("8 --threads", "--threads needs a number after it"),
            ("8 --threads 0", r#"T must be a number from 1 to 1024, not "0""#),
        ] {
            assert_eq!(parsed(line), Err(complaint.to_owned()));
        }
    }

    #[test]
    fn an_empty_line_stands_only_between_boards() {
        let four = ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n";
        for (n, expected) in [(1, "Q\n"), (3, ""), (4, four)] {
            let mut text = Vec::new();
            print_boards(n, &mut Output::new(&mut text));
            assert_eq!(text, expected.as_bytes());
        }
    }
}

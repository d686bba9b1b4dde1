//! Solves one Sudoku a line: 81 characters, row by row, with `.` or `0` for a blank.
//!
//! ```text
//! cargo run --release -p boj-shared --example sudoku < puzzles.txt
//! ```
//!
//! Blank lines and `#` comments are skipped. The first puzzle that is malformed or has no solution
//! ends the run with status 1, after the solutions before it.

use shared::sudoku::{Error, Grid};
use shared::{fail, Output};
use std::io::{self, BufRead, BufReader, Read};
use std::{env, process};

const USAGE: &str = "usage: sudoku < PUZZLES
Reads one 81-character puzzle a line (`.` or `0` is a blank) and prints one solution a line.";
const LONGEST_LINE: usize = 1 << 16;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

fn main() {
    if let Some(argument) = env::args_os().nth(1) {
        if argument == "--help" || argument == "-h" {
            return Output::stdout().line(USAGE);
        }
        eprintln!("error: unexpected argument {argument:?}\n{USAGE}");
        process::exit(2);
    }
    let mut input = BufReader::with_capacity(LONGEST_LINE, io::stdin().lock());
    let mut output = Output::stdout();
    let mut line = Vec::new();
    for number in 1_u64.. {
        let solution = match take_plain_line(&mut input) {
            Some(puzzle) => puzzle.solve().map_err(|error| error.to_string()),
            None => {
                // The next read may wait for someone who is waiting for our answers.
                if !input.buffer().contains(&b'\n') {
                    output.flush();
                }
                line.clear();
                match input.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut line) {
                    Ok(0) => return,
                    Ok(_) => match parse_line(&line) {
                        Ok(Some(puzzle)) => puzzle.solve().map_err(|error| error.to_string()),
                        Ok(None) => continue,
                        Err(message) => Err(message),
                    },
                    Err(error) => Err(format!("cannot read the input: {error}")),
                }
            }
        };
        match solution {
            Ok(solution) => {
                output.bytes(&solution.cells().map(|digit| b'0' + digit));
                output.bytes(b"\n");
            }
            Err(message) => {
                output.flush();
                fail(format_args!("line {number}: {message}"));
            }
        }
    }
}

/// The usual line needs no search for its end and no copy: 81 cells and a line break, all buffered.
fn take_plain_line(input: &mut BufReader<impl Read>) -> Option<Grid> {
    let (cells, rest) = input.buffer().split_at_checked(81)?;
    let line_break = [&b"\n"[..], b"\r\n"].into_iter().find(|end| rest.starts_with(end))?;
    let puzzle = Grid::parse(cells).ok()?;
    input.consume(81 + line_break.len());
    Some(puzzle)
}

/// The puzzle on any other line, if there is one.
fn parse_line(line: &[u8]) -> Result<Option<Grid>, String> {
    if line.starts_with(b"\xff\xfe") || line.starts_with(b"\xfe\xff") {
        return Err("the input is UTF-16; save it as UTF-8".into());
    }
    if line.len() == LONGEST_LINE {
        return Err(format!("expected 81 cells, found a line of {LONGEST_LINE} bytes or more"));
    }
    let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    let cells = line.split(|&byte| byte == b'#').next().unwrap_or_default().trim_ascii();
    match Grid::parse(cells) {
        Ok(puzzle) => Ok(Some(puzzle)),
        Err(Error::BadLength(0)) => Ok(None),
        Err(Error::BadCell(cell)) => {
            let found = String::from_utf8_lossy(&cells[cell..]).chars().next().unwrap_or_default();
            Err(format!("expected a digit or '.' as character {}, found {found:?}", cell + 1))
        }
        Err(error) => Err(error.to_string()),
    }
}

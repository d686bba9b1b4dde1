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
use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read, Write};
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
    let mut output = Output::stdout();
    let outcome = solve_lines(io::stdin().lock(), &mut output);
    output.flush();
    outcome.unwrap_or_else(|message| fail(message));
}

pub fn solve_lines(input: impl Read, output: &mut Output<impl Write>) -> Result<(), String> {
    let mut input = BufReader::with_capacity(LONGEST_LINE, input);
    let (mut line, mut number) = (Vec::new(), 0_u64);
    loop {
        let after_return = line.ends_with(b"\r");
        line.clear();
        let mut puzzle = Ok(take_plain_line(&mut input));
        if let Ok(None) = puzzle {
            // The next read may wait for someone who is waiting for our answers.
            if !input.buffer().iter().any(is_line_end) {
                output.flush();
            }
            read_line(&mut input, &mut line)
                .map_err(|error| format!("cannot read the input: {error}"))?;
            match line[..] {
                [] => return Ok(()),
                [b'\n'] if after_return => continue,
                _ => puzzle = parse_line(&line),
            }
        }
        number += 1;
        let at_line = |problem: &dyn Display| format!("line {number}: {problem}");
        if let Some(puzzle) = puzzle.map_err(|message| at_line(&message))? {
            let solution = puzzle.solve().map_err(|error| at_line(&error))?;
            let mut text = [b'\n'; 82];
            text.iter_mut().zip(solution.cells()).for_each(|(byte, digit)| *byte = b'0' + digit);
            output.bytes(&text);
        }
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn read_line(input: &mut BufReader<impl Read>, line: &mut Vec<u8>) -> io::Result<()> {
    for byte in input.bytes().take(LONGEST_LINE) {
        line.push(byte?);
        if line.last().is_some_and(is_line_end) {
            break;
        }
    }
    Ok(())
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

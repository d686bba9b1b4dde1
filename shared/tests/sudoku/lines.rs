//! The `sudoku` example on text as people save and type it.

use super::example::solve_lines;
use shared::Output;
use std::cell::RefCell;
use std::io::{self, Read, Write};

const PUZZLE: &str =
    ".354692787821.56.9.6.278135321.468978.49135.659682.413917652.8.6.37.195225839476.";
const SOLUTION: &str =
    "135469278782135649469278135321546897874913526596827413917652384643781952258394761\n";

fn run(input: impl Read) -> (String, Result<(), String>) {
    let mut printed = Vec::new();
    let outcome = solve_lines(input, &mut Output::new(&mut printed));
    (String::from_utf8(printed).unwrap(), outcome)
}

#[test]
fn takes_every_usual_form_wherever_a_read_ends() {
    let zeros = PUZZLE.replace('.', "0");
    let text = format!(
        "\u{feff}{PUZZLE}\r\n{zeros}\r\n\r\n# a list\n \t{PUZZLE} \n{PUZZLE} # easy\n\n{zeros}\r{PUZZLE}"
    );
    for cut in 0..=text.len() {
        let (first, second) = text.as_bytes().split_at(cut);
        assert_eq!(run(first.chain(second)), (SOLUTION.repeat(6), Ok(())), "cut at {cut}");
    }
    assert_eq!(run(io::empty()), (String::new(), Ok(())));
}

#[test]
fn stops_at_the_first_bad_line_and_names_it() {
    let padded = |start: &str| format!("{start:.<81}");
    for (line, message) in [
        (PUZZLE[1..].to_owned(), "expected 81 cells, found 80"),
        (format!("{PUZZLE}1"), "expected 81 cells, found 82"),
        (padded("12가"), "expected a digit or '.' as character 3, found '가'"),
        (padded("\u{1b}"), "expected a digit or '.' as character 1, found '\\u{1b}'"),
        (padded("7.7"), "the clues at row 1, column 1 and row 1, column 3 contradict"),
        (padded("12345678.........9"), "the puzzle has no solution"),
    ] {
        let text = format!("{PUZZLE}\r\n\r{PUZZLE}\n{line}\n{PUZZLE}\n");
        assert_eq!(run(text.as_bytes()), (SOLUTION.repeat(2), Err(format!("line 4: {message}"))));
    }
}

#[test]
fn refuses_utf_16_and_a_line_without_end() {
    assert!(run(&b"\xff\xfe1\x002\x00"[..]).1.unwrap_err().contains("UTF-16"));
    assert!(run(io::repeat(b'1')).1.unwrap_err().starts_with("line 1: expected 81 cells"));
}

#[test]
fn answers_each_line_before_it_waits_for_the_next() {
    struct Screen<'a>(&'a RefCell<Vec<u8>>);
    impl Write for Screen<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.borrow_mut().write(bytes)
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    struct Keyboard<'a>(&'a RefCell<Vec<u8>>, usize);
    impl Read for Keyboard<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            assert_eq!(*self.0.borrow(), SOLUTION.repeat(self.1).as_bytes());
            self.1 += 1;
            format!("{PUZZLE}\n").as_bytes().take(if self.1 <= 3 { 82 } else { 0 }).read(buffer)
        }
    }
    let screen = RefCell::default();
    solve_lines(Keyboard(&screen, 0), &mut Output::new(Screen(&screen))).unwrap();
    assert_eq!(screen.into_inner(), SOLUTION.repeat(3).as_bytes());
}

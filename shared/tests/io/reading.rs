//! What a user of `Input` sees: the forms it takes, and the words of its errors.

use super::model::WARM_UP;
use super::reader::{ByteString, Index1, Input};
use super::subject::{attempt, Pipe};
use std::io::{self, Read};

fn error<T>(text: impl AsRef<[u8]>, read: impl FnOnce(&mut Input<&[u8]>) -> T) -> String {
    attempt(|| drop(read(&mut Input::new(text.as_ref())))).unwrap_err()
}

#[test]
fn untidy_text_reads_like_clean_text() {
    let text = "\u{feff}  2\t\t+5\r\n\r\n-0 007 \n 1e3 .5 x가\n1 2\n\n3 4 #. .#";
    for size in 1..=text.len() {
        let sizes = [0, size];
        let mut input = Input::new(Pipe::new(text.as_bytes(), &sizes));
        assert_eq!(input.read::<(usize, u8, [u64; 2])>(), (2, 5, [0, 7]));
        assert_eq!(input.read::<(f64, f32, char, String)>(), (1000.0, 0.5, 'x', "가".into()));
        assert_eq!(input.grid::<i16>(2, 2), [[1, 2], [3, 4]]);
        assert!(!input.is_end());
        assert_eq!(input.byte_grid(2, 2), [b"#.", b".#"]);
        assert!(input.is_end());
    }
}

#[test]
fn common_shapes_take_one_call() {
    let mut input = Input::new(&b"2 1 3 2 1 0 3 \xB0\xA1 7 8 \n"[..]);
    assert_eq!(input.counted_vec::<[Index1; 2]>(), [[0, 2], [1, 0]].map(|edge| edge.map(Index1)));
    assert_eq!(input.counted_vec::<String>(), [""; 0]);
    assert_eq!(input.read::<(u8, ByteString)>(), (3, ByteString(b"\xB0\xA1".into())));
    assert_eq!(input.try_read::<(u8, u8)>(), Some((7, 8)));
    assert_eq!(input.try_read::<(u8, u8)>(), None);
}

#[test]
fn lines_keep_their_spaces_and_blank_lines() {
    let mut input = Input::new("3 \r\n\r\n  a b \r\n \n".as_bytes());
    assert_eq!(input.read::<u8>(), 3);
    assert!(!input.is_end());
    assert_eq!(input.lines().collect::<Vec<_>>(), ["", "  a b ", " "]);

    let mut input = Input::new("3 \r\n\r\n  a b \r\n가".as_bytes());
    assert_eq!(input.read::<u8>(), 3);
    for expected in [Some(""), Some("  a b "), Some("가"), None, None] {
        assert_eq!(input.try_line(), expected);
    }
}

#[test]
fn errors_name_the_line_and_what_was_expected() {
    let cases = [
        (error("1\n2x", |i| i.vec::<i32>(2)), r#"line 2: expected an integer (i32), got "2x""#),
        (error("256", |i| i.read::<u8>()), r#"line 1: expected an integer (u8), got "256""#),
        (
            error("\n19\n", |i| i.read_in(1..=18)),
            r#"line 2: expected an integer in 1..=18, got "19""#,
        ),
        (error("0", |i| i.read::<Index1>()), r#"line 1: expected an index from 1, got "0""#),
        (error("-", |i| i.read::<u8>()), r#"line 1: expected an integer (u8), got "-""#),
        (
            error("1", |i| i.try_read::<(u8, u8)>()),
            "line 1: expected an integer (u8), got the end of the input",
        ),
        (error("nan", |i| i.read::<f64>()), r#"line 1: expected a finite number, got "nan""#),
        (error("1e99", |i| i.read::<f32>()), r#"line 1: expected a finite number, got "1e99""#),
        (error("", |i| i.bytes()), "line 1: expected a word, got the end of the input"),
        (error("a", |i| (i.line(), i.line())), "line 1: expected a line, got the end of the input"),
        (error("ab\nc", |i| i.byte_grid(2, 2)), r#"line 2: expected a row of 2 bytes, got "c""#),
        (error(b"\xB0\xA1", |i| i.line()), "line 1: expected a line, got text that is not UTF-8"),
        (error(b"\xFF\xFE8\0", |i| i.bytes()), "the input is UTF-16; save it as UTF-8"),
        (error("\x1B[", |i| i.read::<u8>()), r#"line 1: expected an integer (u8), got "\u{1b}[""#),
    ];
    for (message, expected) in cases {
        assert_eq!(message, expected);
    }
    assert!(error("9".repeat(999), |i| i.read::<u8>()).ends_with("99\"... (999 bytes)"));
}

#[test]
fn a_range_error_inside_a_batch_names_its_own_line() {
    let text = "1\n".repeat(2 * WARM_UP) + &"2\n".repeat(500);
    let message = error(text, |input| {
        (0..9999).map(|_| input.read::<u32>() + input.read_in(..2)).sum::<u32>()
    });
    assert_eq!(message, format!("line {}: expected an integer in ..2, got \"2\"", 2 * WARM_UP + 2));
}

#[test]
fn a_huge_count_is_an_early_end_and_not_an_allocation() {
    let end = "got the end of the input";
    assert!(error("1 2", |input| input.vec::<u64>(usize::MAX)).ends_with(end));
    assert!(error("1 2", |input| input.grid::<u8>(usize::MAX, usize::MAX)).ends_with(end));
    assert!(error("ab", |input| input.byte_grid(usize::MAX, 2)).ends_with(end));
}

#[test]
fn an_endless_number_is_refused() {
    let message = attempt(|| Input::new(io::repeat(b'0')).read::<u8>()).unwrap_err();
    assert_eq!(message, "line 1: expected an integer (u8), got more than 4096 bytes");
}

#[test]
#[ignore = "slow: reads 64 MiB twice"]
fn slow_an_endless_word_or_line_is_refused() {
    let word = attempt(|| Input::new(io::repeat(0)).bytes()).unwrap_err();
    assert_eq!(word, "line 1: expected a word, got more than 67108864 bytes");
    let line = attempt(|| Input::new(io::repeat(b' ')).line()).unwrap_err();
    assert_eq!(line, "line 1: expected a line, got more than 67108864 bytes");
}

#[test]
fn a_word_may_be_longer_than_the_buffer() {
    let word = "abc".repeat(70_000);
    let text = format!("1 {word} 2");
    assert_eq!(Input::new(text.as_bytes()).read::<(u8, String, u8)>(), (1, word, 2));
}

/// Gives what was typed, and fails the test if it is asked for more or for too much at once.
struct Keyboard<'a>(&'a [u8]);

impl Read for Keyboard<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(!self.0.is_empty(), "the reader would wait here");
        assert!(buffer.len() <= 2 << 20, "the buffer grows with the input");
        self.0.read(buffer)
    }
}

#[test]
fn nothing_waits_for_more_than_it_needs() {
    assert_eq!(Input::new(Keyboard(b"8\n")).read::<u8>(), 8);
    assert_eq!(Input::new(Keyboard(b"y")).read::<char>(), 'y');
    assert_eq!(Input::new(Keyboard(b"\n")).line(), "");
    assert!(!Input::new(Keyboard(b" 1")).is_end());
    let many = "12 ".repeat(2 * WARM_UP);
    assert_eq!(Input::new(Keyboard(many.as_bytes())).vec::<u8>(2 * WARM_UP), [12; 2 * WARM_UP]);
}

#[test]
fn whitespace_does_not_pile_up() {
    let text = " ".repeat(5 << 20) + "1\n";
    let mut input = Input::new(Keyboard(text.as_bytes()));
    assert!(!input.is_end());
    assert_eq!(input.read::<u8>(), 1);
}

#[test]
fn a_failed_read_is_reported() {
    let write_only = std::fs::File::create(concat!(env!("CARGO_TARGET_TMPDIR"), "/write-only"));
    let message = attempt(|| Input::new(write_only.unwrap()).bytes()).unwrap_err();
    assert!(message.starts_with("cannot read the input: "), "{message}");
}

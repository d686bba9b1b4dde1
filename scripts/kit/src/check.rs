//! The `main` of a validator and of a checker.

use std::io::{self, Read, Write};
use std::{env, fs, panic, process};

use super::host;
use super::reader::{checker_status, Reader, Role};
use super::text::localized;

/// Runs a validator on stdin. Exits with 0 if `read` takes all of it, or else with 1 and the place.
///
/// Tokens on a line are one space apart, every line ends in LF, and nothing follows the last.
///
/// ```no_run
/// kit::validate(|input| {
///     let n = input.int("N", 1..=20);
///     input.int("S", -1_000_000..=1_000_000);
///     input.end_line();
///     input.ints("A", n, -100_000..=100_000);
///     input.end_line();
/// });
/// ```
pub fn validate(read: impl Fn(&mut Reader)) {
    let validate_one = |text: Vec<u8>| {
        let mut input = Reader::new(text, Role::Validated);
        read(&mut input);
        input.finish();
    };
    if host::is_present() {
        return validate_one(Vec::new());
    }
    let text = read_stdin();
    if env::args_os().nth(1).is_none_or(|argument| argument != "--kit") {
        return validate_one(text);
    }
    // Starting a process is most of a stress run, so stress sends many inputs, each ended by a NUL.
    for input in text.split_inclusive(|&byte| byte == 0) {
        validate_one(input[..input.len() - 1].to_vec());
    }
    io::stdout().write_all(b"boj-kit 1\n").expect("stdout is writable");
}

/// Runs a checker in BOJ's protocol, `checker INPUT ANSWER OUTPUT`; `judge` gets the three in
/// that order. If it returns and has read the whole output, the output is accepted. When the judge
/// calls it in another protocol, it follows that one, and `judge` gets the same three.
///
/// A failure on the output is a wrong answer (status 1). On the other two it is the checker's own
/// fault (3), as a panic is. Once `judge` calls [`Reader::end_line`] on the output, a right answer
/// in other spacing than BOJ allows is a presentation error (2).
///
/// ```no_run
/// kit::check(|input, _answer, output| {
///     let n: u64 = input.int("N", ..);
///     let divisor = output.int("divisor", 2..n);
///     output.end_line();
///     output.require(n % divisor == 0, format_args!("{divisor} does not divide {n}"));
/// });
/// ```
pub fn check(judge: impl FnOnce(&mut Reader, &mut Reader, &mut Reader)) {
    let paths: Vec<_> = env::args_os().skip(1).collect();
    assert!(paths.len() >= 3, "usage: checker INPUT ANSWER OUTPUT");
    // The kit has `require` to reject with, so a failed `assert!` is the checker's own fault.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panicked| {
        report(panicked);
        eprintln!("FAIL");
    }));
    let read = |index: usize| match fs::read(&paths[index]) {
        Ok(text) => text,
        Err(error) => panic!("cannot read {:?}: {error}", paths[index]),
    };
    let (answer, output) = match env::var("BOJ_PROTOCOL").as_deref() {
        Ok("testlib") => (read(2), read(1)),
        Ok("kattis") => (read(1), read_stdin()),
        _ => (read(1), read(2)),
    };
    let mut input = Reader::new(read(0), Role::Trusted(localized("input", "입력")));
    let mut answer = Reader::new(answer, Role::Trusted(localized("answer", "정답")));
    let mut output = Reader::new(output, Role::Output);
    judge(&mut input, &mut answer, &mut output);
    output.finish();
    if checker_status(0) != 0 {
        process::exit(checker_status(0));
    }
}

fn read_stdin() -> Vec<u8> {
    let mut text = Vec::new();
    io::stdin().read_to_end(&mut text).expect("stdin is readable");
    text
}

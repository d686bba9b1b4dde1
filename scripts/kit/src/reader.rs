//! Reads tokens with their limits, and stops the program at the first that breaks one.

use std::fmt::Display;
use std::ops::{Bound, RangeBounds};
use std::{process, str};

use super::host::{self, Call, Verb};
use super::int::{ends, Int};
use super::text::localized;

const REJECTED: i32 = 1;
const PRESENTATION: i32 = 2;
const FAULT: i32 = 3;

/// Whose text it is, which decides how strictly it is read and who is to blame.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Validated,
    Output,
    Trusted(&'static str),
}

/// A file that a validator or checker reads. `name` stands for the value in messages.
pub struct Reader {
    text: Vec<u8>,
    role: Role,
    /// The tool answers each read, and `text` is not used.
    is_hosted: bool,
    at: usize,
    /// Where the latest token starts, which is the place that messages name.
    mark: usize,
    at_line_start: bool,
    minds_lines: bool,
    /// An output's first fault of spacing, which counts only if nothing else is wrong.
    misspaced: Option<(usize, &'static str)>,
}

impl Reader {
    pub(super) fn new(text: Vec<u8>, role: Role) -> Self {
        let (at, mark, is_hosted, misspaced) = (0, 0, host::is_present(), None);
        Self { text, role, is_hosted, at, mark, at_line_start: true, minds_lines: false, misspaced }
    }

    /// An integer in `range`, written without `+` or leading zeros.
    #[track_caller]
    pub fn int<T: Int>(&mut self, name: &str, range: impl RangeBounds<T>) -> T {
        T::narrow(self.wide_int(name, ends(&range)))
    }

    /// `count` integers in `range`.
    #[track_caller]
    pub fn ints<T: Int>(&mut self, name: &str, count: usize, range: impl RangeBounds<T>) -> Vec<T> {
        // A closure would hide the caller's place.
        let mut items = Vec::new();
        for _ in 0..count {
            items.push(T::narrow(self.wide_int(name, ends(&range))));
        }
        items
    }

    /// A finite number in `range`.
    #[track_caller]
    pub fn float(&mut self, name: &str, range: impl RangeBounds<f64>) -> f64 {
        if self.is_hosted {
            let end = |bound: Bound<&f64>, inward: f64| match bound {
                Bound::Included(&value) => value,
                Bound::Excluded(&value) => value + inward * value.abs().max(1.0) * f64::EPSILON,
                Bound::Unbounded => -inward * f64::MAX,
            };
            let (real_low, real_high) =
                (end(range.start_bound(), 1.0), end(range.end_bound(), -1.0));
            let call = self.next_call(Verb::Real, name, "");
            return Call { high: i64::MAX, real_low, real_high, ..call }.ask().real_low;
        }
        match self.token(name).parse::<f64>() {
            Ok(value) if value.is_finite() && range.contains(&value) => value,
            Ok(value) if value.is_finite() => self.fail(localized(
                format_args!("{name} is out of range"),
                format_args!("{name} 값이 범위를 벗어납니다"),
            )),
            _ => self.unexpected(localized(
                format_args!("{name}, a number"),
                format_args!("수({name})"),
            )),
        }
    }

    /// A word whose length is in `lengths` and whose characters are all in `alphabet`.
    #[track_caller]
    pub fn word(&mut self, name: &str, lengths: impl RangeBounds<usize>, alphabet: &str) -> String {
        if self.is_hosted {
            let letters = String::from_iter(alphabet.chars().flat_map(|letter| ['\\', letter]));
            let (low, high) = ends(&lengths);
            let pattern = format!("[{letters}]{{{low},{high}}}");
            return self.next_call(Verb::Token, name, &pattern).ask_word();
        }
        let word = self.token(name);
        if let Some(stranger) = word.chars().find(|&letter| !alphabet.contains(letter)) {
            self.fail(localized(
                format_args!("{name} holds {stranger:?}, which is not in {alphabet:?}"),
                format_args!("{name}에 {alphabet:?}에 없는 문자가 있습니다: {stranger:?}"),
            ));
        }
        let (length, (low, high)) = (word.chars().count(), ends(&lengths));
        if !lengths.contains(&length) {
            self.fail(localized(
                format_args!("{name} has {length} characters, outside {low}..={high}"),
                format_args!("{name}의 길이({length})가 {low}..={high} 범위를 벗어납니다"),
            ));
        }
        word
    }

    /// Any run of characters other than whitespace.
    #[track_caller]
    pub fn token(&mut self, name: &str) -> String {
        if self.is_hosted {
            return self.next_call(Verb::Token, name, "[^]+").ask_word();
        }
        self.advance(name);
        String::from_utf8_lossy(&self.text[self.mark..self.at]).into_owned()
    }

    /// Takes the next token only if it is `token`, such as the `-1` that means no solution.
    #[track_caller]
    pub fn take(&mut self, token: &str) -> bool {
        if self.is_hosted {
            let text = format!("{}{token}", if self.at_line_start { "" } else { " " });
            let found = Call::new(Verb::Take, token, &text).ask().low != 0;
            self.at_line_start &= !found;
            return found;
        }
        let start = self.skip(self.at, true);
        let found = &self.text[start..self.skip(start, false)] == token.as_bytes();
        if found {
            self.advance(token);
        }
        found
    }

    /// The line must end here.
    pub fn end_line(&mut self) {
        self.minds_lines = true;
        self.at_line_start = true;
        if self.is_hosted {
            Call::new(Verb::Exact, "", "\n").ask();
            return;
        }
        let rest = &self.text[self.at..];
        let endings: &[&[u8]] = match self.role {
            Role::Validated => &[b"\n"],
            _ => &[b"\n", b" \n", b"\r\n", b" \r\n"],
        };
        match endings.iter().find(|ending| rest.starts_with(ending)) {
            Some(ending) => self.at += ending.len(),
            None if self.role != Role::Validated && self.is_at_end() => {}
            None => self.misspace(localized("the end of the line", "줄의 끝")),
        }
    }

    /// Whether only whitespace is left.
    #[track_caller]
    pub fn is_at_end(&self) -> bool {
        if self.is_hosted {
            return Call::new(Verb::AtEnd, "", "").ask().low != 0;
        }
        self.skip(self.at, true) == self.text.len()
    }

    /// Unless `condition` holds, [`fail`](Self::fail)s.
    #[track_caller]
    pub fn require(&self, condition: bool, message: impl Display) {
        if !condition {
            self.fail(message);
        } else if self.is_hosted {
            Call::new(Verb::Passed, "", "").ask();
        }
    }

    /// Rejects this file, naming the place of its latest token.
    #[track_caller]
    pub fn fail(&self, message: impl Display) -> ! {
        if self.is_hosted {
            Call::new(Verb::Failed, "", &message.to_string()).ask();
        }
        self.exit(if matches!(self.role, Role::Trusted(_)) { FAULT } else { REJECTED }, &message)
    }

    pub(super) fn finish(mut self) {
        if self.role == Role::Validated && !self.at_line_start {
            self.end_line();
        }
        if self.is_hosted {
            Call::new(Verb::End, "", "").ask();
        }
        self.mark = if self.role == Role::Validated { self.at } else { self.skip(self.at, true) };
        if self.mark < self.text.len() {
            self.unexpected(localized("the end of the file", "파일의 끝"));
        }
        if let (Some((place, wanted)), true) = (self.misspaced, self.minds_lines) {
            self.mark = place;
            self.exit(PRESENTATION, &self.mismatch(wanted));
        }
    }

    /// A call for the next token, after the space before it.
    #[track_caller]
    fn next_call(&mut self, verb: Verb, name: &str, text: &str) -> Call {
        if !std::mem::take(&mut self.at_line_start) {
            Call::new(Verb::Exact, "", " ").ask();
        }
        Call::new(verb, name, text)
    }

    #[track_caller]
    fn wide_int(&mut self, name: &str, (low, high): (i128, i128)) -> i128 {
        if self.is_hosted {
            let is_signed = high <= i64::MAX.into();
            let call =
                self.next_call(if is_signed { Verb::Signed } else { Verb::Unsigned }, name, "");
            let value = Call { low: low as i64, high: high as i64, ..call }.ask().low;
            return if is_signed { value.into() } else { (value as u64).into() };
        }
        self.advance(name);
        let token = &self.text[self.mark..self.at];
        let padded = matches!(token, [b'+', ..] | [b'0', _, ..] | [b'-', b'0', ..]);
        match str::from_utf8(token).ok().and_then(|token| token.parse::<i128>().ok()) {
            Some(value) if !padded || matches!(self.role, Role::Trusted(_)) => {
                if value < low || value > high {
                    self.fail(localized(
                        format_args!("{name} is {value}, outside {low}..={high}"),
                        format_args!("{name} 값({value})이 {low}..={high} 범위를 벗어납니다"),
                    ));
                }
                value
            }
            _ => self.unexpected(localized(
                format_args!("{name}, an integer"),
                format_args!("정수({name})"),
            )),
        }
    }

    /// Moves over the next token, which is then `text[mark..at]`.
    fn advance(&mut self, name: &str) {
        let start = self.skip(self.at, true);
        let gap = &self.text[self.at..start];
        let spaced = gap == if self.at_line_start { &b""[..] } else { b" " };
        if start == self.text.len() || (self.role == Role::Validated && gap.contains(&b'\n')) {
            self.mark = self.at;
            self.unexpected(name);
        }
        if !spaced {
            let gaps = localized(["one space", "no space"], ["공백 한 칸", "공백 없음"]);
            self.misspace(gaps[usize::from(self.at_line_start)]);
        }
        (self.mark, self.at, self.at_line_start) = (start, self.skip(start, false), false);
    }

    fn skip(&self, from: usize, whitespace: bool) -> usize {
        let run = self.text[from..].iter();
        from + run.take_while(|byte| byte.is_ascii_whitespace() == whitespace).count()
    }

    fn misspace(&mut self, wanted: &'static str) {
        if self.role == Role::Validated {
            self.mark = self.at;
            self.unexpected(wanted);
        }
        self.misspaced.get_or_insert((self.at, wanted));
    }

    fn unexpected(&self, wanted: impl Display) -> ! {
        self.fail(self.mismatch(wanted))
    }

    /// Shows the whitespace and the token at the mark, cut short and escaped.
    fn mismatch(&self, wanted: impl Display) -> String {
        let end = self.skip(self.skip(self.mark, true), false).min(self.mark + 40);
        let found = match &self.text[self.mark..end] {
            [] => localized("the end of the file", "파일의 끝").to_string(),
            text => format!("{:?}", String::from_utf8_lossy(text)),
        };
        localized(
            format!("expected {wanted}, got {found}"),
            format!("기대한 값은 {wanted}, 실제 값은 {found}"),
        )
    }

    fn exit(&self, status: i32, message: &dyn Display) -> ! {
        let before = &self.text[..self.mark];
        let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
        let column = before.iter().rev().take_while(|&&byte| byte != b'\n').count() + 1;
        let file =
            if let Role::Trusted(file) = self.role { format!("{file}, ") } else { String::new() };
        // Under BOJ's protocol any status but 0 is a wrong answer, unless testlib's words come with it.
        let kind = match status {
            PRESENTATION => "wrong output format: ",
            FAULT => "FAIL: ",
            _ => "",
        };
        let place = localized(
            format!("line {line}, column {column}"),
            format!("{line}번째 줄 {column}번째 칸"),
        );
        eprintln!("{kind}{file}{place}: {message}");
        process::exit(checker_status(status))
    }
}

/// Under Kattis's protocol, 42 accepts and 43 rejects.
pub(super) fn checker_status(status: i32) -> i32 {
    match (std::env::var("BOJ_PROTOCOL").as_deref(), status) {
        (Ok("kattis"), 0) => 42,
        (Ok("kattis"), REJECTED | PRESENTATION) => 43,
        _ => status,
    }
}

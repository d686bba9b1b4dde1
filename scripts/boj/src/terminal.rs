//! Styles, widths and the messages that every command prints alike.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process;

use anstream::eprintln;
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Error, Result, ensure};
pub use boj_files::tool;
use boj_files::{cannot_read, display_path, localized, printable, tr};
use console::Alignment;

use crate::status::Status;
use crate::words::Fault;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const BLUE: Style = AnsiColor::Blue.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

pub fn error(error: &Error) -> Status {
    let label = tr!("error:", "오류:");
    let causes = Vec::from_iter(error.chain().map(in_words)).join(": ");
    eprintln!("{RED}{label}{RED:#} {}", printable_lines(&causes));
    Status::Unable
}

/// The system explains itself in English, whatever the locale.
fn in_words(cause: &(dyn std::error::Error + 'static)) -> String {
    let korean = match cause.downcast_ref::<io::Error>().map(io::Error::kind) {
        Some(io::ErrorKind::NotFound) => "그런 파일이나 폴더가 없습니다",
        Some(io::ErrorKind::PermissionDenied) => "권한이 없습니다",
        Some(io::ErrorKind::AlreadyExists) => "이미 있습니다",
        Some(io::ErrorKind::IsADirectory) => "파일이 아니라 폴더입니다",
        Some(io::ErrorKind::NotADirectory) => "폴더가 아닙니다",
        Some(io::ErrorKind::StorageFull) => "디스크에 남은 공간이 없습니다",
        _ => return cause.to_string(),
    };
    localized(cause.to_string(), korean.to_owned())
}

pub fn note(message: impl Display) {
    let label = tr!("note:", "참고:");
    eprintln!("{YELLOW}{label}{YELLOW:#} {}", printable_lines(&message.to_string()));
}

/// `println!` through [`show`].
macro_rules! say {
    ($($words:tt)*) => {
        $crate::terminal::show(format_args!("{}\n", format_args!($($words)*)))
    };
}
pub(crate) use say;

/// [`say!`] with an English and a Korean text, as [`tr!`] takes them.
macro_rules! tell {
    ($($words:tt)*) => {
        $crate::terminal::say!("{}", boj_files::tr!($($words)*))
    };
}
pub(crate) use tell;

/// Writes styled text to stdout, or ends the tool if it cannot.
pub fn show(text: fmt::Arguments<'_>) {
    let (stdout, text) = (anstream::stdout(), text.to_string());
    // Stripped on the way, it would reach a pipe in many pieces.
    let written = match stdout.current_choice() {
        anstream::ColorChoice::Never => {
            write_raw(anstream::adapter::strip_str(&text).to_string().as_bytes())
        }
        _ => write_to(stdout.lock(), text.as_bytes()),
    };
    if let Err(failure) = written {
        process::exit(error(&failure) as i32);
    }
}

/// Writes to stdout untouched.
pub fn write_raw(bytes: &[u8]) -> Result<()> {
    write_to(io::stdout().lock(), bytes)
}

/// A reader that has left is no error.
fn write_to(mut stdout: impl Write, bytes: &[u8]) -> Result<()> {
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context(Fault::CannotPrint),
    }
}

pub fn write_json_line(value: &impl serde::Serialize) -> Result<()> {
    write_raw((serde_json::to_string(value)? + "\n").as_bytes())
}

/// Commands to go on with. What each does is a comment, so that the whole line can be pasted.
pub fn steps(steps: &[(String, &str)]) {
    let widths = steps.iter().map(|(command, _)| console::measure_text_width(command));
    let width = widths.max().unwrap_or_default();
    for (command, what) in steps {
        say!("  {}  {DIM}# {what}{DIM:#}", pad(command, width));
    }
}

pub fn printable_lines(text: &str) -> String {
    text.trim_end().lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// The width of the terminal on stdout, or a generous one for a file.
pub fn columns() -> usize {
    console::Term::stdout().size_checked().map_or(160, |(_, columns)| columns.into())
}

/// Pads by terminal columns, of which a Korean letter takes two.
pub fn pad(text: &str, columns: usize) -> String {
    console::pad_str(text, columns, Alignment::Left, None).into_owned()
}

/// Cuts to at most `columns`, ending in `…` if anything was cut.
pub fn cut(text: &str, columns: usize) -> String {
    console::truncate_str(text, columns, "…").into_owned()
}

/// The same, but keeps the end.
pub fn cut_start(text: &str, columns: usize) -> String {
    cut(&text.chars().rev().collect::<String>(), columns).chars().rev().collect()
}

/// `1 case`, `2 cases`. Korean has no plural, so a Korean text takes the number itself.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The bytes of a file, or of stdin for `-`, and its name for messages.
pub fn read_limited(path: &Path, max_bytes: u64) -> Result<(Vec<u8>, String)> {
    let (origin, source): (String, io::Result<Box<dyn Read>>) = match path == Path::new("-") {
        true => ("stdin".to_owned(), Ok(Box::new(io::stdin()))),
        false => (display_path(path), File::open(path).map(|file| Box::new(file) as _)),
    };
    let mut bytes = Vec::new();
    (source.and_then(|source| source.take(max_bytes + 1).read_to_end(&mut bytes)))
        .with_context(|| cannot_read(origin.as_ref()))?;
    ensure!(bytes.len() as u64 <= max_bytes, Fault::TooLarge(origin, max_bytes));
    Ok((bytes, origin))
}

//! Counts the solutions of an exact cover problem in Knuth's DLX text.
//!
//! ```text
//! cargo run --release -p boj-shared --example exact_cover < problem.dlx
//! ```
//!
//! The first line names the items, with a lone `|` before the secondary ones. Each further line is
//! an option. Blank lines and those that start with `|` are skipped.

use shared::exact_cover::{Error, ExactCover};
use shared::{fail, Input, Output};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::io::Read;
use std::{env, process};

const USAGE: &str = "usage: exact_cover [--first] < PROBLEM
Prints the number of solutions. With --first, prints the options of one solution instead.
The first line names the items, with a lone `|` before the secondary ones.
Each further line is an option, as the names of its items. A line that starts with `|` is a comment.";

fn main() {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    match &arguments[..] {
        [] => Output::stdout().line(read_or_fail(|_| ()).count()),
        [flag] if flag == "--first" => print_first(),
        [flag] if flag == "--help" || flag == "-h" => Output::stdout().line(USAGE),
        _ => {
            eprintln!("error: unexpected arguments {arguments:?}\n{USAGE}");
            process::exit(2);
        }
    }
}

fn print_first() {
    let (mut text, mut ends) = (String::new(), vec![0]);
    let problem = read_or_fail(|option| {
        text.push_str(option);
        ends.push(text.len());
    });
    let Some(solution) = problem.solve() else { fail("the problem has no solution") };
    let line = |option: usize| text[ends[option]..ends[option + 1]].trim();
    Output::stdout().lines(solution.into_iter().map(line));
}

fn is_content(line: &str) -> bool {
    line.trim_ascii_start().starts_with(|first| first != '|')
}

/// Such a file is one line, even if it starts as a comment does.
fn has_lone_cr(line: &str) -> bool {
    line.trim_ascii_end().contains('\r')
}

fn read_or_fail(on_option: impl FnMut(&str)) -> ExactCover {
    read(Input::stdin(), on_option).unwrap_or_else(|message| fail(message))
}

/// Shows the line of each option to `on_option`.
pub fn read(
    mut input: Input<impl Read>,
    mut on_option: impl FnMut(&str),
) -> Result<ExactCover, String> {
    let is_header = |line: &str| is_content(line) || has_lone_cr(line);
    let (header, mut number) = (input.lines().zip(1_u64..).find(|(line, _)| is_header(line)))
        .ok_or("expected a line of items, found the end of input")?;
    let items = Items::parse(&header).map_err(|message| format!("line {number}: {message}"))?;
    let mut problem = ExactCover::new(items.primary, items.names.len() - items.primary)
        .map_err(|error| format!("line {number}: {error}"))?;

    let (mut option, mut unusable) = (Vec::new(), 0_u64);
    let mut first_unusable = None;
    while let Some(line) = input.try_line() {
        number += 1;
        if !is_content(line) {
            continue;
        }
        on_option(line);
        items
            .add_option(line, &mut option, &mut problem)
            .map_err(|message| format!("line {number}: {message}"))?;
        if option.iter().all(|&item| item >= items.primary) {
            first_unusable.get_or_insert(number);
            unusable += 1;
        }
    }
    if let Some(number) = first_unusable {
        eprintln!(
            "note: options without a primary item are never chosen: {unusable}, from line {number}"
        );
    }
    Ok(problem)
}

struct Items<'a> {
    names: Vec<&'a str>,
    numbers: HashMap<&'a str, usize, BuildHasherDefault<NameHasher>>,
    primary: usize,
}

impl<'a> Items<'a> {
    fn parse(line: &'a str) -> Result<Self, String> {
        if has_lone_cr(line) {
            return Err("the lines end with CR alone; save the file with LF or CRLF".into());
        }
        let count = line.split_ascii_whitespace().count();
        let (mut names, mut primary) = (Vec::with_capacity(count), None);
        let mut numbers = HashMap::with_capacity_and_hasher(count, Default::default());
        for name in line.split_ascii_whitespace() {
            if name == "|" {
                if primary.replace(names.len()).is_some() {
                    return Err("the items have a second `|`".into());
                }
            } else if name.contains(['|', ':']) {
                return Err(format!(
                    "an item's name cannot hold `|` or `:`, as {} does",
                    quote(name)
                ));
            } else if numbers.insert(name, names.len()).is_some() {
                return Err(format!("the item {} is named twice", quote(name)));
            } else {
                names.push(name);
            }
        }
        Ok(Self { primary: primary.unwrap_or(names.len()), names, numbers })
    }

    /// Leaves the line's items in `option`.
    fn add_option(
        &self,
        line: &str,
        option: &mut Vec<usize>,
        problem: &mut ExactCover,
    ) -> Result<usize, String> {
        option.clear();
        for name in line.split_ascii_whitespace() {
            option.push(match self.numbers.get(name) {
                Some(&item) => item,
                None if name.contains(':') => {
                    return Err(format!("{} has a colour, which is not supported", quote(name)))
                }
                None => return Err(format!("{} is not among the items", quote(name))),
            });
        }
        problem.add_option(option.iter().copied()).map_err(|error| match error {
            Error::RepeatedItem(item) => {
                format!("the option holds {} twice", quote(self.names[item]))
            }
            error => error.to_string(),
        })
    }
}

/// On a large and easy problem, looking up names takes longer than the search. So names that differ
/// only in their last letter, which tend to come together, land close together.
#[derive(Default)]
struct NameHasher(u64);

impl Hasher for NameHasher {
    fn write(&mut self, name: &[u8]) {
        let Some((&last, stem)) = name.split_last() else { return };
        let mix =
            |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = stem.iter().fold(self.0, mix);
        self.0 = (hash ^ hash >> 32).wrapping_add(u64::from(last) << 57 | u64::from(last));
    }

    /// This is the mark that ends every string.
    fn write_u8(&mut self, _: u8) {}

    fn finish(&self) -> u64 {
        self.0
    }
}

/// A name may be a whole file that is not DLX text, so only its start is shown.
fn quote(name: &str) -> String {
    match name.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &name[..end]),
        None => format!("{name:?}"),
    }
}

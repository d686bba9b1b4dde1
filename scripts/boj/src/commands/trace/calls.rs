//! Single calls as text: in a small tree, and on the stack.

use boj_files::{printable, tr};
use boj_trace::{Argument, Call, Ending, Named, Parameter, Search};

use super::Version;
use crate::table::grouped;
use crate::terminal::{self, BOLD, DIM, GREEN, cut};

/// Of a deeper stack, only the two ends are shown.
const STACK_ROWS: usize = 16;

fn list(values: &[Named]) -> String {
    let pairs = values.iter().map(|(name, value)| format!("{name}={value}"));
    printable(&pairs.collect::<Vec<String>>().join(", "))
}

/// The caller's loop variables, as `column=3`.
pub fn choice(call: &Call) -> String {
    list(&call.choices)
}

/// `place(row=2, board=[[true, …)`, with the longest arguments cut until it fits in `columns`.
pub fn signature(search: &Search, call: &Call, columns: usize) -> String {
    let function = &search.functions[call.function];
    let within = |room: usize| {
        let show = |(Parameter { name, .. }, argument): (&Parameter, &Argument)| match argument {
            Argument::Text(text) => Some(format!("{name}={}", cut(&printable(text), room))),
            Argument::Lost => Some(format!("{name}=…")),
            Argument::Opaque => None,
        };
        let known = function.parameters.iter().zip(&call.arguments).filter_map(show);
        format!("{}({})", function.name, known.collect::<Vec<String>>().join(", "))
    };
    let mut tries = (6..=columns).rev().map(within);
    tries
        .find(|text| console::measure_text_width(text) <= columns)
        .unwrap_or_else(|| cut(&within(6), columns))
}

/// What came of a call: `→ 2`, `→ best=7`, or nothing.
pub fn outcome(call: &Call) -> String {
    match &call.value {
        Some(value) => format!("→ {}", cut(&printable(value), 24)),
        None if call.improved.is_empty() => String::new(),
        None => format!("→ {}", list(&call.improved)),
    }
}

/// One call on one line, after `prefix`.
pub fn line(search: &Search, call: &Call, prefix: &str) -> String {
    let (choice, outcome) = (choice(call), outcome(call));
    let choice = if choice.is_empty() { choice } else { format!("{BOLD}{choice}{BOLD:#}  ") };
    let is_result =
        call.has_all_children() && call.results > call.children.iter().map(|it| it.results).sum();
    let mark = match (is_result, call.calls) {
        _ if !call.has_returned || !search.looks_for_answers => String::new(),
        (true, _) => format!("{GREEN}✓{GREEN:#}"),
        (false, 1) => format!("{DIM}✗{DIM:#}"),
        (false, _) => String::new(),
    };
    let end = format!("{outcome} {mark}");
    let taken = console::measure_text_width(&format!("{prefix}{choice} {end}"));
    let signature =
        signature(search, call, terminal::columns().min(100).saturating_sub(taken).max(20));
    format!("{prefix}{choice}{signature} {}", end.trim()).trim_end().to_owned() + "\n"
}

pub fn tree(search: &Search) -> String {
    fn below(search: &Search, call: &Call, indent: &str) -> String {
        let child = |(index, child): (usize, &Call)| {
            let (branch, trunk) =
                if index + 1 == call.children.len() { ("└ ", "  ") } else { ("├ ", "│ ") };
            line(search, child, &format!("{DIM}{indent}{branch}{DIM:#}"))
                + &below(search, child, &format!("{indent}{trunk}"))
        };
        call.children.iter().enumerate().map(child).collect()
    }
    search.roots.iter().map(|root| line(search, root, "  ") + &below(search, root, "  ")).collect()
}

/// Where each search was when the run was cut short.
pub fn stacks(version: &Version) -> String {
    let (trace, tag, mut text) = (&version.traced.trace, &version.tag, String::new());
    let is_cut_short = !trace.ending.is_complete() || trace.ending == Ending::Panicked;
    for search in trace.searches.iter().filter(|search| is_cut_short && !search.stack.is_empty()) {
        text += &format!("\n{BOLD}{}{BOLD:#}\n", tr!("Where it was{tag}", "멈춘 위치{tag}"));
        let hidden = STACK_ROWS / 2..search.stack.len().saturating_sub(STACK_ROWS / 2);
        let width = search.stack.last().map_or(0, |call| grouped(call.depth as u64).len());
        for (index, call) in search.stack.iter().enumerate() {
            if !hidden.contains(&index) {
                let depth = grouped(call.depth as u64);
                text += &line(search, call, &format!("  {DIM}{depth:>width$}{DIM:#}  "));
            } else if index == hidden.start {
                text += &format!("  {:>width$}\n", "…");
            }
        }
    }
    text
}

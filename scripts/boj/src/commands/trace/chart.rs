//! The calls and dead ends at each depth, as a bar chart.

use boj_files::{printable, tr};
use boj_trace::{Level, Search, Trace};

use super::calls;
use super::words::totals;
use crate::table::{self, Table, grouped};
use crate::terminal::{self, BLUE, BOLD, DIM};

const SHADE: anstyle::Style = anstyle::AnsiColor::Red.on_default();

/// More depths than this share rows.
pub const MOST_ROWS: usize = 32;
const WIDEST_BAR: usize = 40;
/// A tree of so few calls is drawn whole.
const SMALL_TREE: u64 = 40;
/// Further searches get only their totals.
const MOST_CHARTS: usize = 4;

pub fn searches(trace: &Trace) -> String {
    let mut text = String::new();
    for (index, search) in trace.searches.iter().enumerate() {
        text += &format!("\n{}{}\n", heading(search), totals(search));
        if index < MOST_CHARTS {
            text += &format!("\n{}", chart(search));
            if search.total().calls <= SMALL_TREE && search.is_whole() {
                text += &format!("\n{}", calls::tree(search));
            }
        }
    }
    text
}

/// A line for each function of the search.
fn heading(search: &Search) -> String {
    let mut text = String::new();
    for function in search.functions.iter().filter(|function| function.calls() > 0) {
        text += &format!("{BOLD}{}{BOLD:#}", printable(&function.path));
        if function.calls() < search.total().calls {
            text += &format!(" ×{}", grouped(function.calls()));
        }
        text += &format!("  {DIM}{}{DIM:#}\n", function.place);
    }
    text
}

/// The depths that row number `row` stands for.
pub fn depths(row: usize, step: usize, depth: usize) -> String {
    let (first, last) = (row * step, depth.min((row + 1) * step) - 1);
    if first == last { first.to_string() } else { format!("{first}-{last}") }
}

/// The dead ends are the shaded end of the bar.
pub fn bar(level: Level, most: u64, columns: usize) -> String {
    let cells = |calls: u64| (calls as f64 / most as f64 * columns as f64).round() as usize;
    match (cells(level.calls), cells(level.dead_ends)) {
        _ if level.calls == 0 => String::new(),
        (_, 0) => {
            format!("{BLUE}{}{BLUE:#}", table::bar(level.calls as f64 / most as f64, columns))
        }
        (all, dead) => {
            format!("{BLUE}{}{BLUE:#}{SHADE}{}{SHADE:#}", "█".repeat(all - dead), "░".repeat(dead))
        }
    }
}

/// Draws a table with `bars` bars in a row, as wide as the terminal has room for.
pub fn fitted(bars: usize, draw: impl Fn(usize) -> Table) -> Table {
    let room = terminal::columns().saturating_sub(draw(1).width() + 1);
    draw((room / bars).clamp(4, WIDEST_BAR / bars))
}

fn chart(search: &Search) -> Table {
    let step = search.depth().div_ceil(MOST_ROWS);
    let levels = search.levels(step);
    let most = levels.iter().map(|level| level.calls).max().unwrap_or(1);
    fitted(1, |columns| {
        let mut heads = vec![tr!("depth", "깊이"), tr!("calls", "호출")];
        heads.extend(search.looks_for_answers.then(|| tr!("dead ends ░", "막다른 호출 ░")));
        let mut table = Table::new(if search.looks_for_answers { ">>><" } else { ">><" }, heads);
        for (row, &level) in levels.iter().enumerate() {
            let mut cells = vec![depths(row, step, search.depth()), grouped(level.calls)];
            cells.extend(search.looks_for_answers.then(|| grouped(level.dead_ends)));
            table.row(cells.into_iter().chain([bar(level, most, columns)]));
        }
        table
    })
}

//! Columns of text and bars.

use std::fmt;

use console::{Alignment, measure_text_width, pad_str};

use crate::terminal::DIM;

pub struct Table {
    /// `<` or `>` for each column.
    alignments: &'static str,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(alignments: &'static str, heads: impl IntoIterator<Item = String>) -> Self {
        let dim = |head: String| if head.is_empty() { head } else { format!("{DIM}{head}{DIM:#}") };
        Self { alignments, rows: vec![heads.into_iter().map(dim).collect()] }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }

    /// The columns that it takes now.
    pub fn width(&self) -> usize {
        self.to_string().lines().map(measure_text_width).max().unwrap_or(0)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| {
            let cells = self.rows.iter().filter_map(|row| row.get(column));
            cells.map(|cell| measure_text_width(cell)).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..self.alignments.len()).map(width).collect();
        for row in &self.rows {
            let mut line = String::new();
            let cells = row.iter().zip(&widths).zip(self.alignments.chars());
            for ((cell, &width), side) in cells.filter(|((_, width), _)| **width > 0) {
                let side = if side == '<' { Alignment::Left } else { Alignment::Right };
                line += &format!("  {}", pad_str(cell, width, side, None));
            }
            writeln!(formatter, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

/// A bar that fills `share` of `columns`, to an eighth of one. It is never empty.
pub fn bar(share: f64, columns: usize) -> String {
    let eighths = ((share * columns as f64 * 8.0).round() as usize).max(1);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

//! Draws `docs/performance.svg` from the tables that `docs/performance.md` marks for it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

const START: &str = "<!-- chart -->";
const END: &str = "<!-- end of chart -->";
const WIDTH: f64 = 900.0;
const ROW_HEIGHT: usize = 19;
/// Where a ratio of 1 stands, and how far each factor of ten takes a bar.
const AXIS: f64 = 500.0;
const DECADE: f64 = 120.0;

enum Line<'a> {
    Heading(&'a str),
    Bar { label: String, ratio: f64 },
}

fn main() -> io::Result<()> {
    fs::write(docs("performance.svg"), draw(&parse(&fs::read_to_string(docs("performance.md"))?)))
}

fn docs(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(file)
}

/// A table's columns are the case, our time, and a ratio under each baseline's name.
fn parse(page: &str) -> Vec<Line<'_>> {
    let marked = page.split(START).skip(1).filter_map(|rest| rest.split(END).next());
    let (mut lines, mut baselines) = (Vec::new(), Vec::new());
    for line in marked.flat_map(str::lines) {
        match &Vec::from_iter(line.split('|').map(str::trim))[..] {
            [title] if title.starts_with('#') => {
                lines.push(Line::Heading(title.trim_start_matches(['#', ' '])));
            }
            ["", "case", _, names @ ..] => baselines = names.to_vec(),
            ["", case, _, ratios @ ..] => {
                lines.extend(baselines.iter().zip(ratios).filter_map(|(baseline, ratio)| {
                    let label = format!("{case}, against {baseline}");
                    Some(Line::Bar { label, ratio: ratio.parse().ok()? })
                }));
            }
            _ => {}
        }
    }
    lines
}

fn draw(lines: &[Line<'_>]) -> String {
    let height = (lines.len() + 3) * ROW_HEIGHT;
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {WIDTH} {height}' \
         font-family='sans-serif' font-size='12'>\n<rect width='100%' height='100%' fill='white'/>\n"
    );
    svg += &text(AXIS - 12.0, ROW_HEIGHT, "end", "times as fast as the baseline (logarithmic)");
    for decade in 0..=3 {
        let x = AXIS + DECADE * f64::from(decade);
        svg += &format!("<path d='M{x} {}V{height}' stroke='#ccc'/>\n", ROW_HEIGHT + 5);
        svg += &text(x, ROW_HEIGHT, "middle", &10_u32.pow(decade).to_string());
    }
    for (line, y) in lines.iter().zip((2 * ROW_HEIGHT..).step_by(ROW_HEIGHT)) {
        svg += &match line {
            Line::Heading(title) => {
                format!("<g font-weight='bold'>{}</g>\n", text(8.0, y, "start", title))
            }
            Line::Bar { label, ratio } => bar(y, label, *ratio),
        };
    }
    svg + "</svg>\n"
}

fn bar(y: usize, label: &str, ratio: f64) -> String {
    let end = AXIS + DECADE * ratio.log10();
    let colour = if ratio >= 1.0 { "#2a7f62" } else { "#c0392b" };
    format!("<path d='M{AXIS} {}H{end:.1}' stroke='{colour}' stroke-width='12'/>\n", y - 4)
        + &text(AXIS - 40.0, y, "end", label)
        + &text(end.max(AXIS) + 5.0, y, "start", &ratio.to_string())
}

fn text(x: f64, y: usize, anchor: &str, words: &str) -> String {
    let words = words.replace('`', "").replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x='{x:.1}' y='{y}' text-anchor='{anchor}'>{words}</text>\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chart_shows_the_current_tables() {
        let page = fs::read_to_string(docs("performance.md")).unwrap();
        let lines = parse(&page);
        assert!(lines.iter().any(|line| matches!(line, Line::Bar { .. })));
        let current = fs::read_to_string(docs("performance.svg")).unwrap() == draw(&lines);
        assert!(current, "run `cargo run -p boj-bench --bin chart`");
    }
}

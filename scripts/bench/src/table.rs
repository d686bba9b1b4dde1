//! Prints results as a Markdown table, a row as soon as it is measured.

use crate::Timing;
use std::time::Duration;

/// What a row has to show.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// Nothing: the row is for comparison.
    None,
    /// Ours is at least so many times as fast as the baseline.
    AtLeast(f64),
    /// Ours takes at most so many times the baseline's time.
    AtMostTime(f64),
}

/// A table whose header has been printed.
pub struct Table(());

impl Table {
    /// Prints the title and the header.
    pub fn new(title: &str) -> Self {
        println!("\n### {title}\n");
        println!("| case | ours | baseline | its time | times as fast | target |");
        println!("|---|--:|---|--:|--:|---|");
        Self(())
    }

    /// Prints ours beside one baseline.
    pub fn row(&self, case: &str, ours: &Timing, baseline: &Timing, target: Target) {
        println!("{}", format_row(case, ours, baseline, target));
    }
}

fn format_row(case: &str, ours: &Timing, baseline: &Timing, target: Target) -> String {
    let speed = baseline.time.as_secs_f64() / ours.time.as_secs_f64();
    let outcome = |met: bool| if met { "met" } else { "MISSED" };
    let target = match target {
        Target::None => String::new(),
        Target::AtLeast(times) => format!("{times}: {}", outcome(speed >= times)),
        Target::AtMostTime(times) => {
            let share = 1.0 / speed;
            format!("at most {times} of its time: {}, {share:.2}", outcome(share <= times))
        }
    };
    let (our_time, its_time) = (format_time(ours.time), format_time(baseline.time));
    let (case, name) = (case.replace('|', "\\|"), baseline.name.replace('|', "\\|"));
    format!("| {case} | {our_time} | {name} | {its_time} | {speed:.2} | {target} |")
}

/// Three significant digits, in a unit that suits them.
fn format_time(time: Duration) -> String {
    let nanos = time.as_nanos() as f64;
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (scale, unit) = units.into_iter().find(|&(scale, _)| nanos >= scale).unwrap_or((1.0, "ns"));
    let value = nanos / scale;
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_says_whether_its_target_is_met() {
        let ours = Timing { name: "ours".into(), time: Duration::from_micros(2500) };
        let plain = Timing { name: "a | b".into(), time: Duration::from_millis(125) };
        let row = |target: Target| format_row("N = 14", &ours, &plain, target);
        assert_eq!(
            row(Target::AtLeast(25.0)),
            "| N = 14 | 2.50 ms | a \\| b | 125 ms | 50.00 | 25: met |"
        );
        assert!(row(Target::AtLeast(60.0)).ends_with("| 60: MISSED |"));
        assert!(row(Target::AtMostTime(0.1)).ends_with("met, 0.02 |"));
        assert!(row(Target::AtMostTime(0.01)).ends_with("MISSED, 0.02 |"));
    }
}

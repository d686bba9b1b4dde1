//! The times at rising sizes as a bar chart, and what they show in words.

use boj_files::{printable, tr};
use boj_pipeline::Grown;
use boj_trace::{Fit, Growth, Point};

use crate::report::profile::duration;
use crate::table::{Table, bar, grouped};
use crate::terminal::{BLUE, BOLD};

const MOST_ROWS: usize = 8;
const BAR_COLUMNS: usize = 30;
/// An exponent this near to a usual one is given its name. A factor of log N adds about 0.1.
const NEAR: f64 = 0.25;

pub fn text(grown: &Grown) -> String {
    let names = Vec::from_iter(grown.sizes.iter().map(|size| printable(&size.name)));
    let (name, shape) = (names.first().map_or("N", String::as_str), &grown.shape);
    let mut text = match names.len() {
        0 | 1 => tr!("inputs: {shape}\n", "입력: {shape}\n"),
        _ => tr!(
            "inputs: {shape}, with {} growing together\n",
            "입력: {shape} ({} 모두 함께 증가)\n",
            names.join(", ")
        ),
    };
    text += &format!("\n{}\n{BOLD}{}{BOLD:#}\n", chart(grown, name), finding(grown, name));
    if let Some(Fit::Power { exponent, .. }) = grown.reference.as_ref().map(Growth::fit) {
        let power = power(name, exponent);
        text += &tr!("The reference grows as {power}.", "기준 풀이의 시간은 {power}에 비례합니다.");
    }
    text
}

/// The first size at a scale, or else the scale itself.
fn size(grown: &Grown, scale: f64) -> String {
    match grown.sizes.first() {
        Some(size) => grouped((size.limit as f64 * scale).ceil() as u64),
        None => format!("{:.1}%", scale * 100.0),
    }
}

fn time(growth: &Growth, scale: f64) -> String {
    let is_there = |point: &&Point| point.scale == scale;
    let words = |point: &Point| duration(point.cpu_ms / 1000.0);
    let stopped = growth.stopped.iter().find(is_there).map(|point| format!("> {}", words(point)));
    stopped.or(growth.points.iter().find(is_there).map(words)).unwrap_or_default()
}

fn chart(grown: &Grown, name: &str) -> Table {
    let Grown { solution, reference, .. } = grown;
    let points = Vec::from_iter(solution.points.iter().chain(&solution.stopped));
    let longest = points.iter().map(|point| point.cpu_ms).fold(f64::MIN_POSITIVE, f64::max);
    let heads = [name.to_owned(), tr!("time", "시간"), String::new()];
    let other = reference.as_ref().map(|_| tr!("reference", "기준 풀이"));
    let mut table = Table::new(">><>", heads.into_iter().chain(other));
    for &&Point { scale, cpu_ms } in &points[points.len().saturating_sub(MOST_ROWS)..] {
        let bar = format!("{BLUE}{}{BLUE:#}", bar(cpu_ms / longest, BAR_COLUMNS));
        let other = reference.as_ref().map(|it: &Growth| time(it, scale));
        table.row([size(grown, scale), time(solution, scale), bar].into_iter().chain(other));
    }
    table
}

fn finding(grown: &Grown, name: &str) -> String {
    let (growth, limit) = (&grown.solution, grown.time_limit.as_secs_f32());
    let is_whole = growth.points.last().is_some_and(|point| point.scale == 1.0);
    match (growth.fit(), growth.stopped) {
        (Fit::Power { exponent, ms_at_the_limits }, _) => {
            let (power, time) = (power(name, exponent), duration(ms_at_the_limits / 1000.0));
            tr!(
                "Time grows about as {power}, so near {time} at the limits; {limit} s is allowed.",
                "시간은 대략 {power}에 비례하므로, 최대 입력에서 약 {time} 걸립니다 (제한 {limit} s)."
            )
        }
        (Fit::Flat, _) if is_whole => tr!(
            "The time hardly grows, up to the limits.",
            "최대 입력까지 시간이 거의 늘지 않습니다."
        ),
        (Fit::Flat, _) => tr!(
            "Too few runs finished to show how the time grows.",
            "끝까지 실행된 입력이 너무 적어 시간이 어떻게 느는지 알 수 없습니다."
        ),
        (Fit::NoPower, None) => tr!(
            "The times fit no power of {name}.",
            "시간이 {name}의 어떤 거듭제곱에도 맞지 않습니다."
        ),
        (Fit::NoPower, Some(Point { scale, .. })) => tr!(
            "The times fit no power of {name}: they may grow exponentially, or jump.\nIt ran out of time at {name} = {}.",
            "시간이 {name}의 어떤 거듭제곱에도 맞지 않습니다. 지수적으로 늘거나 갑자기 뛰는 것 같습니다.\n{name} = {}에서 시간 제한을 넘었습니다.",
            size(grown, scale)
        ),
    }
}

fn power(name: &str, exponent: f64) -> String {
    let usual = [(0.5, "√N"), (1.0, "N"), (1.5, "N√N"), (2.0, "N²"), (3.0, "N³"), (4.0, "N⁴")];
    match usual.into_iter().find(|it| (it.0 - exponent).abs() < NEAR) {
        Some((_, words)) => words.replace('N', name),
        None => format!("{name}^{exponent:.1}"),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use boj_draw::Bound;

    use super::*;

    #[test]
    fn the_growth_is_told_in_words() {
        let growth = |whole_ms: f64, power: i32| {
            let point = |scale: f64| Point { scale, cpu_ms: 1.0 + whole_ms * scale.powi(power) };
            let points = [1e-5, 1.0 / 64.0, 1.0 / 32.0, 1.0 / 16.0, 0.125].map(point).to_vec();
            Growth { points, stopped: None }
        };
        let text = text(&Grown {
            shape: "random".to_owned(),
            sizes: vec![Bound { name: "K".to_owned(), limit: 80_000, reached: 0 }],
            solution: growth(40_000.0, 2),
            reference: Some(growth(200.0, 1)),
            time_limit: Duration::from_secs(1),
        });
        for part in ["10,000", "626 ms", "K²", " 40 s", "26 ms"] {
            assert!(text.contains(part), "{part}: {text}");
        }
    }
}

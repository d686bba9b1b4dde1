//! Where time and memory went, as an excerpt of the user's source with bars.

use std::collections::BTreeMap;
use std::path::Path;

use boj_files::{display_path, printable, read_source, tr};
use boj_pipeline::Profiled;
use boj_trace::{Ending, Held, Kind};
use unicode_width::UnicodeWidthStr;

use crate::table::{bar, grouped};
use crate::terminal::{BLUE, BOLD, DIM, cut, pad};

const COLUMNS: usize = 80;
const BAR_COLUMNS: usize = 8;
/// Lines with less of the whole are left to the JSON.
const SMALLEST_SHARE: f64 = 0.03;
/// With fewer, the shares are mostly chance.
const FEWEST_SAMPLES: u64 = 20;

/// A line with a bar. Its number is the bundle's.
struct Hot {
    line: usize,
    share: f64,
    figure: String,
    words: String,
}

/// The `most` slowest lines.
pub fn time(profiled: &Profiled, most: usize) -> String {
    let usage = &profiled.usage;
    let title = match usage.ending {
        Ending::TimeLimit => {
            let seconds = profiled.bounds.time.as_secs_f32();
            tr!("time by line, in the first {seconds} s", "줄별 시간 (처음 {seconds}초)")
        }
        _ => tr!(
            "time by line, of {}",
            "줄별 시간 (전체 {})",
            duration(profiled.run.cpu.as_secs_f64())
        ),
    };
    let hot = usage.time.iter().map(|&(line, samples): &(usize, u64)| {
        let share = samples as f64 / usage.samples as f64;
        let figure = format!("{:.0}%", share * 100.0);
        Hot { line, share, words: tr!("{figure} of the time", "시간의 {figure}"), figure }
    });
    let mut text = section(profiled, &title, hot.take(most));
    if usage.samples < FEWEST_SAMPLES && usage.ending != Ending::TimeLimit {
        text += &tr!(
            "    The run was too short to measure well. Try a larger input.\n",
            "    실행이 너무 짧아 정확히 잴 수 없습니다. 더 큰 입력을 써 보세요.\n"
        );
    }
    text
}

/// The `most` lines that held most at the peak.
pub fn memory(profiled: &Profiled, most: usize) -> String {
    let (usage, peak, limit) = (&profiled.usage, size(profiled.peak_kb()), profiled.limit_mb);
    let title = match usage.ending.is_complete() {
        true => tr!(
            "memory at the peak: {peak}; the limit is {limit} MB",
            "최대 메모리: {peak} (제한 {limit} MB)"
        ),
        false => tr!(
            "memory until it was stopped: {peak}; the limit is {limit} MB",
            "중단될 때까지의 최대 메모리: {peak} (제한 {limit} MB)"
        ),
    };
    let [heap, stack, statics] = usage.heap_stack_static_kb().map(size);
    let parts = tr!(
        "heap {heap}, stack {stack}, statics {statics}",
        "힙 {heap}, 스택 {stack}, 정적 변수 {statics}"
    );
    let hot = usage.memory.iter().map(|held: &Held| Hot {
        line: held.line,
        share: (held.kb as f64 / profiled.peak_kb() as f64).min(1.0),
        figure: size(held.kb),
        words: holding(held),
    });
    section(profiled, &format!("{title}{BOLD:#}\n    {parts}"), hot.take(most))
}

fn holding(held: &Held) -> String {
    let size = size(held.kb);
    match &held.kind {
        Kind::Code | Kind::Wait => tr!("{size} on the heap", "힙 {size}"),
        Kind::Array => tr!("{size} on the stack", "스택 {size}"),
        Kind::Static => tr!("{size} in a static", "정적 변수 {size}"),
        Kind::Recursion(None) => tr!("{size} of stack, as it recursed", "재귀 호출로 스택 {size}"),
        Kind::Recursion(Some(name)) => {
            tr!("{size} of stack, as `{name}` recursed", "`{name}`의 재귀 호출로 스택 {size}")
        }
    }
}

fn size(kb: u64) -> String {
    match kb {
        0..1024 => format!("{kb} KB"),
        1024..10_240 => format!("{:.1} MB", kb as f64 / 1024.0),
        10_240..10_240_000 => format!("{} MB", (kb + 512) >> 10),
        _ => format!("{} GB", kb >> 20),
    }
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.1} ms", seconds * 1000.0),
        ..1.0 => format!("{:.0} ms", seconds * 1000.0),
        ..10.0 => format!("{seconds:.1} s"),
        _ => format!("{} s", grouped(seconds.round() as u64)),
    }
}

/// The excerpt of each file, and then each line as editors look for it.
fn section(profiled: &Profiled, title: &str, hot: impl Iterator<Item = Hot>) -> String {
    let hot: Vec<Hot> = hot.filter(|it: &Hot| it.share >= SMALLEST_SHARE).collect();
    let mut files: BTreeMap<&Path, BTreeMap<usize, &Hot>> = BTreeMap::new();
    let mut places = String::new();
    for it in &hot {
        let (path, line) = profiled.place(it.line);
        files.entry(path).or_default().entry(line).or_insert(it);
        places += &format!("    {}:{line}: {}\n", display_path(path), it.words);
    }
    let mut text = format!("  {BOLD}{title}{BOLD:#}\n");
    for (path, hot) in &files {
        text.extend((files.len() > 1).then(|| format!("    {DIM}{}{DIM:#}\n", display_path(path))));
        text += &excerpt(profiled, path, hot);
    }
    text + &places
}

/// Each hot line with the line after it, under the loops and the recursive function that it is in.
fn excerpt(profiled: &Profiled, path: &Path, hot: &BTreeMap<usize, &Hot>) -> String {
    let source = read_source(path).unwrap_or_default().replace('\t', "    ");
    let lines: Vec<&str> = source.lines().collect();
    let code = |line: usize| lines.get(line - 1).copied().unwrap_or_default().trim_end();
    let indent = |line: usize| code(line).bytes().take_while(|&byte: &u8| byte == b' ').count();
    let counts = profiled.usage.rounds.iter().chain(&profiled.usage.calls);
    let counts: BTreeMap<usize, u64> = (counts
        .map(|(&line, &count)| (profiled.place(line), count)))
    .filter_map(|((file, line), count)| (file == path).then_some((line, count)))
    .collect();

    let mut shown = Vec::from_iter(hot.keys().copied());
    for &line in hot.keys() {
        let goes_on = !code(line).ends_with([';', '}']) && !code(line + 1).is_empty();
        shown.extend(goes_on.then_some(line + 1));
        let mut depth = indent(line);
        for above in (1..line).rev().filter(|&above: &usize| !code(above).is_empty()) {
            // A long signature ends on a line as shallow as its first.
            if indent(above) < depth && !code(above).trim_start().starts_with([')', '{']) {
                depth = indent(above);
                shown.extend(counts.contains_key(&above).then_some(above));
            }
        }
    }
    shown.sort_unstable();
    shown.dedup();

    let margin = shown.iter().map(|&line: &usize| indent(line)).min().unwrap_or(0);
    let digits = shown.last().map_or(1, |last: &usize| last.to_string().len());
    let row = |&line: &usize| {
        let (figure, share) = hot.get(&line).map_or(("", 0.0), |it: &&Hot| (&it.figure, it.share));
        let bar =
            pad(&if share > 0.0 { bar(share, BAR_COLUMNS) } else { String::new() }, BAR_COLUMNS);
        let count =
            counts.get(&line).map(|&it: &u64| format!(" ×{}", grouped(it))).unwrap_or_default();
        let room = COLUMNS - (4 + 7 + 1 + BAR_COLUMNS + 1 + digits + 3) - count.width();
        let code = cut(&printable(&code(line)[margin..]), room);
        let end = if count.is_empty() { code } else { pad(&code, room) + &count };
        format!("    {figure:>7} {BLUE}{bar}{BLUE:#} {DIM}{line:digits$} │{DIM:#} {end}\n")
    };
    shown.iter().map(row).collect()
}

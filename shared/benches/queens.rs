//! The 9663 submission, built as the judge builds it, beside the plain recursion and any peers.
//!
//! `cargo bench -p boj-shared --bench queens -- 17 18` measures other sizes than 14 and 16.
//! `BOJ_QUEENS_PEERS` lists programs that take N as their argument and print the count.

use boj_bench::{
    build_like_the_judge, build_submission, peers, race, Contender, Peer, Table, Target,
};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

/// OEIS A000170.
const COUNTS: [(usize, u64); 6] =
    [(13, 73712), (14, 365596), (15, 2279184), (16, 14772512), (17, 95815104), (18, 666090624)];
/// Above this, the plain recursion takes minutes.
const LARGEST_PLAIN: usize = 16;

fn main() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("queens");
    fs::create_dir_all(&folder).expect("the target folder can be written");
    let peers = peers("BOJ_QUEENS_PEERS");
    let ours = build_submission(&["9663"], &folder.join("submission.rs"));
    let path = build_like_the_judge(&package.join("benches/queens/plain.rs"), &folder);
    let plain = Peer { name: "plain recursion".into(), path };

    let mut sizes: Vec<usize> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    if sizes.is_empty() {
        sizes = vec![14, 16];
    }
    let table = Table::new("N-Queens count: whole programs, one thread");
    for n in sizes {
        let input = folder.join("input");
        fs::write(&input, format!("{n}\n")).expect("the target folder can be written");
        let submission = || {
            let mut command = Command::new(&ours);
            command.stdin(File::open(&input).expect("the input was just written"));
            command
        };
        let mut contenders = vec![Contender::process("ours", submission, checker("ours", n))];
        for peer in (n <= LARGEST_PLAIN).then_some(&plain).into_iter().chain(&peers) {
            let command = move || {
                let mut command = Command::new(&peer.path);
                command.arg(n.to_string());
                command
            };
            contenders.push(Contender::process(&peer.name, command, checker(&peer.name, n)));
        }
        let timings = race(if n <= 14 { 11 } else { 3 }, contenders);
        for baseline in &timings[1..] {
            let target = match n {
                14 if baseline.name == plain.name => Target::AtLeast(25.0),
                16 if baseline.name == plain.name => Target::AtLeast(35.0),
                _ => Target::None,
            };
            table.row(&format!("N = {n}"), &timings[0], baseline, target);
        }
        if timings.len() == 1 {
            println!("| N = {n} | {:.2?} | | | | |", timings[0].time);
        }
    }
    compare_threads();
}

fn known_count(n: usize) -> u64 {
    let Some(&(_, count)) = COUNTS.iter().find(|&&(size, _)| size == n) else {
        shared::fail(format!("this benchmark takes N from 13 to 18, not {n}"))
    };
    count
}

fn checker(name: &str, n: usize) -> impl Fn(&[u8]) + '_ {
    let expected = known_count(n).to_string();
    move |output| assert_eq!(String::from_utf8_lossy(output).trim(), expected, "{name}, N = {n}")
}

fn compare_threads() {
    let count_on = |threads: usize| {
        assert_eq!(shared::queens::count_on_threads(16, threads), known_count(16));
    };
    // Virtual processors may share a core. Two counts that have nothing in common show what a
    // second thread can bring on this machine.
    let side_by_side = || {
        let start = Instant::now();
        std::thread::scope(|scope| {
            scope.spawn(|| count_on(1));
            scope.spawn(|| count_on(1));
        });
        start.elapsed() / 2
    };
    let contenders = vec![
        Contender::closure("one thread", || count_on(1)),
        Contender::closure("two threads", || count_on(2)),
        Contender::self_timed("side by side", side_by_side),
    ];
    let timings = race(21, contenders);
    let table = Table::new("N-Queens count at N = 16: wall-clock time for a count");
    table.row("two threads", &timings[1], &timings[0], Target::AtLeast(1.8));
    table.row("two separate counts at once", &timings[2], &timings[0], Target::None);
}

//! The 15552 submission, from start to exit, in CPU time. `BOJ_IO_PEERS` lists other programs for it.

use crate::channel::{start_feeder, this_program, Channel};
use crate::{as_lines, random, COUNT, ROUNDS};
use boj_bench::{build_submission, peers, race, Contender, Table, Target};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

pub fn run(folder: &Path) {
    let ours = build_submission(&["15552"], &folder.join("submission.rs"));
    let pairs = random(|rng| (rng.u32(1..=1000), rng.u32(1..=1000)));
    let lines: Vec<String> = pairs.iter().map(|(a, b)| format!("{a} {b}")).collect();
    let expected = as_lines(&pairs.iter().map(|(a, b)| a + b).collect::<Vec<_>>());
    let input = folder.join("sums");
    fs::write(&input, format!("{COUNT}\n{}", as_lines(&lines))).unwrap();

    let table = Table::new("15552, a million sums");
    for channel in Channel::BOTH {
        let time = |command: Command| time_sums(command, channel, &input, &expected);
        let mut contenders = vec![
            Contender::self_timed("ours", || time(Command::new(&ours))),
            Contender::self_timed("std parse and itoa", || time(this_program("--plain-sums"))),
        ];
        for peer in peers("BOJ_IO_PEERS") {
            let run = move || time(Command::new(&peer.path));
            contenders.push(Contender::self_timed(&peer.name, run));
        }
        let timings = race(ROUNDS, contenders);
        table.row(channel.name(), &timings[0], &timings[1], Target::AtLeast(2.5));
        for peer in &timings[2..] {
            table.row(channel.name(), &timings[0], peer, Target::None);
        }
    }
}

fn time_sums(mut command: Command, channel: Channel, input: &Path, expected: &str) -> Duration {
    let (answer, time) = if channel == Channel::File {
        let path = input.with_extension("out");
        command.stdin(File::open(input).unwrap()).stdout(File::create_new(&path).unwrap());
        let (_, time) = boj_bench::run(&mut command);
        let answer = fs::read(&path).unwrap();
        fs::remove_file(&path).unwrap();
        (answer, time)
    } else {
        let mut feeder = start_feeder(input);
        let result = boj_bench::run(command.stdin(feeder.stdout.take().unwrap()));
        assert!(feeder.wait().unwrap().success());
        result
    };
    assert!(answer == expected.as_bytes(), "{command:?} gave wrong sums");
    time
}

pub fn plain_sums() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = text.split_ascii_whitespace().map(|word| word.parse::<u32>().unwrap());
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut digits = itoa::Buffer::new();
    for _ in 0..numbers.next().unwrap() {
        let sum = numbers.next().unwrap() + numbers.next().unwrap();
        output.write_all(digits.format(sum).as_bytes()).unwrap();
        output.write_all(b"\n").unwrap();
    }
    output.flush().unwrap();
}

//! `Bitset` beside plain loops over words, the 18439 submission beside the word-at-a-time LCS, and
//! both beside any peers. `-- shift`, `-- small`, `-- medium`, `-- large` or `-- lcs` runs one part.
//!
//! `BOJ_LCS_PEERS` lists solutions of 18439. `BOJ_BITSET_PEERS` lists programs that do as
//! `bitset/driver.rs` does. One reads an operation, a number of repeats, two sets as strings of 0
//! and 1, and the distances for `or_shl`. It prints a checksum, and the nanoseconds that the
//! repeats took.

mod common;

use boj_bench::{build_submission, peers, race, run, Contender, Peer, Table, Target};
use common::{is_wanted, Folder};
use fastrand::Rng;
use std::time::Duration;

const ROUNDS: usize = 15;
const SIZES: [(&str, usize); 3] = [("small", 1000), ("medium", 100_000), ("large", 10_000_000)];

fn main() {
    let folder = Folder::new("bitset");
    if ["shift", "small", "medium", "large"].into_iter().any(is_wanted) {
        let plain = folder.baseline("plain loops", "benches/bitset/plain.rs");
        let mut programs = vec![folder.ours("benches/bitset/ours.rs"), plain];
        programs.extend(peers("BOJ_BITSET_PEERS"));
        if is_wanted("shift") {
            compare_shifts(&folder, &programs);
        }
        for (_, bits) in SIZES.into_iter().filter(|(part, _)| is_wanted(part)) {
            compare_operations(&folder, &programs, bits);
        }
    }
    if is_wanted("lcs") {
        compare_lcs(&folder);
    }
}

struct Job {
    operation: &'static str,
    repeats: usize,
    sets: [Vec<bool>; 2],
    shifts: Vec<usize>,
}

impl Job {
    fn text(&self) -> String {
        let digits = |set: &Vec<bool>| set.iter().map(|&bit| if bit { '1' } else { '0' }).collect();
        let [a, b]: [String; 2] = self.sets.each_ref().map(digits);
        let shifts: Vec<String> = self.shifts.iter().map(usize::to_string).collect();
        format!("{} {}\n{a}\n{b}\n{}\n", self.operation, self.repeats, shifts.join(" "))
    }

    /// The checksum, found one position at a time. The number of repeats is odd.
    fn answer(&self) -> u64 {
        let [mut a, b] = self.sets.clone();
        let sum =
            |set: &[bool]| (0..).zip(set).filter(|pair| *pair.1).map(|pair| pair.0).sum::<u64>();
        let mut each = 0;
        match self.operation {
            "and" => a.iter_mut().zip(b).for_each(|(a, b)| *a &= b),
            "or" => a.iter_mut().zip(b).for_each(|(a, b)| *a |= b),
            "xor" => a.iter_mut().zip(b).for_each(|(a, b)| *a ^= b),
            "count" => each = a.iter().filter(|&&bit| bit).count() as u64,
            "iterate" => each = sum(&a),
            _ => self.shifts.iter().for_each(|&by| {
                let old = a.clone();
                a[by..].iter_mut().zip(old).for_each(|(a, old)| *a |= old);
            }),
        }
        each.wrapping_mul(self.repeats as u64).wrapping_add(sum(&a))
    }

    /// Prints the time of 1,000 repeats.
    fn compare(&self, case: &str, folder: &Folder, programs: &[Peer], table: &Table) {
        folder.set_input(&self.text());
        let answer = self.answer().to_string();
        let time = |program: &Peer| {
            let output = String::from_utf8(run(&mut folder.command(program)).0).expect("text");
            let (checksum, nanoseconds) = output.trim().split_once(' ').expect("two numbers");
            assert_eq!(checksum, answer, "{}, {case}", program.name);
            Duration::from_nanos(nanoseconds.parse().expect("a number")) * 1000
                / self.repeats as u32
        };
        let contenders =
            programs.iter().map(|program| Contender::self_timed(&program.name, || time(program)));
        let timings = race(ROUNDS, contenders.collect());
        timings[1..].iter().for_each(|other| table.row(case, &timings[0], other, Target::None));
    }
}

fn compare_shifts(folder: &Folder, programs: &[Peer]) {
    const BITS: usize = 500_001;
    let table = Table::new("1,000 times `set |= set << k` on 500,001 bits");
    let mut random = Rng::with_seed(1);
    // Multiples of 3 never fill the set, so a wrong shift shows in the checksum.
    let spread = (0..BITS).map(|i| i % 3 == 0 && random.u8(..) == 0).collect();
    let zero = (0..BITS).map(|i| i == 0).collect();
    for (case, start, repeats, largest) in
        [("members all over", spread, 5001, 3000), ("subset sums, from 0 up", zero, 1001, 330)]
    {
        let shifts = (0..repeats).map(|_| 3 * random.usize(1..=largest)).collect();
        let job = Job { operation: "or_shl", repeats, sets: [start, vec![false; BITS]], shifts };
        job.compare(case, folder, programs, &table);
    }
}

fn compare_operations(folder: &Folder, programs: &[Peer], bits: usize) {
    let table = Table::new(&format!("1,000 operations on {bits} bits"));
    let mut random = Rng::with_seed(2);
    // Each case has an operation, the share of members, and the positions to go through in all.
    for (case, operation, share, positions) in [
        ("and", "and", 0.5, 500_000_000),
        ("or", "or", 0.5, 500_000_000),
        ("xor", "xor", 0.5, 500_000_000),
        ("count", "count", 0.5, 200_000_000),
        ("iterate, half full", "iterate", 0.5, 10_000_000),
        ("iterate, 1% full", "iterate", 0.01, 100_000_000),
    ] {
        let sets = [(); 2].map(|()| (0..bits).map(|_| random.f64() < share).collect());
        let job = Job { operation, repeats: (positions / bits) | 1, sets, shifts: Vec::new() };
        job.compare(case, folder, programs, &table);
    }
}

fn compare_lcs(folder: &Folder) {
    let plain = folder.baseline("a word at a time", "benches/bitset/lcs_words.rs");
    let path = build_submission(&["18439"], &folder.0.join("submission.rs"));
    let mut programs = vec![Peer { name: "ours".into(), path }, plain];
    programs.extend(peers("BOJ_LCS_PEERS"));

    let table = Table::new("18439 at 50,000 letters: whole programs");
    let mut random = Rng::with_seed(18439);
    let mut letters =
        |last: char| -> Vec<char> { (0..50_000).map(|_| random.char('A'..=last)).collect() };
    let mut sorted = letters('Z');
    sorted.sort_unstable();
    // Each strip of the sweep ends in a gap, so its carry is guessed, and often wrongly.
    let mut gaps = letters('D');
    gaps.chunks_mut(6300).for_each(|strip| strip[4000..].fill('Z'));
    for (case, first, second) in [
        ("26 letters", letters('Z'), letters('Z')),
        ("2 letters", letters('B'), letters('B')),
        ("the first line sorted", sorted, letters('Z')),
        ("long gaps without a match", gaps, letters('D')),
    ] {
        let answer = lcs_by_table(&first, &second).to_string();
        folder.set_input(&format!("{}\n{}\n", String::from_iter(first), String::from_iter(second)));
        let contenders = programs.iter().map(|program| {
            let check = |output: &[u8]| {
                assert_eq!(output.trim_ascii(), answer.as_bytes(), "{}, {case}", program.name);
            };
            Contender::process(&program.name, || folder.command(program), check)
        });
        let timings = race(11, contenders.collect());
        timings[1..].iter().for_each(|other| table.row(case, &timings[0], other, Target::None));
    }
}

fn lcs_by_table(first: &[char], second: &[char]) -> u16 {
    let mut row = vec![0_u16; first.len()];
    for letter in second {
        let (mut left, mut diagonal) = (0, 0);
        for (cell, other) in row.iter_mut().zip(first) {
            left = left.max((*cell).max(diagonal + u16::from(letter == other)));
            diagonal = std::mem::replace(cell, left);
        }
    }
    row[first.len() - 1]
}

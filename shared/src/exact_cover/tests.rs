//! Holds the searches equal to a naive one, on problems that are shaped to reach each of them.

use super::choice::Ranks;
use super::ExactCover;
use crate::cpu::PORTABLE_ONLY;
use crate::random::random;

struct Problem {
    primary: usize,
    secondary: usize,
    options: Vec<Vec<usize>>,
}

impl Problem {
    /// Plants `solutions` partitions of the primary items among `extra` random options.
    fn random(seed: u64, [primary, secondary, length, solutions, extra]: [usize; 5]) -> Self {
        let mut random = random(seed);
        let mut options = Vec::new();
        for _ in 0..solutions {
            let mut items: Vec<usize> = (0..primary).collect();
            (1..primary).for_each(|i| items.swap(i, random(i + 1)));
            options.extend(items.chunks(length).map(<[usize]>::to_vec));
        }
        for _ in 0..extra {
            options.push((0..length).map(|_| random(primary + secondary)).collect());
        }
        // The first partition stays a solution.
        for option in options.iter_mut().skip(primary.div_ceil(length)) {
            option.extend((0..random(3).min(secondary)).map(|_| primary + random(secondary)));
        }
        for option in &mut options {
            option.sort_unstable();
            option.dedup();
        }
        options.push(Vec::new());
        options.push(options[0].clone());
        Self { primary, secondary, options }
    }

    /// Eight pigeons and seven holes. One pigeon may stay out, if four others take given holes.
    /// The holes are primary items for an odd seed.
    fn pigeons(seed: u64) -> Self {
        let (mut random, holes, lock) = (random(seed), 8, 15);
        let first = random(7);
        let mut options = vec![vec![7, lock, lock + 1, lock + 2, lock + 3]];
        for (pigeon, hole) in (0..56).map(|i| (i / 7, i % 7)) {
            let is_wrong = (3..7).contains(&pigeon) && hole != (first + pigeon) % 7;
            let lock = is_wrong.then(|| lock + pigeon - 3);
            options.push([pigeon, holes + hole].into_iter().chain(lock).collect());
        }
        let primary = if seed % 2 == 1 { lock } else { holes };
        Self { primary, secondary: lock + 4 - primary, options }
    }

    /// Adds an item that is covered last, by options that keep the table from fitting in words.
    /// Each of them also needs one of the old secondary items, or none.
    fn with_idle_item(self, seed: u64, length: usize) -> Self {
        let (mut random, idle, end) = (random(seed), self.primary, self.primary + self.secondary);
        let mut options = self.options;
        options.iter_mut().flatten().for_each(|item| *item += usize::from(*item >= idle));
        for _ in 0..12 {
            let old = idle + 1 + random(2 * self.secondary);
            let items = [idle].into_iter().chain((old <= end).then_some(old));
            options.push(items.chain(end + 1..=end + length).collect());
        }
        Self { primary: self.primary + 1, secondary: self.secondary + length, options }
    }

    /// Gives each option a secondary item of its own, so that no subtree comes twice.
    fn without_repeats(mut self) -> Self {
        let end = self.primary + self.secondary;
        self.options.iter_mut().zip(end..).for_each(|(option, item)| option.push(item));
        Self { secondary: self.secondary + self.options.len(), ..self }
    }

    /// Puts `count` items in front, each with a single option.
    fn behind_forced_items(mut self, count: usize) -> Self {
        self.options.iter_mut().flatten().for_each(|item| *item += count);
        self.options.extend((0..count).map(|item| vec![item]));
        Self { primary: self.primary + count, ..self }
    }

    /// Turns each item into `copies`. The solutions stay, but the options no longer fit in words.
    fn widened(self, copies: usize) -> Self {
        let widen = |option: &Vec<usize>| -> Vec<usize> {
            option.iter().flat_map(|item| copies * item..copies * (item + 1)).collect()
        };
        let options = self.options.iter().map(widen).collect();
        Self { primary: copies * self.primary, secondary: copies * self.secondary, options }
    }

    /// Adds two items, one with `count` long options and a short one. Either option of the other
    /// rules out the long ones, which then lie dead in the lists of the old items.
    fn with_dead_options(self, seed: u64, count: usize) -> Self {
        let (mut random, switch) = (random(seed), self.primary + self.secondary + 2);
        let mut options = self.options;
        options.iter_mut().flatten().for_each(|item| *item += 2);
        options.extend([vec![0, switch], vec![0, switch], vec![1]]);
        options.extend((0..count).map(|_| vec![1, 2 + random(switch - 2), switch]));
        Self { primary: self.primary + 2, secondary: self.secondary + 1, options }
    }

    fn build(&self) -> ExactCover {
        let mut problem = ExactCover::new(self.primary, self.secondary).unwrap();
        for (number, option) in self.options.iter().enumerate() {
            assert_eq!(problem.add_option(option.iter().rev().copied()), Ok(number));
        }
        problem
    }

    /// Covers the lowest item that is left, in every way.
    fn naive(&self) -> Vec<Vec<usize>> {
        let mut starting_at = vec![Vec::new(); self.primary + self.secondary];
        for (number, option) in self.options.iter().enumerate() {
            option.iter().min().inspect(|&&item| starting_at[item].push(number));
        }
        let (mut solutions, mut stack) =
            (Vec::new(), vec![(Vec::new(), vec![false; starting_at.len()])]);
        while let Some((chosen, covered)) = stack.pop() {
            let Some(item) = (0..self.primary).find(|&item| !covered[item]) else {
                solutions.push(chosen);
                continue;
            };
            for &number in &starting_at[item] {
                if self.options[number].iter().all(|&item| !covered[item]) {
                    let mut covered = covered.clone();
                    self.options[number].iter().for_each(|&item| covered[item] = true);
                    stack.push(([&chosen[..], &[number]].concat(), covered));
                }
            }
        }
        solutions
    }
}

fn problems() -> impl Iterator<Item = Problem> {
    let tiny = (0..300).map(|seed| {
        let mut random = random(seed);
        Problem::random(seed, [random(9) + 1, random(5), random(3) + 1, random(3), random(14)])
    });
    // Around the most items that fit in a word, and the length of a group or a chunk of counts.
    let boundaries = (54..68).chain(126..131).chain(254..259).map(|primary| {
        Problem::random(primary as u64, [primary, primary % 3 * 4, primary / 7, 4, 30])
    });
    let shapes = [
        [18, 0, 3, 3, 50],   // a deep tree of short lists
        [12, 200, 2, 4, 60], // many secondary items
        [70, 0, 5, 4, 130],  // smaller tables, and then words
        [66, 60, 6, 8, 150], // the same with secondary items
        [10, 0, 9, 1, 600],  // counts past a byte
    ];
    let shaped = shapes.into_iter().zip(0..).map(|(shape, seed)| Problem::random(seed, shape));
    // With this many items, counts are undone one by one.
    let wide = (0..3).map(|seed| Problem::random(seed, [2400, 40, 300, 5, 0]));
    let late = (0..3).map(|seed| Problem::random(seed, [12, 3, 2, 2, 20]).behind_forced_items(100));
    // Large trees, in which smaller tables pay.
    let busy = (0..8).map(|seed| {
        Problem::random(seed, [18, seed as usize, 2, 2, 45]).widened(4 + seed as usize % 3)
    });
    let dead = (0..6).map(|seed| {
        Problem::random(seed, [14, seed as usize, 2, 2, 40]).with_dead_options(seed, 3000)
    });
    // Long runs without a solution, in a table that stays large.
    let barren = (0..12).map(|seed| {
        let pigeons = Problem::pigeons(seed).widened(1 + seed as usize % 3 * 2);
        pigeons.with_idle_item(seed, 60).without_repeats()
    });
    // Different choices often cover the same primary items, with or without the same secondary ones.
    let repeating = (0..12).map(|seed| {
        Problem::random(seed, [20, seed as usize % 4 * 8, 2, 3, 50])
            .widened(1 + seed as usize % 3 * 2)
    });
    tiny.chain(barren)
        .chain(repeating)
        .chain(dead)
        .chain(busy)
        .chain(boundaries)
        .chain(shaped)
        .chain(wide)
        .chain(late)
}

fn all_solutions(problem: &ExactCover) -> Vec<Vec<usize>> {
    let mut solutions = Vec::new();
    problem.for_each(|options| solutions.push(options.to_vec()));
    solutions
}

fn sorted(mut solutions: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    solutions.iter_mut().for_each(|options| options.sort_unstable());
    solutions.sort_unstable();
    solutions
}

#[test]
fn the_portable_search_finds_what_the_naive_one_does() {
    PORTABLE_ONLY.set(true);
    for (index, problem) in problems().enumerate() {
        let (ours, expected) = (problem.build(), sorted(problem.naive()));
        assert!(sorted(all_solutions(&ours)) == expected, "problem {index}");
        assert_eq!(ours.count(), expected.len() as u64);
        assert!(ours.solve().map_or(expected.is_empty(), |first| expected.contains(&first)));
    }
}

/// Needs AVX2, so `tests/avx2.rs` runs it.
pub fn the_vector_search_finds_the_same_in_the_same_order() {
    for (index, problem) in problems().enumerate() {
        let [portable, vector] = [true, false].map(|is_portable| {
            PORTABLE_ONLY.set(is_portable);
            all_solutions(&problem.build())
        });
        assert!(portable == vector, "problem {index}");
    }
}

#[test]
fn the_item_that_failed_most_wins_a_tie_however_long_the_search() {
    let mut ranks = Ranks::new(600);
    let mut counts = vec![3; 608];
    assert_eq!(ranks.best(&counts, 0).0, 0);
    for (item, times) in [(300, 1), (599, 2), (7, 50_000), (256, 100_000)] {
        (0..times).for_each(|_| ranks.blame(item));
        assert_eq!(ranks.best(&counts, 0).0, item as usize);
    }
    counts[511] = 2;
    assert_eq!(ranks.best(&counts, 0).0, 511);
    counts.fill(5000);
    counts[400] = 2000;
    assert_eq!(ranks.best(&counts, 0).0, 400);
}

use kit::{line, lines, Generator, Random};

const MOST: usize = 1_000_000;

fn input(random: &mut Random, count: usize) -> String {
    line([count]) + &lines(random.vec(count, |random| [random.int(1..=1000), random.int(1..=1000)]))
}

fn main() {
    Generator::new()
        .stress("small", 3, |random| {
            let count = random.length(1..=100);
            input(random, count)
        })
        .shape("every_sum", 1, |_| {
            line([1999]) + &lines((2..=2000).map(|sum| [sum / 2, sum - sum / 2]))
        })
        .shape("largest", 1, |random| input(random, MOST))
        .shape("longest_lines", 1, |_| line([MOST]) + &"1000 1000\n".repeat(MOST))
        .run();
}

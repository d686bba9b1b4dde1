use kit::{line, Generator, Random};
use std::ops::RangeInclusive;

fn input(numbers: &[u32], length: usize) -> String {
    line([numbers.len(), length]) + &line(numbers)
}

fn any_size(random: &mut Random, most: usize, values: RangeInclusive<u32>) -> String {
    let n = random.length(1..=most);
    let numbers = random.ints(n, values);
    input(&numbers, random.length(1..=n))
}

fn shuffled(random: &mut Random, mut numbers: [u32; 8], length: usize) -> String {
    random.shuffle(&mut numbers);
    input(&numbers, length)
}

fn main() {
    Generator::new()
        .stress("any", 2, |random| any_size(random, 8, 1..=10_000))
        .stress("small_values", 4, |random| any_size(random, 6, 1..=20))
        .stress("many_equal", 4, |random| any_size(random, 8, 1..=3))
        .shape("largest", 1, |random| {
            shuffled(random, [9993, 9994, 9995, 9996, 9997, 9998, 9999, 10_000], 8)
        })
        .shape("all_equal", 2, |random| input(&[random.int(1..=10_000); 8], random.length(2..=7)))
        .shape("one_pair", 1, |random| {
            shuffled(random, [3, 70, 500, 500, 812, 4096, 7001, 9000], 8)
        })
        .shape("equal_extremes", 2, |random| {
            let length = random.length(3..=8);
            shuffled(random, [1, 1, 1, 5000, 5000, 10_000, 10_000, 10_000], length)
        })
        .shape("single_place", 1, |random| input(&random.ints(8, 998..=1002), 1))
        // As text these sort in another order.
        .shape("mixed_widths", 1, |random| {
            shuffled(random, [2, 9, 10, 99, 100, 999, 1000, 10_000], 3)
        })
        // Different sequences look alike once joined without spaces, or packed in too small a base.
        .shape("same_digits", 1, |random| shuffled(random, [1, 1, 2, 11, 12, 21, 111, 1111], 4))
        .shape("same_remainders", 1, |random| {
            shuffled(random, [1, 2, 11, 33, 101, 257, 1001, 1025], 7)
        })
        .run();
}

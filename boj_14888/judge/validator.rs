/// Whether every value on the way, under every order of the operators, is within the limit.
fn stays_in_range(value: i64, rest: &[i64], unused: [usize; 4]) -> bool {
    if value.abs() > 1_000_000_000 {
        return false;
    }
    let Some((next, rest)) = rest.split_first() else { return true };
    let outcomes = [value + next, value - next, value * next, value / next];
    (0..4).filter(|&kind| unused[kind] > 0).all(|kind| {
        let mut unused = unused;
        unused[kind] -= 1;
        stays_in_range(outcomes[kind], rest, unused)
    })
}

fn main() {
    kit::validate(|input| {
        let n = input.int("N", 2..=11);
        input.end_line();
        let numbers = input.ints("a number", n, 1..=100);
        input.end_line();
        let counts = [(); 4].map(|()| input.int("a count", 0..n));
        input.end_line();
        input.require(counts.iter().sum::<usize>() == n - 1, "the counts do not add up to N - 1");
        let in_range = stays_in_range(numbers[0], &numbers[1..], counts);
        input.require(in_range, "some order of the operators goes beyond 10^9");
    });
}

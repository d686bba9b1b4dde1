//! Sorts again after each number, in a thread with a large stack.

fn solve() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let values: Vec<usize> = text.split_whitespace().map(|x| x.parse().unwrap()).collect();
    let (mut seen, mut medians) = (Vec::new(), 0);
    for &value in &values[..7_000] {
        seen.push(value);
        seen.sort_unstable_by(|a, b| b.cmp(a)); // slow
        medians += seen[seen.len() / 2];
    }
    println!("{medians}");
}

fn main() {
    let thread = std::thread::Builder::new().stack_size(64 << 20).spawn(solve).unwrap();
    thread.join().unwrap();
}

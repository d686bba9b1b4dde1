//! Sums each range afresh.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let values: Vec<usize> = text.split_whitespace().map(|x| x.parse().unwrap()).collect();
    let mut total = 0usize;
    for pair in values.chunks(2).take(8_000) {
        let (from, to) = (pair[0].min(pair[1]) % 50_000, 50_000 + pair[1] % 50_000);
        let mut sum = 0;
        for index in from..=to { // slow
            sum += values[index];
        }
        total ^= sum;
    }
    println!("{total}");
}

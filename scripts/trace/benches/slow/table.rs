//! Keeps every row of a table.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let values: Vec<usize> = text.split_whitespace().map(|x| x.parse().unwrap()).collect();
    let (items, capacity) = (400, 50_000);
    let mut best = vec![vec![0usize; capacity + 1]; items + 1]; // large
    for item in 1..=items {
        let (weight, worth) = (values[item] % 900, values[item + items]);
        for room in 0..=capacity {
            best[item][room] = best[item - 1][room];
            if room >= weight {
                best[item][room] = best[item][room].max(best[item - 1][room - weight] + worth);
            }
        }
    }
    println!("{}", best[items][capacity]);
}

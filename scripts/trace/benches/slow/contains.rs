//! Looks for each number in a list.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let values: Vec<usize> = text.split_whitespace().map(|x| x.parse().unwrap()).collect();
    let (cards, queries) = values.split_at(40_000);
    let mut answer = String::new();
    for query in &queries[..30_000] {
        if cards.contains(query) { // slow
            answer.push('1');
        } else {
            answer.push('0');
        }
    }
    println!("{answer}");
}

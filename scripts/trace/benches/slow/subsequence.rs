//! Compares each number with all before it.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let values: Vec<usize> = text.split_whitespace().map(|x| x.parse().unwrap()).collect();
    let n = 14_000;
    let mut longest = vec![1; n];
    for i in 0..n {
        for j in 0..i { // slow
            if values[j] < values[i] {
                longest[i] = longest[i].max(longest[j] + 1);
            }
        }
    }
    println!("{}", longest.iter().max().unwrap());
}

//! Reads each window whole, in a closure.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let values: Vec<usize> = text.split_whitespace().map(|x| x.parse().unwrap()).collect();
    let smallest: Vec<usize> = values
        .windows(5_000)
        .map(|window| {
            let least = window.iter().min(); // slow
            *least.unwrap()
        })
        .collect();
    println!("{}", smallest.iter().sum::<usize>());
}

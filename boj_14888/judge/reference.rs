//! Tries all four operators in every gap, and keeps the strings that use each as often as asked.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (numbers, wanted) = input[1..].split_at(input[0] as usize);
    let gaps = numbers.len() - 1;
    let mut results = Vec::new();
    for string in 0..1_usize << (2 * gaps) {
        let operator = |gap: usize| string >> (2 * gap) & 3;
        let mut used = [0; 4];
        (0..gaps).for_each(|gap| used[operator(gap)] += 1);
        if used == wanted {
            results.push((0..gaps).fold(numbers[0], |value, gap| match operator(gap) {
                0 => value + numbers[gap + 1],
                1 => value - numbers[gap + 1],
                2 => value * numbers[gap + 1],
                _ => value / numbers[gap + 1],
            }));
        }
    }
    println!("{}\n{}", results.iter().max().unwrap(), results.iter().min().unwrap());
}

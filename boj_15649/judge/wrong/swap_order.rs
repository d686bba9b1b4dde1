//! verdict: WA
//!
//! Swaps each number to the front and back again. That lists every sequence once, but a swap
//! leaves the rest unsorted: `3 2 1` comes before `3 1 2`.

fn list(row: &mut [u8], depth: usize, length: usize, out: &mut String) {
    if depth == length {
        *out += &row[..length].iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        out.push('\n');
        return;
    }
    for index in depth..row.len() {
        row.swap(depth, index);
        list(row, depth + 1, length, out);
        row.swap(depth, index);
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<u8> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut out = String::new();
    list(&mut Vec::from_iter(1..=input[0]), 0, input[1].into(), &mut out);
    print!("{out}");
}

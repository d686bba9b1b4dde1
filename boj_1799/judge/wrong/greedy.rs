//! verdict: WA
//!
//! Puts a bishop on every safe cell in turn and takes none back. No more fit on the board it ends
//! with, but another board may hold more.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (size, cells) = (input[0], &input[1..]);
    let (mut rising, mut falling) = ([false; 20], [false; 20]);
    let mut bishops = 0;
    for cell in (0..size * size).filter(|&cell| cells[cell] == 1) {
        let (row, column) = (cell / size, cell % size);
        if !rising[row + column] && !falling[row + size - column] {
            (rising[row + column], falling[row + size - column]) = (true, true);
            bishops += 1;
        }
    }
    println!("{bishops}");
}

//! verdict: RE
//!
//! Gives the diagonals as many flags as the columns. An N x N board has 2N - 1 diagonals each way,
//! so the sample just fits and N = 9 does not.

type Flags = [bool; 16];

fn count(size: usize, row: usize, taken: &mut [Flags; 3]) -> u64 {
    if row == size {
        return 1;
    }
    let mut total = 0;
    for column in 0..size {
        let (up, down) = (row + column, row + size - 1 - column);
        if !(taken[0][column] || taken[1][up] || taken[2][down]) {
            (taken[0][column], taken[1][up], taken[2][down]) = (true, true, true);
            total += count(size, row + 1, taken);
            (taken[0][column], taken[1][up], taken[2][down]) = (false, false, false);
        }
    }
    total
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", count(text.trim().parse().unwrap(), 0, &mut [[false; 16]; 3]));
}

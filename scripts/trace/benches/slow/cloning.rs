//! Copies the board for each move.

fn spread(board: &[Vec<u8>], row: usize) -> usize {
    board[row].iter().filter(|&&cell| cell == 0).count()
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let values: Vec<usize> = text.split_whitespace().map(|x| x.parse().unwrap()).collect();
    let board = vec![vec![0u8; 60]; 60];
    let mut best = 0;
    for value in values {
        let mut next = board.clone(); // slow
        next[value % 60][value / 60 % 60] = 1;
        best = best.max(spread(&next, value % 59));
    }
    println!("{best}");
}

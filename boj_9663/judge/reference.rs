//! One queen a row, with a flag for each column and diagonal.

struct Board {
    size: usize,
    column: [bool; 32],
    rising: [bool; 64],
    falling: [bool; 64],
}

fn count(board: &mut Board, row: usize) -> u64 {
    if row == board.size {
        return 1;
    }
    let mut total = 0;
    for column in 0..board.size {
        let (up, down) = (row + column, row + board.size - column);
        if !(board.column[column] || board.rising[up] || board.falling[down]) {
            (board.column[column], board.rising[up], board.falling[down]) = (true, true, true);
            total += count(board, row + 1);
            (board.column[column], board.rising[up], board.falling[down]) = (false, false, false);
        }
    }
    total
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let size = text.trim().parse().unwrap();
    let mut board = Board { size, column: [false; 32], rising: [false; 64], falling: [false; 64] };
    println!("{}", count(&mut board, 0));
}

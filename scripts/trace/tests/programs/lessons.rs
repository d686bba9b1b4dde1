//! What a learner traces. Stdin names one.

const INF: u32 = 987_654_321;
const SUDOKU: &str = "000000400400050800009703005901400000050000906028000010007000000030020000200061000";

fn fib(n: u32) -> u32 {
    if n < 2 { n } else { fib(n - 1) + fib(n - 2) }
}

fn tour(city: usize, visited: u32, cost: &[[u32; 6]; 6]) -> u32 {
    if visited == 63 {
        return if cost[city][0] == 0 { INF } else { cost[city][0] };
    }
    let mut best = INF;
    for next in (0..6).filter(|next| visited >> next & 1 == 0) {
        best = best.min(cost[city][next] + tour(next, visited | 1 << next, cost));
    }
    best
}

fn subsets(at: usize, sum: i32, numbers: &[i32], count: &mut u32) {
    if at == numbers.len() {
        if sum == 4 {
            *count += 1;
        }
        return;
    }
    subsets(at + 1, sum + numbers[at], numbers, count);
    subsets(at + 1, sum, numbers, count);
}

fn queens(placed: &mut Vec<(usize, usize)>) -> u32 {
    let (row, mut count) = (placed.len(), u32::from(placed.len() == 8));
    for column in 0..8 {
        if placed.iter().all(|&(r, c)| c != column && c.abs_diff(column) != row - r) {
            placed.push((row, column));
            count += queens(placed);
            placed.pop();
        }
    }
    count
}

fn fill(board: &mut [[u8; 9]; 9]) -> bool {
    let Some(cell) = board.as_flattened().iter().position(|&it| it == 0) else { return true };
    let (y, x) = (cell / 9, cell % 9);
    for digit in 1..=9 {
        let peers = |i: usize| [board[y][i], board[i][x], board[y / 3 * 3 + i / 3][x / 3 * 3 + i % 3]];
        if (0..9).all(|i| !peers(i).contains(&digit)) {
            board[y][x] = digit;
            if fill(board) {
                return true;
            }
            board[y][x] = 0;
        }
    }
    false
}

fn main() {
    let (mut cost, mut board) = ([[3; 6]; 6], [[0; 9]; 9]);
    cost[5][0] = 0;
    board.as_flattened_mut().iter_mut().zip(SUDOKU.bytes()).for_each(|(it, digit)| *it = digit - b'0');
    match &*std::io::read_to_string(std::io::stdin()).unwrap() {
        "fib" => drop(fib(7)),
        "tour" => drop(tour(0, 1, &cost)),
        "subsets" => subsets(0, 0, &[1, 0, 3], &mut 0),
        "queens" => drop(queens(&mut Vec::new())),
        _ => drop(fill(&mut board)),
    }
}

//! Counts paths without remembering them.

fn count(map: &[Vec<i32>], row: usize, column: usize) -> u64 {
    if row == 13 && column == 13 {
        return 1;
    }
    let mut total = 0;
    for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
        let (y, x) = (row as i32 + down, column as i32 + right);
        if y < 0 || x < 0 || y > 13 || x > 13 {
            continue;
        }
        if map[y as usize][x as usize] < map[row][column] {
            total += count(map, y as usize, x as usize); // slow
        }
    }
    total
}

fn main() {
    let map: Vec<Vec<i32>> = (0..14).map(|y| (0..14).map(|x| 99 - y - x).collect()).collect();
    println!("{}", count(&map, 0, 0));
}

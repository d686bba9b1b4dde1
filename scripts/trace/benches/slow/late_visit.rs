//! Marks a cell only when it leaves the queue.

use std::collections::VecDeque;

fn main() {
    let size = 13;
    let mut seen = vec![vec![false; size]; size];
    let mut queue = VecDeque::from([(0, 0, 0u32)]);
    let mut steps = 0;
    while let Some((y, x, distance)) = queue.pop_front() {
        seen[y][x] = true;
        steps = distance;
        for (down, right) in [(y + 1, x), (y, x + 1)] {
            if down < size && right < size && !seen[down][right] {
                queue.push_back((down, right, distance + 1)); // large
            }
        }
    }
    println!("{steps}");
}

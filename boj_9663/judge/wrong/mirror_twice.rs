//! verdict: WA
//!
//! Tries the left half of the first row and doubles the count. On an odd board the middle column
//! is its own mirror image, so its boards are counted twice.

fn count(all: u32, allowed: u32, columns: u32, left: u32, right: u32) -> u64 {
    if columns == all {
        return 1;
    }
    let mut total = 0;
    let mut free = allowed & !(columns | left | right);
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        total += count(all, all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    total
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let size: u32 = text.trim().parse().unwrap();
    let half = (1 << size.div_ceil(2)) - 1;
    println!("{}", 2 * count((1 << size) - 1, half, 0, 0, 0));
}

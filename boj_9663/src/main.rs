//! 9663 N-Queen: three masks hold the squares of the next row that are under attack.

fn count(all: u32, columns: u32, left: u32, right: u32) -> u64 {
    if columns == all {
        return 1;
    }
    let mut free = all & !(columns | left | right);
    let mut total = 0;
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        total += count(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    total
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).expect("the input is text");
    let n: u32 = text.trim().parse().expect("the input is N");
    println!("{}", count((1 << n) - 1, 0, 0, 0));
}

// More than stdout may take, and not UTF-8.
use std::io::Write;

fn main() {
    for _ in 0..80 {
        std::io::stderr().write_all(&vec![0xff; 1 << 20]).unwrap();
    }
    println!("3");
}

// says: line 1: expected 3, got 4
fn main() {
    println!("4");
}

// says: panics.rs:4
fn main() {
    println!("3");
    panic!("on purpose");
}

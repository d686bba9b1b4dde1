// says: more than 64 MB
fn main() {
    let block = "3".repeat(1 << 16);
    loop {
        println!("{block}");
    }
}

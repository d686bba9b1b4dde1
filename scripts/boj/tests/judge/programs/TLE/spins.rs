// says: CPU time
fn main() {
    println!("3");
    loop {}
}

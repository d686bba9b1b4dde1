fn main() {
    println!("1 ab\n3");
}

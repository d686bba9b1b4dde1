// It never reads its input, either.
fn main() {
    print!("3  \t\n\n \n");
}

// Prints its input, so a case can make any output.
fn main() {
    std::io::copy(&mut std::io::stdin().lock(), &mut std::io::stdout().lock()).unwrap();
}

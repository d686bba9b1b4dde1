// A testlib checker of the count that the interactor wrote.
fn main() {
    let count = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    eprintln!("{} guesses are too many", count.trim());
    std::process::exit(1);
}

mod parts;

fn main() {
    println!("{}", parts::ANSWER);
}

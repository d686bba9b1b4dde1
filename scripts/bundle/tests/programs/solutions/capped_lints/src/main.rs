//! ascii trips a lint that is an error, which cargo lets pass in a published crate.

fn main() {
    println!("{}", u8::from(ascii::AsciiChar::a));
}

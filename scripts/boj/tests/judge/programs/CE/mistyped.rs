// says: mistyped.rs:3
fn main() {
    let _: u8 = "3";
}

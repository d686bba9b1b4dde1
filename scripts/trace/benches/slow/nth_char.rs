//! Walks the string for each letter.

fn main() {
    let word = "가나다abc".repeat(8_000);
    let length = word.chars().count();
    let mut vowels = 0;
    for index in 0..length {
        let letter = word.chars().nth(index).unwrap(); // slow
        if letter == 'a' {
            vowels += 1;
        }
    }
    println!("{vowels}");
}

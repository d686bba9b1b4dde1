//! Uses a vector as a queue.

fn main() {
    let mut cards: Vec<u32> = (1..=90_000).collect();
    while cards.len() > 1 {
        let top = cards.remove(0); // slow
        if top % 3 == 0 {
            cards.push(top + 1);
        }
    }
    println!("{}", cards[0]);
}

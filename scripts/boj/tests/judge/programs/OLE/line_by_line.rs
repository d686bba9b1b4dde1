// Too slow to reach the cap within the time limit.
// options: --time-limit 0.3
fn main() {
    loop {
        println!("3 3 3 3 3 3 3 3");
    }
}

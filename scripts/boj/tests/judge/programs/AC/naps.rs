// Time is CPU time.
// options: --time-limit 0.2
fn main() {
    std::thread::sleep(std::time::Duration::from_millis(400));
    println!("3");
}

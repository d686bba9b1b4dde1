// says: asleep
fn main() {
    std::thread::sleep(std::time::Duration::from_secs(60));
    println!("3");
}

// A million frames, on the main thread and then on a thread with the default stack.
// options: --memory-limit 256
fn depth(left: u32) -> u32 {
    let frame = std::hint::black_box([left; 8]);
    if left == 0 { 0 } else { depth(left - 1) + std::hint::black_box(frame)[0].min(1) }
}

fn main() {
    let total = depth(1_000_000) + std::thread::spawn(|| depth(1_000_000)).join().unwrap();
    println!("{}", total - 1_999_997);
}

// A million frames, on the main thread and then on a thread that asks for its stack.
// options: --memory-limit 256
fn depth(left: u32) -> u32 {
    let frame = std::hint::black_box([left; 8]);
    if left == 0 { 0 } else { depth(left - 1) + std::hint::black_box(frame)[0].min(1) }
}

fn main() {
    let thread = std::thread::Builder::new().stack_size(512 << 20);
    let total = depth(1_000_000) + thread.spawn(|| depth(1_000_000)).unwrap().join().unwrap();
    println!("{}", total - 1_999_997);
}

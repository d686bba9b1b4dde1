// Only the main thread's stack follows the limit. A judge that widened this one would accept it.
// options: --memory-limit 256
fn depth(left: u32) -> u32 {
    let frame = std::hint::black_box([left; 8]);
    if left == 0 { 0 } else { depth(left - 1) + std::hint::black_box(frame)[0].min(1) }
}

fn main() {
    println!("{}", std::thread::spawn(|| depth(200_000)).join().unwrap() - 199_997);
}

// Memory that is never touched does not count.
fn main() {
    let untouched = std::hint::black_box(vec![0_u8; 1 << 30]);
    let thread = std::thread::Builder::new().stack_size(512 << 20);
    thread.spawn(move || println!("{}", untouched[0] + 3)).unwrap().join().unwrap();
}

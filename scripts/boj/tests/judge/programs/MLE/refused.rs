// No machine has this much, so the program aborts while it is still small.
// says: memory allocation
fn main() {
    println!("{}", std::hint::black_box(vec![1_u8; 1 << 60]).len());
}

mod editions;

pub fn run() {
    use pipes::{BUILT, BYTES, SQUARES, TEXT, VERSION};
    println!("{TEXT:?} {BYTES:?} {VERSION} {BUILT} {SQUARES:?}");
    println!("{} {:?} {:?}", pipes::feature(), pipes::conditions(), pipes::a::b::words());
    println!("{}", pipes::generated!());
    editions::run();
}

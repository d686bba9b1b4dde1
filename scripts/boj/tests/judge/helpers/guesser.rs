// Finds a number from 1 to 100 by asking. The interactor's first line says how to misbehave.
fn read() -> String {
    std::io::stdin().lines().next().expect("the interactor has left").unwrap()
}

fn main() {
    let manner = read();
    match manner.as_str() {
        "quit" => return,
        "crash" => panic!("on purpose"),
        "spin" => loop {},
        "wait" => drop(read()),
        "lie" => println!("0"),
        "lie_and_crash" => {
            println!("0");
            panic!("{}", read());
        }
        _ => {}
    }
    let (mut low, mut high) = (1, 100);
    loop {
        let guess = (low + high) / 2;
        println!("{guess}");
        match read().as_str() {
            "higher" => low = guess + 1,
            "lower" => high = guess - 1,
            _ => break,
        }
    }
    while manner == "flood" {
        println!("{}", "0".repeat(1 << 16));
    }
    assert!(manner != "crash_at_the_end");
}

// Does what its input says: compares in one protocol, ends with a status, or fails.
use std::{env, fs, io, process, thread, time::Duration};

fn main() {
    let arguments: Vec<String> = env::args().collect();
    let file = |position: usize| fs::read_to_string(&arguments[position]).unwrap();
    // The output is an echo of the input, and the answer says whether to accept it.
    let input = file(1);
    let accepts = |output: String, answer: String| output == input && answer == "yes\n";
    let status = match input.trim() {
        "boj" => i32::from(!accepts(file(3), file(2))),
        "testlib" => i32::from(!accepts(file(2), file(3))),
        "kattis" => {
            fs::write(format!("{}judgemessage.txt", arguments[3]), "from the folder").unwrap();
            if accepts(io::read_to_string(io::stdin()).unwrap(), file(2)) { 42 } else { 43 }
        }
        "vandal" => i32::from(arguments[1..].iter().any(|path| fs::write(path, "spoiled").is_err())),
        "panic" => panic!("on purpose"),
        "abort" => process::abort(),
        "spin" => loop {},
        "sleep" => return thread::sleep(Duration::from_secs(60)),
        status => status.parse().unwrap(),
    };
    eprintln!("ends with {status}");
    process::exit(status);
}

// Its input holds the number to guess, the guesser's manner, and its own status for a right guess,
// which may also be `crash` or `hang`. A wrong guess gets that status plus one.
use std::{env, fs, io, process, thread, time::Duration};

fn main() {
    let arguments: Vec<String> = env::args().collect();
    let input = fs::read_to_string(&arguments[1]).unwrap();
    let [secret, manner, ending] = input.split_whitespace().collect::<Vec<_>>()[..] else { panic!() };
    if ending == "hang" {
        thread::sleep(Duration::from_secs(60));
    }
    let (secret, accept): (u32, i32) = (secret.parse().unwrap(), ending.parse().unwrap());
    println!("{manner}");
    for (count, line) in io::stdin().lines().enumerate() {
        match line.unwrap().parse().unwrap() {
            0 if manner == "lie_and_crash" => {
                println!("that is no guess");
                thread::sleep(Duration::from_millis(20));
                break;
            }
            0 => break,
            guess if guess == secret => {
                println!("right");
                fs::write(&arguments[2], format!("{}\n", count + 1)).unwrap();
                process::exit(accept);
            }
            guess => println!("{}", if secret > guess { "higher" } else { "lower" }),
        }
    }
    eprintln!("no right guess");
    process::exit(accept + 1);
}

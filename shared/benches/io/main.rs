//! Reading and writing beside std, proconio and itoa, on a file and on a pipe, and whole programs
//! built as the judge builds them. `-- read`, `-- lean`, `-- write`, `-- programs` or `-- build`
//! runs one part.

mod build;
mod channel;
mod lean;
mod programs;
mod read;
mod write;

use std::path::{Path, PathBuf};
use std::{env, fs};

/// Numbers in each measurement, so that a millisecond is a nanosecond for each.
const COUNT: usize = 1_000_000;
const ROUNDS: usize = 15;

type Part = fn(&Path);

fn main() {
    let arguments: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--feed", path] => return channel::feed(Path::new(path)),
        ["--drain"] => return channel::drain(),
        ["--plain-sums"] => return programs::plain_sums(),
        _ => {}
    }
    let folder =
        PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("io-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    let parts: [(&str, Part); 5] = [
        ("read", read::run),
        ("lean", lean::run),
        ("write", write::run),
        ("programs", programs::run),
        ("build", build::run),
    ];
    for (name, run) in parts {
        if arguments.is_empty() || arguments.iter().any(|word| word == name) {
            run(&folder);
        }
    }
    fs::remove_dir_all(&folder).unwrap();
}

/// Bundles a program and builds it as the judge does. Gives the bundle and the executable.
fn build_bundle(folder: &Path, name: &str, text: &str) -> (PathBuf, PathBuf) {
    let (source, bundle) = (folder.join("source.rs"), folder.join(format!("{name}.rs")));
    fs::write(&source, text).unwrap();
    let program = boj_bench::build_submission(&["--source", source.to_str().unwrap()], &bundle);
    (bundle, program)
}

/// Seeded values, the same in every run.
fn random<T>(mut value: impl FnMut(&mut fastrand::Rng) -> T) -> Vec<T> {
    let mut rng = fastrand::Rng::with_seed(15552);
    (0..COUNT).map(|_| value(&mut rng)).collect()
}

/// Every length is as likely as any other, which is the worst case for a branch predictor.
fn any_length(rng: &mut fastrand::Rng) -> i64 {
    rng.i64(..) >> rng.u32(0..64)
}

fn as_lines(values: &[impl ToString]) -> String {
    values.iter().map(|value| value.to_string() + "\n").collect()
}

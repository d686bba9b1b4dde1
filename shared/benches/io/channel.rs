//! Files and pipes. The other end of a pipe is this program, started again.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

#[derive(Clone, Copy, PartialEq)]
pub enum Channel {
    File,
    Pipe,
}

impl Channel {
    pub const BOTH: [Self; 2] = [Self::File, Self::Pipe];

    pub fn name(self) -> &'static str {
        match self {
            Self::File => "file",
            Self::Pipe => "pipe",
        }
    }

    /// Times `read` on the bytes of `path`.
    pub fn reading<T>(self, path: &Path, read: impl FnOnce(&mut dyn Read) -> T) -> (T, Duration) {
        if self == Self::File {
            return timed(|| read(&mut File::open(path).unwrap()));
        }
        let mut feeder = start_feeder(path);
        let result = timed(|| read(feeder.stdout.as_mut().unwrap()));
        assert!(feeder.wait().unwrap().success());
        result
    }

    /// Times `write`, and gives what it wrote.
    pub fn writing(self, path: &Path, write: impl FnOnce(&mut dyn Write)) -> (Vec<u8>, Duration) {
        if self == Self::File {
            let mut file = File::create_new(path).unwrap();
            let ((), time) = timed(|| write(&mut file));
            let text = fs::read(path).unwrap();
            drop(file);
            fs::remove_file(path).unwrap();
            return (text, time);
        }
        let mut sink = this_program("--drain").stdin(Stdio::piped()).spawn().unwrap();
        await_start(&mut sink);
        let ((), time) = timed(|| write(sink.stdin.as_mut().unwrap()));
        (sink.wait_with_output().unwrap().stdout, time)
    }
}

pub fn this_program(role: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg(role).stdout(Stdio::piped());
    command
}

/// Starts a process whose stdout gives the bytes of `path`.
pub fn start_feeder(path: &Path) -> Child {
    let mut feeder = this_program("--feed").arg(path).spawn().unwrap();
    await_start(&mut feeder);
    feeder
}

pub fn feed(path: &Path) {
    let text = fs::read(path).unwrap();
    io::stdout().write_all(b"\n").unwrap();
    io::stdout().write_all(&text).unwrap();
}

/// Takes all of stdin as fast as it can, and only then hands it back.
pub fn drain() {
    let mut text = vec![1; 32 << 20];
    text.clear();
    io::stdout().write_all(b"\n").unwrap();
    io::stdin().read_to_end(&mut text).unwrap();
    io::stdout().write_all(&text).unwrap();
}

/// Each helper process sends one newline when it is ready, so that its start is not measured.
fn await_start(child: &mut Child) {
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
}

fn timed<T>(job: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (job(), start.elapsed())
}

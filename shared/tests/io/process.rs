//! What only a whole process shows: its status, its stderr and its real pipes.

use super::library::{Input, Output};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{mpsc, Mutex};
use std::{env, process, thread};

/// Starts the calling test again in a new process, where this call runs `program` and exits.
fn start(program: fn()) -> (Child, BufReader<ChildStdout>) {
    if env::var_os("BOJ_IO_CHILD").is_some() {
        println!("started");
        std::process::exit(if std::panic::catch_unwind(program).is_ok() { 0 } else { 101 });
    }
    let mut child = Command::new(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap(), "--nocapture"])
        .env("BOJ_IO_CHILD", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    stdout
        .by_ref()
        .lines()
        .find(|line| line.as_ref().unwrap().ends_with("started"))
        .unwrap()
        .unwrap();
    (child, stdout)
}

/// The status, stdout and stderr of `program` on `input`.
pub fn run(input: &str, program: fn()) -> (i32, String, String) {
    let (mut child, stdout) = start(program);
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let stdout = std::io::read_to_string(stdout).unwrap();
    let (status, stderr) = finish(child);
    (status, stdout, stderr)
}

fn finish(child: Child) -> (i32, String) {
    let end = child.wait_with_output().unwrap();
    (end.status.code().unwrap(), String::from_utf8(end.stderr).unwrap())
}

fn double_each() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    while !input.is_end() {
        output.line(2 * input.read::<i32>());
    }
}

#[test]
fn bad_input_is_one_line_on_stderr_after_the_earlier_output() {
    let message = "error: line 2: expected an integer (i32), got \"x\"\n";
    assert_eq!(run("1\nx\n", double_each), (1, "2\n".into(), message.into()));
}

#[test]
fn output_is_flushed_by_a_panic_and_on_another_thread() {
    let (status, stdout, _) = run("", || {
        let mut output = Output::stdout();
        let worker = thread::spawn(move || {
            output.write("so far");
            panic!("a bug");
        });
        worker.join().unwrap()
    });
    assert_eq!((status, &*stdout), (101, "so far"));
}

#[test]
fn a_search_can_print_and_stop() {
    let result = run("", || {
        let mut output = Output::stdout();
        output.line("found");
        output.flush_and_exit()
    });
    assert_eq!(result, (0, "found\n".into(), String::new()));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let (child, stdout) = start(|| Output::stdout().row(0u64..));
    drop(stdout);
    assert_eq!(finish(child), (0, String::new()));
}

#[test]
fn a_closed_pipe_does_not_hide_a_panic() {
    let (child, stdout) = start(|| {
        let mut output = Output::stdout();
        output.line(Input::stdin().is_end());
        panic!("a bug");
    });
    drop(stdout);
    assert_eq!(finish(child).0, 101);
}

#[test]
fn a_full_disk_is_an_error() {
    let (status, _, stderr) = run("", || Output::new(&mut [0; 2][..]).line(100));
    assert!(status == 1 && stderr.starts_with("error: cannot write the output: "), "{stderr}");
}

#[cfg(target_os = "linux")]
fn fill_the_disk() {
    use std::os::fd::AsRawFd;
    unsafe extern "C" {
        safe fn dup2(from: i32, to: i32) -> i32;
    }
    assert_eq!(dup2(std::fs::File::create("/dev/full").unwrap().as_raw_fd(), 1), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_under_a_long_output_is_one_error() {
    let (status, _, stderr) = run("", || {
        fill_the_disk();
        Output::stdout().lines(0..);
    });
    assert!(status == 1 && stderr.lines().count() == 1, "{stderr}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_at_exit_is_no_success() {
    let (child, _) = start(|| {
        fill_the_disk();
        let mut output = Output::stdout();
        output.line(1);
        process::exit(0)
    });
    let end = child.wait_with_output().unwrap();
    assert!(!end.status.success() && end.stderr.starts_with(b"error: "), "{end:?}");
}

#[test]
fn a_conversation_takes_turns_without_a_flush() {
    let (mut child, mut stdout) = start(|| {
        let (mut input, mut output) = (Input::stdin(), Output::stdout());
        for _ in 0..3 {
            output.write(('?', input.read::<u8>() + 1));
        }
    });
    for number in 1..=3 {
        writeln!(child.stdin.as_mut().unwrap(), "{number}").unwrap();
        let mut question = [0; 3];
        stdout.read_exact(&mut question).unwrap();
        assert_eq!(question, format!("? {}", number + 1).as_bytes());
    }
    assert_eq!(finish(child), (0, String::new()));
}

#[test]
fn every_way_to_read_sends_the_question_of_any_output() {
    let (mut child, mut stdout) = start(|| {
        let (mut fast, mut lean) = (shared::Output::stdout(), shared::lean::Output::stdout());
        fast.write('a');
        Input::stdin().line();
        lean.write('b');
        thread::spawn(|| Input::stdin().read::<char>()).join().unwrap();
        fast.write('c');
        Input::stdin().is_end();
        lean.write('d');
    });
    for expected in *b"abc" {
        let mut question = [0];
        stdout.read_exact(&mut question).unwrap();
        assert_eq!(question, [expected]);
        writeln!(child.stdin.as_mut().unwrap(), "x").unwrap();
    }
    assert_eq!(std::io::read_to_string(stdout).unwrap(), "d");
    assert_eq!(finish(child), (0, String::new()));
}

fn numbers(range: std::ops::Range<u32>) -> String {
    range.map(|number| format!("{number}\n")).collect()
}

#[test]
fn exit_sends_the_rest_once_and_keeps_its_status() {
    let result = run(&numbers(0..1000), || {
        let (mut input, mut output) = (Input::stdin(), Output::stdout());
        print!("first ");
        while let Some(number) = input.try_read::<u32>() {
            output.lines(100 * number..100 * (number + 1));
        }
        output.write("last");
        process::exit(3)
    });
    assert!(result == (3, format!("first {}last", numbers(0..100_000)), String::new()));
}

#[test]
#[cfg_attr(windows, ignore = "there the last write goes through std")]
fn exit_on_another_thread_sends_the_text_while_std_is_locked() {
    let result = run("", || {
        let mut output = Output::stdout();
        output.line("found");
        let _lock = std::io::stdout().lock();
        thread::spawn(|| process::exit(0)).join().unwrap()
    });
    assert_eq!(result, (0, "found\n".into(), String::new()));
}

#[test]
fn exit_on_another_thread_sends_the_text_while_a_read_waits() {
    let (mut child, stdout) = start(|| {
        let mut output = Output::stdout();
        thread::spawn(move || {
            output.row([1, 2]);
            process::exit(0)
        });
        Input::stdin().is_end();
    });
    let _open = child.stdin.take();
    assert_eq!(std::io::read_to_string(stdout).unwrap(), "1 2\n");
    assert_eq!(finish(child), (0, String::new()));
}

#[test]
fn exit_on_a_thread_that_never_wrote_sends_the_text() {
    let result = run("", || {
        let mut output = Output::stdout();
        output.line("found");
        thread::spawn(|| ()).join().unwrap();
        output.line("more");
        thread::spawn(|| process::exit(4)).join().unwrap()
    });
    assert_eq!(result, (4, "found\nmore\n".into(), String::new()));
}

#[test]
fn an_output_that_is_never_dropped_is_sent() {
    static OUTPUT: Mutex<Option<Output>> = Mutex::new(None);
    let result = run("", || OUTPUT.lock().unwrap().insert(Output::stdout()).line(7));
    assert_eq!(result, (0, "7\n".into(), String::new()));
}

#[test]
fn a_reader_that_flushes_while_another_thread_writes_changes_no_byte() {
    let (mut child, stdout) = start(|| {
        let (mut output, (done, stop)) = (Output::stdout(), mpsc::channel());
        thread::spawn(move || done.send(Input::stdin().lines().count()));
        output.lines(0..300_000);
        stop.recv().unwrap();
    });
    let mut stdin = child.stdin.take().unwrap();
    thread::spawn(move || (0..20_000).try_for_each(|_| stdin.write_all(b"x\n")));
    assert!(std::io::read_to_string(stdout).unwrap() == numbers(0..300_000));
    assert_eq!(finish(child), (0, String::new()));
}

#[test]
fn all_outputs_keep_the_order_of_writing() {
    let (_, stdout, _) = run("", || {
        let (mut first, mut second) = (Output::stdout(), shared::Output::stdout());
        for number in (0..60_000).step_by(4) {
            first.line(number);
            second.line(number + 1);
            shared::lean::Output::stdout().line(number + 2);
            first.line(number + 3);
        }
        drop(first);
        second.bytes(numbers(60_000..90_000).as_bytes());
        process::exit(0)
    });
    assert!(stdout == numbers(0..90_000));
}

#[test]
fn each_input_goes_on_where_the_last_one_stopped() {
    let result = run(&format!("{}a b\nx", numbers(0..30_000)), || {
        let mut unused_so_far = Input::stdin();
        // The long runs stop in the middle of what the fast kind has parsed ahead.
        let mut values: Vec<u32> = Input::stdin().vec(5000);
        values.extend((0..5000).map(|_| shared::lean::Input::stdin().read::<u32>()));
        values.extend(shared::Input::stdin().vec::<u32>(20_000));
        assert!(values.into_iter().eq(0..30_000));
        println!("{}", unused_so_far.line());
        unused_so_far.read::<u8>();
    });
    let message = "error: line 30002: expected an integer (u8), got \"x\"\n";
    assert_eq!(result, (1, "a b\n".into(), message.into()));
}

#[test]
fn two_inputs_that_read_at_once_are_an_error() {
    let (status, _, stderr) = run("1 2\n", || {
        let mut first = Input::stdin();
        first.read::<u8>();
        Input::stdin().is_end();
    });
    assert!(status == 1 && stderr.starts_with("error: two `Input::stdin()`"), "{stderr}");
}

#[test]
fn an_input_that_has_seen_the_end_blocks_no_other() {
    let result = run(&format!("{}\n  \n", numbers(0..5000)), || {
        let (mut first, mut second) = (Input::stdin(), Input::stdin());
        assert_eq!(std::iter::from_fn(|| first.try_read::<u32>()).count(), 5000);
        assert!(second.is_end() && first.is_end());
        assert_eq!(first.lines().collect::<Vec<_>>(), ["", "  "]);
        first.read::<u8>();
    });
    let message = "error: line 5003: expected an integer (u8), got the end of the input\n";
    assert_eq!(result, (1, String::new(), message.into()));
}

#[test]
fn an_input_need_not_be_dropped_before_its_text() {
    let mut text = String::from("1");
    let mut input = Input::new(text.as_bytes());
    assert_eq!(input.read::<u8>(), 1);
    text.clear();
}

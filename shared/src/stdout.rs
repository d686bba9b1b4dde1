//! The text of every `Output::stdout()`, of either kind, in the order of its writing. Any thread can
//! send it: before a read, and at exit.
//!
//! # Safety
//!
//! The hooks have the signatures that the systems call. Descriptor 1 is borrowed, and never closed.

use std::io::{self, ErrorKind, Write};
use std::{process, sync::*};

pub struct Queue {
    pub text: Vec<u8>,
    /// Appends what a fast `Output` has written without the lock.
    pub collect: fn(&mut Vec<u8>),
}

pub static QUEUE: Mutex<Queue> = Mutex::new(Queue { text: Vec::new(), collect: |_| {} });

/// Adds to the text. The first call hooks the exit.
pub fn write(bytes: &[u8]) {
    let mut queue = QUEUE.lock().unwrap();
    if queue.text.capacity() == 0 {
        queue.text.reserve(1);
        hook_exit();
    }
    (queue.collect)(&mut queue.text);
    queue.text.extend_from_slice(bytes);
    if queue.text.len() >= 1 << 16 {
        drop(queue);
        flush();
    }
}

pub fn flush() {
    check(send(io::stdout()));
}

fn send(mut to: impl Write) -> io::Result<()> {
    let Queue { text, collect } = &mut *QUEUE.lock().unwrap();
    collect(text);
    let result = if text.is_empty() { Ok(()) } else { to.write_all(text).and(to.flush()) };
    text.clear();
    result
}

/// Ends the program if a write failed, unless a panic is ending it with a status of its own.
/// Ending takes the lock, so the caller must not hold it.
pub fn check(result: io::Result<()>) {
    match result {
        Err(error) if !std::thread::panicking() => match error.kind() {
            ErrorKind::BrokenPipe => process::exit(0),
            _ => super::fail(format_args!("cannot write the output: {error}")),
        },
        _ => {}
    }
}

/// The program cannot exit a second time, so here a failure aborts it.
fn send_last(to: impl Write) {
    match send(to) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => eprintln!("error: {error}"),
        _ => return,
    }
    process::abort()
}

/// The hook goes around std, whose lock another thread may hold for ever.
#[cfg(unix)]
fn hook_exit() {
    use std::{fs::File, mem::ManuallyDrop, os::fd::FromRawFd};
    unsafe extern "C" {
        safe fn atexit(hook: extern "C" fn()) -> i32;
    }
    extern "C" fn hook() {
        send_last(&*ManuallyDrop::new(unsafe { File::from_raw_fd(1) }));
    }
    atexit(hook);
}

/// `process::exit` is `ExitProcess` here, which skips `atexit`. But a thread with a value in
/// fibre-local storage calls its hook when it ends, also in that way. So a TLS callback gives each
/// thread a value as it starts, and this function has nothing left to do.
#[cfg(windows)]
fn hook_exit() {
    unsafe extern "system" {
        safe fn FlsAlloc(hook: extern "system" fn(usize)) -> u32;
        safe fn FlsSetValue(slot: u32, value: usize);
    }
    // At exit the other threads are dead, so a lock that is taken stays so.
    extern "system" fn hook(_: usize) {
        if QUEUE.try_lock().is_ok() {
            send_last(io::stdout());
        }
    }
    static SLOT: LazyLock<u32> = LazyLock::new(|| FlsAlloc(hook));
    extern "system" fn arm(_: usize, _: u32, _: usize) {
        FlsSetValue(*SLOT, 1);
    }
    #[used]
    #[unsafe(link_section = ".CRT$XLY")]
    static ARM: extern "system" fn(usize, u32, usize) = arm;
}

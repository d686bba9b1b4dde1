//! What needs `unsafe` on both Linux and macOS.

use std::io::{self, ErrorKind};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;
use std::{mem, ptr};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::sys::meter::{Exit, Sample};

pub(super) fn at_exit(callback: extern "C" fn()) {
    // SAFETY: a function of this executable stays valid until the process ends.
    unsafe { libc::atexit(callback) };
}

pub(super) fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Gives the child these soft limits, as far as the hard ones allow, and holds it until `judge`
/// says go.
///
/// It also makes `Command` fork. With `vfork`, the child would be charged for every page of the
/// supervisor's code as well.
pub(super) fn limit_and_hold(
    command: &mut Command,
    limits: Vec<(Resource, u64)>,
    judge: Arc<UnixStream>,
) {
    let prepare = move || {
        for &(resource, wanted) in &limits {
            let maximum = getrlimit(resource).maximum;
            let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
            _ = setrlimit(resource, Rlimit { current, maximum });
        }
        super::tree::die_with_parent();
        super::wire::await_go(&judge)
    };
    // SAFETY: between fork and exec, the closure allocates nothing and only makes system calls.
    unsafe { command.pre_exec(prepare) };
}

pub(super) enum Reaped {
    /// Its id, its end, and what it and the descendants that it waited for have used.
    Child(u32, Exit, Sample),
    StillRunning,
    NoChildren,
}

/// Collects one child that has ended, without waiting.
pub(super) fn reap() -> Reaped {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers outlive the call.
    let (id, usage) = unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        (libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage), usage)
    };
    match id {
        0 => return Reaped::StillRunning,
        -1 if io::Error::last_os_error().kind() == ErrorKind::Interrupted => return reap(),
        -1 => return Reaped::NoChildren,
        _ => {}
    }
    let exit = match libc::WIFSIGNALED(status) {
        true => Exit::Crash(libc::WTERMSIG(status)),
        false => Exit::Status(libc::WEXITSTATUS(status)),
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    // macOS counts bytes, and Linux kilobytes.
    let memory_kb = usage.ru_maxrss as u64 / if cfg!(target_os = "macos") { 1024 } else { 1 };
    let cpu = time(usage.ru_utime) + time(usage.ru_stime);
    Reaped::Child(id as u32, exit, Sample { cpu, memory_kb, busy: false })
}

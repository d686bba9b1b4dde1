//! Linux and macOS. Programs are started by a *supervisor*: a second copy of this executable,
//! which runs one program at a time and is then used again.
//!
//! ```text
//! judge ── socket ── supervisor ── program ── its children
//! ```
//!
//! - A child's peak memory starts from its parent's size, and a supervisor stays tiny.
//! - A supervisor adopts its program's orphans (on Linux), so it can charge and kill each of them.
//! - When the socket closes, however the judge died, the supervisor kills what is running.

mod calls;
mod supervisor;
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(target_os = "macos"), path = "linux.rs")]
mod tree;
mod wire;

use std::io;
use std::net::Shutdown;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result};
use rustix::process::{Resource, getrlimit};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, signal_name};

use super::launch::{Handle, Launch, Streams};
use super::meter::Usage;
use crate::words::{Crash, Fault};
use wire::{Report, Request};

/// A dialogue asks for a reset at every line, and the supervisor needs far fewer.
const BETWEEN_RESETS: Duration = Duration::from_millis(100);

static SUPERVISORS: Mutex<Supervisors> =
    Mutex::new(Supervisors { all: Vec::new(), idle: Vec::new() });

struct Supervisors {
    all: Vec<(Child, Connection)>,
    idle: Vec<Connection>,
}

/// The judge's end of the connection to a supervisor.
#[derive(Clone)]
struct Connection {
    socket: Arc<UnixStream>,
    supervisor: u32,
}

fn supervisors() -> MutexGuard<'static, Supervisors> {
    SUPERVISORS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Supervisors {
    fn spawn(&mut self) -> io::Result<Connection> {
        extern "C" fn shut_down_at_exit() {
            supervisors().shut_down();
        }
        static AT_EXIT: Once = Once::new();
        AT_EXIT.call_once(|| calls::at_exit(shut_down_at_exit));

        let (ours, theirs) = UnixStream::pair()?;
        // In a group of its own, so that a signal to the judge's group leaves it to clean up.
        let child = Command::new(tree::own_executable()?)
            .arg0("boj-supervisor")
            .env(supervisor::MARK, "1")
            .current_dir("/")
            .process_group(0)
            .stdin(Handle::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let connection = Connection { socket: Arc::new(ours), supervisor: child.id() };
        self.all.push((child, connection.clone()));
        Ok(connection)
    }

    /// Returns once every supervisor has killed its program and left.
    fn shut_down(&mut self) {
        self.idle.clear();
        for (_, connection) in &self.all {
            _ = connection.socket.shutdown(Shutdown::Write);
        }
        for (mut child, _) in self.all.drain(..) {
            _ = child.wait();
        }
    }
}

pub(crate) struct Monitor {
    connection: Connection,
    /// The supervisor owes a report, so it cannot take another program.
    busy: AtomicBool,
    started: OnceLock<Instant>,
    last_reset: Mutex<Option<Instant>>,
}

impl Monitor {
    pub fn new() -> Result<Self> {
        let mut supervisors = supervisors();
        let connection = supervisors.idle.pop().map_or_else(|| supervisors.spawn(), Ok);
        let connection = connection.context(Fault::CannotWatch)?;
        Ok(Self {
            connection,
            busy: false.into(),
            started: OnceLock::new(),
            last_reset: None.into(),
        })
    }

    pub fn prepare(&self, launch: Launch, streams: Streams, partner: Option<&Self>) -> Result<()> {
        self.busy.store(true, Ordering::Relaxed);
        let request = Request::Prepare(launch, partner.map(|other| other.connection.supervisor));
        let handles = [streams.stdin.as_fd(), streams.stdout.as_fd(), streams.stderr.as_fd()];
        wire::send(&self.connection.socket, &request, &handles).map_err(lost)
    }

    pub fn start(&self) -> Result<()> {
        self.started.get_or_init(Instant::now);
        wire::send_go(&self.connection.socket).map_err(lost)
    }

    pub fn reset_idle_time(&self) {
        let mut last = self.last_reset.lock().unwrap_or_else(PoisonError::into_inner);
        if last.is_none_or(|last| last.elapsed() > BETWEEN_RESETS) {
            *last = Some(Instant::now());
            _ = wire::send(&self.connection.socket, &Request::ResetIdleTime, &[]);
        }
    }

    pub fn stop(&self) {
        _ = wire::send(&self.connection.socket, &Request::Stop, &[]);
    }

    pub fn wait(&self) -> Result<Usage> {
        self.reset_idle_time();
        let (report, _) = wire::receive::<Report>(&self.connection.socket).map_err(lost)?;
        self.busy.store(false, Ordering::Relaxed);
        // After an interrupt the lock is never released, so no half-run case is reported.
        drop(supervisors());
        let usage =
            report.map_err(|(it, why)| Error::msg(why).context(Fault::CannotStart(it.into())))?;
        // The supervisor's clock also ran while the program was held.
        let since_start = self.started.get().map_or(usage.wall, Instant::elapsed);
        Ok(Usage { wall: usage.wall.min(since_start), ..usage })
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        let mut supervisors = supervisors();
        let is_own = |(child, _): &(Child, Connection)| child.id() == self.connection.supervisor;
        if !*self.busy.get_mut() {
            supervisors.idle.push(self.connection.clone());
        } else if let Some(at) = supervisors.all.iter().position(is_own) {
            _ = self.connection.socket.shutdown(Shutdown::Write);
            _ = supervisors.all.swap_remove(at).0.wait();
        }
    }
}

fn lost(error: io::Error) -> Error {
    // As in `wait`: a supervisor that an interrupt shut down is no error to print.
    drop(supervisors());
    Error::new(error).context(Fault::LostWatcher)
}

pub(super) fn stop_children_on_interrupt() -> io::Result<()> {
    let hangup = (!calls::is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let mut supervisors = supervisors();
            supervisors.shut_down();
            _ = emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// The most that a program's main thread can be given, in bytes. macOS allows 64 MB.
pub(crate) fn largest_main_stack(_executable: &Path) -> Option<u64> {
    getrlimit(Resource::Stack).maximum
}

/// What a compiler wrote.
pub(crate) fn compiler_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The system's name for a crash and its kind, where those are known.
pub(crate) fn describe_crash(signal: i32) -> (Option<&'static str>, Option<Crash>) {
    let kind = match signal {
        libc::SIGSEGV => Some(Crash::Segmentation),
        libc::SIGBUS => Some(Crash::Bus),
        libc::SIGABRT => Some(Crash::Abort),
        libc::SIGFPE => Some(Crash::Arithmetic),
        libc::SIGILL | libc::SIGTRAP => Some(Crash::Trap),
        libc::SIGPIPE => Some(Crash::Pipe),
        _ => None,
    };
    (signal_name(signal), kind)
}

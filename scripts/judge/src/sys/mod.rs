//! Starts, measures and stops a tree of processes. Each system provides a `Keeper`:
//!
//! | method | does |
//! |---|---|
//! | `Keeper::new()` | gets ready for one program |
//! | `prepare(launch, streams, partner)` | does all but run it; while `partner`'s program works, it is not idle |
//! | `start()` | lets it run |
//! | `excuse_waiting()` | forgets its idle time, since it may have been waiting for the judge |
//! | `stop()` | kills it, from any thread |
//! | `wait()` | returns its [`Usage`] once no process of its tree is left |

mod meter;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::ffi::OsString;
use std::fmt;
use std::process::Command;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use meter::{Caps, Excess};
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

pub(crate) use system::{Handle, Keeper};

/// Makes Ctrl-C, SIGTERM and SIGHUP first stop every program and compiler that is running, and
/// then end this process as they would have. Without it, or after SIGKILL, they are stopped a
/// moment after this process ends.
pub fn stop_children_on_interrupt() -> anyhow::Result<()> {
    Ok(system::stop_children_on_interrupt()?)
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Launch {
    /// The program's full path, then its arguments.
    pub command: Vec<OsString>,
    pub folder: OsString,
    /// Variables to set, or with `None` to remove.
    pub environment: Vec<(String, Option<OsString>)>,
    pub stack_bytes: Option<u64>,
    pub caps: Option<Caps>,
    /// The program may use the terminal.
    pub attached: bool,
}

impl Launch {
    fn to_command(&self, streams: Streams) -> Command {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).current_dir(&self.folder);
        command.stdin(streams.stdin).stdout(streams.stdout).stderr(streams.stderr);
        for (name, value) in &self.environment {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command
    }

    fn cannot_start(&self, error: &std::io::Error) -> String {
        format!("cannot start {}: {error}", self.command[0].to_string_lossy())
    }
}

pub(crate) struct Streams {
    pub stdin: Handle,
    pub stdout: Handle,
    pub stderr: Handle,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub exit: Exit,
    /// The cap that the program broke, whether or not it was stopped for it.
    pub excess: Option<Excess>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kb: u64,
}

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    /// It returned this status.
    Status(i32),
    /// A signal ended it, or on Windows an exception.
    Crash(i32),
}

impl Exit {
    pub fn is_success(self) -> bool {
        self == Self::Status(0)
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Status(status) => write!(formatter, "exit status {status}"),
            Self::Crash(code) => formatter.write_str(&system::describe_crash(code)),
        }
    }
}

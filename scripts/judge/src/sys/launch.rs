//! What a program is started with.

use std::ffi::OsString;
#[cfg(unix)]
pub(crate) use std::os::fd::OwnedFd as Handle;
#[cfg(windows)]
pub(crate) use std::os::windows::io::OwnedHandle as Handle;
use std::process::Command;

use super::meter::Caps;

#[derive(Debug, Default, serde::Serialize, serde::Deserialize)]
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
    pub(super) fn to_command(&self, streams: Streams) -> Command {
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
}

pub(crate) struct Streams {
    pub stdin: Handle,
    pub stdout: Handle,
    pub stderr: Handle,
}

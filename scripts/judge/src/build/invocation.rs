//! Runs a compiler once, so that it cannot outlive this process.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use boj_files::{Fingerprint, cannot_write, read_start};

use super::headers::{PATH_VARIABLES, folders_in_variable};
use crate::limits::MB;
use crate::sys::{Caps, Launch, Monitor, Streams, Usage, compiler_text};

const LOG: &str = "compiler.log";
const LONGEST_LOG: u64 = MB;
/// No honest build comes near these, but a runaway template or constant does.
const CAPS: Caps = Caps {
    cpu: Duration::from_secs(300),
    idle: Duration::from_secs(300),
    memory_kb: 8 << 20,
    output_bytes: 4096 * MB,
};
/// Variables that tell a compiler where its own parts are, beside those that name include folders.
const SETTINGS: [&str; 5] =
    ["COMPILER_PATH", "GCC_EXEC_PREFIX", "INCLUDE", "LIBRARY_PATH", "SDKROOT"];
/// Variables that would make it accept or make something else than the judge's does.
const UNSET: [&str; 8] = [
    "CARGO_MANIFEST_DIR",
    "CARGO_PKG_RUST_VERSION",
    "CCC_OVERRIDE_OPTIONS",
    "CLIPPY_ARGS",
    "CLIPPY_CONF_DIR",
    "JDK_JAVAC_OPTIONS",
    "RUSTC_BOOTSTRAP",
    "SOURCE_DATE_EPOCH",
];

pub(super) struct Invocation {
    pub usage: Usage,
    /// All that it printed.
    pub log: String,
}

#[derive(Clone, Copy)]
pub(super) enum Reader<'a> {
    /// Gets the compiler's messages in their own language. With the further variables to unset.
    User(&'a [String]),
    Judge,
}

impl Invocation {
    pub fn run(command: Vec<OsString>, folder: &Path, reader: Reader<'_>) -> Result<Self> {
        let log = &folder.join(LOG);
        let file = File::create(log).with_context(|| cannot_write(log))?;
        let (nothing, _) = os_pipe::pipe()?;
        let (stdin, stdout) = (nothing.into(), file.try_clone()?.into());
        let mut environment = vec![
            // Temporary files then go with the folder, even if the compiler is killed.
            ("TMPDIR".to_owned(), Some(folder.into())),
            // Microsoft's linker starts a server, which dies with this build, so no other may share it.
            ("_MSPDBSRV_ENDPOINT_".to_owned(), folder.file_name().map(OsString::from)),
        ];
        environment.extend(PATH_VARIABLES.into_iter().filter_map(|name| {
            Some((name.to_owned(), Some(env::join_paths(folders_in_variable(name)?).ok()?)))
        }));
        environment.extend(UNSET.map(|name| (name.to_owned(), None)));
        match reader {
            Reader::User(hidden) => environment.extend(hidden.iter().map(|it| (it.clone(), None))),
            Reader::Judge => environment.push(("LC_ALL".to_owned(), Some("C".into()))),
        }
        let (folder, caps) = (folder.into(), Some(CAPS));
        let launch = Launch { command, folder, environment, caps, ..Launch::default() };
        let monitor = Monitor::new()?;
        monitor.prepare(launch, Streams { stdin, stdout, stderr: file.into() }, None)?;
        monitor.start()?;
        let usage = monitor.wait()?;
        let text = read_start(log, LONGEST_LOG)?;
        _ = fs::remove_file(log);
        Ok(Self { usage, log: compiler_text(&text) })
    }

    pub fn succeeded(&self) -> bool {
        self.usage.excess.is_none() && self.usage.exit.is_success()
    }
}

/// Stands for the variables that steer a compiler.
pub(super) fn environment() -> Fingerprint {
    let (folders, settings) = (PATH_VARIABLES.map(folders_in_variable), SETTINGS.map(env::var_os));
    Fingerprint::of(format!("{folders:?} {settings:?}"))
}

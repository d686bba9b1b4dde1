//! Finds compilers and interpreters, and tells when they change, without starting them.
//!
//! `rustc`, `python3` and `node` are often shims that pick a version: rustup's, pyenv's and others.
//! A shim's own file says nothing of its choice, and its start-up would be charged to the program.
//! So each is asked once what it stands for, and again only when something that steers it changes.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use boj_files::{Fingerprint, read_record, write_record};
use serde::{Deserialize, Serialize};

use super::Language;
use crate::words::Fault;

const STEERING_VARIABLES: [&str; 5] =
    ["RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "PYENV_VERSION", "NODENV_VERSION", "PY_PYTHON"];
/// Looked for in the current folder and those above it.
const STEERING_FILES: [&str; 6] = [
    "rust-toolchain",
    "rust-toolchain.toml",
    ".python-version",
    ".node-version",
    ".tool-versions",
    "mise.toml",
];

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Tool {
    pub path: PathBuf,
    /// Only rustc is asked for it.
    pub version: String,
    /// What it builds for, such as `x86_64-pc-windows-msvc`. Only rustc and Windows' Clang are asked.
    pub target: String,
    /// The file that does the work, and its stamp when the tool was found.
    pub identity: (PathBuf, String),
}

impl Tool {
    fn new(path: PathBuf, worker: &Path) -> Self {
        let worker = fs::canonicalize(worker).unwrap_or_else(|_| worker.to_owned());
        let stamp = Fingerprint::of_stamp(&worker).to_string();
        Self { path, version: String::new(), target: String::new(), identity: (worker, stamp) }
    }

    fn is_current(&self) -> bool {
        self.path.exists() && Fingerprint::of_stamp(&self.identity.0).to_string() == self.identity.1
    }
}

#[derive(Debug)]
pub(super) struct Toolbox {
    pub answers: PathBuf,
    pub toolchain: Option<String>,
}

impl Toolbox {
    /// The first of `names`, which `|` separates, that is installed and works.
    pub fn find(&self, names: &str, language: &Language) -> Result<Tool> {
        if let (Some(toolchain), "rustc") = (&self.toolchain, names) {
            return self.find_toolchain(toolchain);
        }
        let mut failure = None;
        for path in names.split('|').filter_map(|name| which::which(name).ok()) {
            match self.identify(path, None) {
                Ok(tool) => return Ok(tool),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        let first = names.split('|').next().unwrap_or(names);
        let cause = failure.unwrap_or_else(|| Fault::NotFound(first.to_owned()).into());
        bail!(Fault::MustInstall(cause, language.name.clone(), language.install.clone()))
    }

    fn find_toolchain(&self, toolchain: &str) -> Result<Tool> {
        let found = if toolchain.contains(['/', '\\']) {
            let inside = |folder: &str| Path::new(toolchain).join(folder).join("rustc");
            let path = [toolchain.into(), inside(""), inside("bin")]
                .into_iter()
                .find_map(|path: PathBuf| which::which(path).ok());
            path.context(Fault::NoRustc).and_then(|path| self.identify(path, None))
        } else {
            let rustup = which::which("rustup").ok().context(Fault::NotFound("rustup".to_owned()));
            let proxy = rustup.map(|rustup| rustup.with_file_name(format!("rustc{EXE_SUFFIX}")));
            let rustc = proxy.and_then(|proxy| self.identify(proxy, Some(toolchain)));
            rustc.with_context(|| Fault::MissingToolchain(toolchain.to_owned()))
        };
        found.with_context(|| Fault::BadToolchain(toolchain.to_owned()))
    }

    fn identify(&self, path: PathBuf, toolchain: Option<&str>) -> Result<Tool> {
        let path = std::path::absolute(path)?;
        let Some(kind) = Kind::of(&path) else {
            return Ok(Tool::new(path.clone(), &path));
        };
        let question =
            steering().join(Fingerprint::of_stamp(&path)).and(format!("{path:?} {toolchain:?}"));
        let answer = self.answers.join(format!("{question:.16}"));
        if let Some(tool) = read_record(&answer).filter(Tool::is_current) {
            return Ok(tool);
        }
        let tool = kind.ask(&path, toolchain)?;
        // The tool works, whether or not its answer can be kept.
        _ = write_record(&answer, &tool);
        Ok(tool)
    }
}

/// The tools that must be asked.
#[derive(Clone, Copy)]
enum Kind {
    Rustc,
    Python,
    Node,
    /// On Windows it may use Microsoft's linker or GNU's.
    Clang,
    /// macOS has a stub for this compiler even when it is not installed; the flag tries it.
    Stub(&'static str),
}

impl Kind {
    fn of(path: &Path) -> Option<Self> {
        let may_be_stub = cfg!(target_os = "macos") && path.starts_with("/usr/bin");
        match path.file_stem()?.to_str()? {
            "rustc" => Some(Self::Rustc),
            "py" | "python" | "python3" | "pypy" | "pypy3" => Some(Self::Python),
            "node" | "nodejs" => Some(Self::Node),
            "clang" | "clang++" if cfg!(windows) => Some(Self::Clang),
            "javac" if may_be_stub => Some(Self::Stub("-version")),
            "gcc" | "g++" | "clang" | "clang++" | "cc" | "c++" if may_be_stub => {
                Some(Self::Stub("--version"))
            }
            _ => None,
        }
    }

    fn ask(self, path: &Path, toolchain: Option<&str>) -> Result<Tool> {
        let ask = |arguments: &[&str]| output_of(path, arguments, toolchain);
        let real = PathBuf::from(match self {
            Self::Rustc => {
                let sysroot = PathBuf::from(ask(&["--print", "sysroot"])?);
                let real = sysroot.join("bin").join(format!("rustc{EXE_SUFFIX}"));
                let worker = if real.exists() { &real } else { path };
                // Any wrapper but rustup's may add flags, so it stays in the way.
                let run = if is_rustup_proxy(path) { worker } else { path };
                let about = ask(&["-vV"])?;
                let version = about.lines().next().unwrap_or_default().to_owned();
                let host = about.lines().find_map(|line| line.strip_prefix("host: "));
                let target = host.unwrap_or_default().to_owned();
                return Ok(Tool { version, target, ..Tool::new(run.to_owned(), worker) });
            }
            Self::Clang => {
                let target = ask(&["-dumpmachine"])?;
                return Ok(Tool { target, ..Tool::new(path.to_owned(), path) });
            }
            Self::Python => {
                ask(&["-c", "import sys; sys.stdout.buffer.write(sys.executable.encode())"])?
            }
            Self::Node => ask(&["-e", "process.stdout.write(process.execPath)"])?,
            Self::Stub(flag) => ask(&[flag]).map(|_| String::new())?,
        });
        let real = if real.is_file() { &real } else { path };
        Ok(Tool::new(real.to_owned(), real))
    }
}

/// A proxy is a link to, or a copy of, the `rustup` beside it.
fn is_rustup_proxy(path: &Path) -> bool {
    let size = |path: &Path| fs::metadata(path).map(|file| file.len()).ok();
    size(&path.with_file_name(format!("rustup{EXE_SUFFIX}"))) == size(path)
}

fn output_of(tool: &Path, arguments: &[&str], toolchain: Option<&str>) -> Result<String> {
    let mut command = Command::new(tool);
    command.args(arguments).stdin(Stdio::null()).env_remove("NODE_OPTIONS");
    // Otherwise rustup would download a missing toolchain, unseen.
    command.env("RUSTUP_AUTO_INSTALL", "0").envs(toolchain.map(|name| ("RUSTUP_TOOLCHAIN", name)));
    let output = command.output().with_context(|| Fault::CannotStart(tool.into()))?;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), Fault::DoesNotWork(tool.into(), said.into()));
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// Stands for all that makes a shim choose one version or another.
fn steering() -> Fingerprint {
    let home = env::var_os(if cfg!(windows) { "USERPROFILE" } else { "HOME" }).unwrap_or_default();
    let read = |variable: &str, default: &str, file: &str| {
        let root =
            env::var_os(variable).map_or_else(|| Path::new(&home).join(default), PathBuf::from);
        fs::read_to_string(root.join(file)).unwrap_or_default()
    };
    let rustup = read("RUSTUP_HOME", ".rustup", "settings.toml");
    let mut sum = Fingerprint::of(format!("{:?}", STEERING_VARIABLES.map(env::var_os)))
        .and(&rustup)
        .and(read("PYENV_ROOT", ".pyenv", "version"));
    let current = env::current_dir().unwrap_or_default();
    // `rustup override` makes the choice depend on the folder.
    if rustup.split_once("[overrides]").is_some_and(|(_, overrides)| overrides.contains('=')) {
        sum = sum.and(current.as_os_str().as_encoded_bytes());
    }
    for folder in current.ancestors() {
        for name in STEERING_FILES {
            if let Ok(content) = fs::read(folder.join(name)) {
                sum = sum.and(name).and(content);
            }
        }
    }
    sum
}

//! A fresh workspace, and the binary run in it.

use std::fs;
use std::io::{BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub const BOJ: &str = env!("CARGO_BIN_EXE_boj");
pub const MAIN: &str = "boj_1000/src/main.rs";

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// A solution of A+B whose third line is `statement`.
pub fn solution(statement: &str) -> String {
    let read = "let (a, b): (i32, i32) = shared::Input::stdin().read();";
    format!("fn main() {{\n    {read}\n    {statement}\n}}\n")
}

pub struct Sandbox {
    pub root: PathBuf,
    _folder: TempDir,
}

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    /// What `boj init` makes, at a path with a space and Korean in it.
    pub fn new() -> Self {
        let sandbox = Self::empty();
        sandbox.boj(&["init", "."]).exits(0);
        // With the versions that are downloaded already, nothing needs the network.
        fs::copy(checkout().join("Cargo.lock"), sandbox.root.join("Cargo.lock")).unwrap();
        sandbox
    }

    pub fn empty() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("내 풀이");
        fs::create_dir(&root).unwrap();
        Self { root, _folder: folder }
    }

    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&self.root).stdin(Stdio::null());
        for inherited in ["CARGO_TARGET_DIR", "CARGO_PKG_NAME", "BOJ_WORKSPACE", "CLICOLOR_FORCE"] {
            command.env_remove(inherited);
        }
        command.env("LC_ALL", "C").env("XDG_CACHE_HOME", self.root.join(".cache"));
        command.env("BOJ_HEAD_START", "0");
        command
    }

    pub fn boj(&self, arguments: &[&str]) -> Ran {
        Ran::from(&mut self.command(BOJ, arguments))
    }

    pub fn boj_with_input(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        Ran::from(self.command(BOJ, arguments).stdin(file))
    }

    pub fn start(&self, arguments: &[&str]) -> Running {
        Running::from(&mut self.command(BOJ, arguments))
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        boj_files::write_atomic(&self.root.join(path), content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn replace(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} lacks {old}");
        self.write(path, text.replacen(old, new, 1));
    }

    /// Adds a line to the table of settings in the manifest at `path`.
    pub fn set(&self, path: &str, setting: &str) {
        self.replace(path, "metadata.boj]\n", &format!("metadata.boj]\n{setting}\n"));
    }

    pub fn has(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }
}

impl Ran {
    pub fn from(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    /// On either stream, with `/` between the parts of a path.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        let found = all.contains(words) || all.replace('\\', "/").contains(words);
        assert!(found, "no {words:?} in:\n{all}");
        self
    }

    #[track_caller]
    pub fn omits(self, words: &str) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(!all.contains(words), "{words:?} in:\n{all}");
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A command that runs until it is dropped.
pub struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub fn from(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Self { child, lines }
    }

    /// Skips to the next line of stdout that holds `words`.
    #[track_caller]
    pub fn line_with(&self, words: &str) -> String {
        let mut skipped = String::new();
        while let Ok(line) = self.lines.recv_timeout(Duration::from_secs(120)) {
            if line.contains(words) {
                return line;
            }
            skipped += &(line + "\n");
        }
        panic!("no {words:?} in:\n{skipped}");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

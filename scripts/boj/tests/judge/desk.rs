//! An empty workspace with a folder of cases, and `boj judge` run in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// Every process that a desk's commands start inherits this variable.
const MARK: &str = "BOJ_TEST_DESK";

/// A file of this suite. Its path never changes, so its build is cached from run to run.
pub fn own(path: &str) -> String {
    format!("{}/tests/judge/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub struct Desk {
    pub root: PathBuf,
    pub target: PathBuf,
    _folder: TempDir,
}

impl Desk {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("judge 캐시");
        let desk = Self { root: folder.path().join("내 {source} #$"), target, _folder: folder };
        desk.settings("");
        desk
    }

    /// With a cache of its own, which starts empty.
    pub fn uncached() -> Self {
        let desk = Self::new();
        Self { target: desk.root.join("target"), ..desk }
    }

    pub fn settings(&self, settings: &str) {
        self.write("Cargo.toml", format!("[workspace]\n[workspace.metadata.boj]\n{settings}"));
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        boj_files::write_atomic(&self.root.join(path), content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) {
        self.write(&format!("cases/{name}.in"), input);
        self.write(&format!("cases/{name}.out"), expected);
    }

    pub fn command(&self, source: &str, options: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_boj"));
        command.args(["judge", "--json", "--cases", "cases", "--source", source]).args(options);
        command.current_dir(&self.root).env_remove("BOJ_WORKSPACE");
        command.env("CARGO_TARGET_DIR", &self.target).env(MARK, &self.root);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Also checks that no process is left.
    pub fn judge(&self, source: &str, options: &[&str]) -> Judged {
        let judged = Judged(self.command(source, options).output().unwrap());
        assert_eq!(self.processes(), Vec::<String>::new(), "these outlived the judge");
        judged
    }

    /// The names of the processes that came from this desk. Only Linux shows them.
    pub fn processes(&self) -> Vec<String> {
        let mark = format!("{MARK}={}\0", self.root.display());
        let read = |path: PathBuf| {
            String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
        };
        let all = fs::read_dir("/proc").into_iter().flatten().flatten().map(|entry| entry.path());
        let ours = all.filter(|process| read(process.join("environ")).contains(&mark));
        ours.map(|process| read(process.join("comm")).trim().to_owned()).collect()
    }
}

#[derive(Debug)]
pub struct Judged(pub Output);

impl Judged {
    pub fn report(&self) -> Value {
        serde_json::from_slice(&self.0.stdout).unwrap_or_else(|_| panic!("no report: {self:?}"))
    }

    /// A field of each case.
    pub fn column(&self, field: &str) -> Vec<Value> {
        self.report()["cases"].as_array().unwrap().iter().map(|case| case[field].clone()).collect()
    }

    /// Checks each case's verdict, the problem's, and the exit status.
    #[track_caller]
    pub fn gives(self, verdicts: &[&str]) -> Self {
        if verdicts != ["CE"] {
            assert_eq!(self.column("verdict"), verdicts, "{self:?}");
        }
        let overall = verdicts.iter().find(|&&verdict| verdict != "AC").unwrap_or(&"AC");
        assert_eq!(self.report()["verdict"], *overall, "{self:?}");
        let status = match *overall {
            "AC" => 0,
            "JE" => 2,
            _ => 1,
        };
        assert_eq!(self.0.status.code(), Some(status), "{self:?}");
        self
    }

    /// In the message of the report or of a case.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let mut messages =
            self.column("message").into_iter().chain([self.report()["message"].clone()]);
        let found =
            messages.any(|message| message.as_str().is_some_and(|text| text.contains(words)));
        assert!(found, "no {words:?} in {self:?}");
        self
    }

    #[track_caller]
    pub fn refuses(self, words: &str) {
        assert_eq!(self.0.status.code(), Some(2), "{self:?}");
        assert!(
            String::from_utf8_lossy(&self.0.stderr).contains(words),
            "no {words:?} in {self:?}"
        );
    }
}

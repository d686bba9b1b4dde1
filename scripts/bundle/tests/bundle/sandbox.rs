//! A workspace in a temporary folder, whose one problem is `a`.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use boj_bundle::{Bundle, Edition, Entry, Error, Layout, Pruning, Request, bundle};
use tempfile::TempDir;

pub struct Sandbox {
    folder: TempDir,
    pub entry: Entry,
    pub edition: Edition,
}

impl Sandbox {
    pub fn new(main: &str) -> Self {
        let folder = tempfile::Builder::new().prefix("풀이 folder ").tempdir().unwrap();
        let sandbox = Self { folder, entry: Entry::Solution, edition: Edition::E2021 };
        sandbox.write("Cargo.toml", "[workspace]\nmembers = ['*']\n");
        sandbox.package("a", "");
        sandbox.write("a/src/main.rs", main);
        sandbox
    }

    /// With a library `b` as its dependency.
    pub fn with_library(main: &str, library: &str) -> Self {
        let sandbox = Self::new(main);
        sandbox.package("a", "[dependencies]\nb.path = '../b'");
        sandbox.package("b", "");
        sandbox.write("b/src/lib.rs", library);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn package(&self, name: &str, more: &str) {
        let manifest = format!("[package]\nname = '{name}'\nedition = '2021'\n{more}\n");
        self.write(&format!("{name}/Cargo.toml"), manifest);
    }

    pub fn try_bundle(&self) -> Result<Bundle, Error> {
        bundle(&Request {
            manifest: &self.path("a/Cargo.toml"),
            entry: self.entry.clone(),
            edition: self.edition,
            pruning: Pruning::Items,
            layout: Layout::Readable,
            cache: &self.path("target/cache"),
        })
    }

    pub fn bundle(&self) -> Bundle {
        self.try_bundle().unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn error(&self) -> String {
        self.try_bundle().expect_err("it should be refused").to_string()
    }

    /// What rustc says of the bundle.
    pub fn diagnostics(&self) -> String {
        self.write("Main.rs", self.bundle().text);
        let mut rustc = Command::new("rustc");
        rustc.args(["--emit=metadata", "--edition", &self.edition.to_string(), "--out-dir"]);
        said(&rustc.arg(self.path("")).arg(self.path("Main.rs")).output().unwrap())
    }
}

pub fn said(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

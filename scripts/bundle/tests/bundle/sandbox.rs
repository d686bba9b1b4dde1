//! A workspace in a temporary folder, whose one problem is `a`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use boj_bundle::{Bundle, Edition, Entry, Error, Layout, Pruning, Request, bundle, inputs};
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
        sandbox.write(
            "Cargo.toml",
            "[workspace]\nmembers = ['*']\nexclude = ['target', '.cargo']\nresolver = '2'\n",
        );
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
        ask(self.folder.path(), self.entry.clone(), self.edition, bundle)
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        ask(self.folder.path(), self.entry.clone(), self.edition, inputs)
    }

    pub fn bundle(&self) -> Bundle {
        self.try_bundle().unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn error(&self) -> String {
        self.try_bundle().expect_err("it should be refused").to_string()
    }

    /// What the bundle prints. It must build with these flags, and without a warning.
    pub fn printed(&self, flags: &[String]) -> String {
        let bundle = self.bundle();
        assert_eq!(bundle.warnings, []);
        self.write("Main.rs", &bundle.text);
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition", &self.edition.to_string(), "-Dwarnings", "Main.rs"]).args(flags);
        let built = rustc.current_dir(self.path("")).output().unwrap();
        assert!(built.status.success(), "{}\n{}", bundle.text, said(&built));
        String::from_utf8(Command::new(self.path("Main")).output().unwrap().stdout).unwrap()
    }

    /// Holds both the cargo build and the bundle to printing `expected`.
    pub fn prints(&self, expected: &str) {
        assert_eq!(self.printed(&[]).trim_end(), expected, "the bundle");
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--offline", "--target-dir"]).arg(self.path("target/cargo"));
        let ran = cargo.current_dir(self.path("a")).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&ran.stdout).trim_end(), expected, "{}", said(&ran));
    }

    /// What rustc says of the bundle.
    pub fn diagnostics(&self) -> String {
        self.write("Main.rs", self.bundle().text);
        let mut rustc = Command::new("rustc");
        rustc.args(["--emit=metadata", "--edition", &self.edition.to_string(), "--out-dir"]);
        said(&rustc.arg(self.path("")).arg(self.path("Main.rs")).output().unwrap())
    }
}

/// The bundle of the sandbox in `folder`, for another process.
pub fn bundle_in(folder: &Path) -> Bundle {
    ask(folder, Entry::Solution, Edition::E2021, bundle).unwrap()
}

fn ask<T>(folder: &Path, entry: Entry, edition: Edition, question: fn(&Request<'_>) -> T) -> T {
    let (manifest, cache) = (&folder.join("a/Cargo.toml"), &folder.join("target/cache"));
    question(&Request {
        manifest,
        entry,
        edition,
        pruning: Pruning::Items,
        layout: Layout::Readable,
        cache,
    })
}

pub fn said(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

//! A one-package workspace in the cache, with the solution's dependencies.
//!
//! Cargo runs only there. So other problems can neither slow it down, break it nor add features,
//! and the user's `Cargo.lock` is never written. Problems with equal dependencies share one.

use std::path::{self, Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use boj_files::{Lock, write_atomic};

use super::manifest::{dependencies_in, workspace_of};
use super::metadata::Metadata;
use super::{Manifest, Package, config, features};
use crate::inputs::{self, Inputs};
use crate::platform::Platform;
use crate::words::Fault;
use crate::{Request, cache};

pub struct Shadow {
    pub folder: PathBuf,
    pub cache: PathBuf,
    text: String,
    lock_file: PathBuf,
    /// Cargo starts here, to see the user's configuration and toolchain.
    solution: PathBuf,
}

impl Shadow {
    /// `None` for a package without dependencies or features.
    pub fn of(
        manifest: &Manifest,
        request: &Request<'_>,
        inputs: &mut Inputs,
    ) -> Result<Option<Self>> {
        let Some(table) = manifest.standalone(&request.entry)? else { return Ok(None) };
        let (text, lock_file) = (table.to_string(), manifest.lock_file());
        inputs.note(&lock_file);
        // `watch` needs these even when one is so broken that cargo cannot name them.
        for path in dependencies_in(&table).filter_map(|(_, it)| it.get("path")?.as_str()) {
            inputs.note(&Path::new(path).join("Cargo.toml"));
        }
        let key = (config::note(&manifest.folder, inputs).and(&text))
            .and(inputs::digest(&lock_file).unwrap_or_default());
        let cache = path::absolute(request.cache)?;
        let folder = cache.join("resolved").join(key.to_string());
        Ok(Some(Self { folder, cache, text, lock_file, solution: manifest.folder.clone() }))
    }

    /// The packages of the build. The first stands for the solution.
    pub fn packages(&self, inputs: &mut Inputs) -> Result<Vec<Package>> {
        let make = |manifests: &mut Inputs| {
            let metadata = self.metadata()?;
            for package in metadata.local_packages() {
                workspace_of(&package.folder, manifests)?;
                if package.build_script.is_none() {
                    manifests.note(&package.folder.join("build.rs"));
                }
            }
            features::packages(&metadata, |platform| self.tree(platform))
        };
        self.cached("packages", inputs, make, |all| all[1..].iter().all(|it| it.root.exists()))
    }

    /// Recalls `name` if it is fresh and `is_usable`. Otherwise `make` runs, alone in the shadow.
    pub fn cached<T: serde::Serialize + serde::de::DeserializeOwned>(
        &self,
        name: &str,
        inputs: &mut Inputs,
        make: impl FnOnce(&mut Inputs) -> Result<T>,
        is_usable: impl Fn(&T) -> bool,
    ) -> Result<T> {
        let path = self.folder.join(format!("{name}.json"));
        let mut recall = || {
            let (value, used) = cache::recall(&path).filter(|(value, _)| is_usable(value))?;
            inputs.extend(&used);
            Some(value)
        };
        if let Some(value) = recall() {
            return Ok(value);
        }
        let _alone = Lock::exclusive(&self.cache.join("cargo.lock"))?;
        if let Some(made_meanwhile) = recall() {
            return Ok(made_meanwhile);
        }
        self.write()?;
        let (mut used, start) = (Inputs::default(), SystemTime::now());
        let value = make(&mut used);
        used.distrust_writes_since(start);
        inputs.extend(&used);
        value.inspect(|value| cache::store(&path, value, used))
    }

    fn write(&self) -> Result<()> {
        let manifest = self.folder.join("Cargo.toml");
        if manifest.exists() {
            return Ok(());
        }
        write_atomic(&self.folder.join("lib.rs"), "")?;
        if let Ok(lock) = fs::read(&self.lock_file) {
            write_atomic(&self.folder.join("Cargo.lock"), lock)?;
        }
        write_atomic(&manifest, &self.text)
    }

    pub fn metadata(&self) -> Result<Metadata> {
        let ask =
            |flags: &[&str]| self.cargo(&[&["metadata", "--format-version=1"], flags].concat());
        let mut output = ask(&["--offline"])?;
        if !output.status.success() {
            output = ask(&[])?;
        }
        if let Some(host) = Platform::host().filter(|_| !output.status.success()) {
            // Without a network, the packages that a build here has fetched must do.
            let only_host = ask(&["--offline", "--filter-platform", host.triple])?;
            output = if only_host.status.success() { only_host } else { output };
        }
        if !output.status.success() {
            let ours = format!("boj-solution v0.0.0 ({})", self.folder.display());
            let said = String::from_utf8_lossy(&output.stderr).replace(&ours, "the solution");
            bail!(Fault::Unresolved(self.solution.join("Cargo.toml"), said));
        }
        serde_json::from_slice(&output.stdout).context(Fault::BadMetadata)
    }

    fn tree(&self, platform: &Platform) -> Result<String> {
        let tree =
            |target: &[&str]| self.cargo(&[&features::TREE, &["--offline"][..], target].concat());
        let mut output = tree(&["--target", platform.triple])?;
        if !output.status.success() {
            // As in `metadata`: without a network, only the packages for this machine may be here.
            output = tree(&[])?;
        }
        let said = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), Fault::TreeFailed(said.into()));
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    pub fn cargo(&self, arguments: &[&str]) -> Result<Output> {
        Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
            .args(arguments)
            .args(["--quiet", "--color=never", "--manifest-path"])
            .arg(self.folder.join("Cargo.toml"))
            .env("CARGO_TARGET_DIR", self.cache.join("target"))
            .env("CARGO_BUILD_BUILD_DIR", self.cache.join("target"))
            .current_dir(&self.solution)
            .stdin(Stdio::null())
            .output()
            .context(Fault::NoCargo)
    }
}

//! The solution's manifest, read without cargo, which would load the whole workspace.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail};
use boj_files::{read_manifest, tidy_path};
use toml::{Table, Value};

use super::Package;
use crate::inputs::Inputs;
use crate::words::Fault;
use crate::{Edition, Entry};

pub struct Manifest {
    pub folder: PathBuf,
    own: Table,
    /// The workspace's folder and manifest: the package's own, if it stands alone.
    root_folder: PathBuf,
    root: Table,
}

impl Manifest {
    pub fn read(path: &Path, entry: &Entry, inputs: &mut Inputs) -> Result<Self> {
        let path = path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path).to_owned();
        let exists = inputs.note(&path) || *entry == Entry::Solution;
        let own = if exists { read_manifest(&path)? } else { Table::new() };
        let named_root = find(&own, &["package", "workspace"]).and_then(Value::as_str);
        let root = match exists {
            true => workspace_of(&folder.join(named_root.unwrap_or_default()), inputs)?,
            false => None,
        };
        let (root_folder, root) = root.unwrap_or_else(|| (folder.clone(), own.clone()));
        let mut manifest = Self { folder: folder.components().collect(), own, root_folder, root };
        match entry {
            Entry::File(file) => manifest.inherit(&file.inherited)?,
            Entry::Solution if manifest.own.contains_key("package") => {}
            Entry::Solution => bail!(Fault::NoPackage(path)),
        }
        Ok(manifest)
    }

    /// Adds the workspace's dependencies of these names, where the package lacks them.
    fn inherit(&mut self, names: &[String]) -> Result<()> {
        self.own.entry("package").or_insert("name = 'main'".parse::<Table>()?.into());
        let own = self.own.entry("dependencies").or_insert(Table::new().into());
        let own = own.as_table_mut().context(Fault::BadDependencies)?;
        for name in names {
            own.entry(name).or_insert("workspace = true".parse::<Table>()?.into());
        }
        Ok(())
    }

    pub fn lock_file(&self) -> PathBuf {
        self.root_folder.join("Cargo.lock")
    }

    /// The program to bundle, so far without dependencies.
    pub fn program(&self, entry: &Entry, inputs: &mut Inputs) -> Result<Package> {
        let mut package = self.package();
        match entry {
            Entry::Solution => package.root = self.binary(&package.name),
            Entry::File(file) => {
                package.root = file.path.clone();
                package.edition = file.edition.map_or(package.edition, Edition::year);
            }
        }
        package.build_script = match find(&self.own, &["package", "build"]) {
            Some(Value::Boolean(false)) => None,
            Some(Value::String(script)) => Some(self.folder.join(script)),
            _ => Some(self.folder.join("build.rs")).filter(|script| inputs.note(script)),
        };
        Ok(package)
    }

    /// The package's own library, if it has one.
    pub fn library(&self, inputs: &mut Inputs) -> Option<Package> {
        let setting = |key: &str| find(&self.own, &["lib", key]).and_then(Value::as_str);
        let mut package = self.package();
        package.root = self.folder.join(setting("path").unwrap_or("src/lib.rs"));
        if let Some(name) = setting("name") {
            package.crate_name = name.to_owned();
        }
        inputs.note(&package.root).then_some(package)
    }

    fn binary(&self, name: &str) -> PathBuf {
        let binaries = self.own.get("bin").and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        let chosen = self.text("default-run").unwrap_or_else(|| name.to_owned());
        let named =
            binaries.iter().find(|bin| bin.get("name").and_then(Value::as_str) == Some(&chosen));
        let main = self.folder.join("src").join("main.rs");
        let binary = named.or(binaries.first().filter(|_| !main.exists()));
        binary.and_then(|bin| bin.get("path")?.as_str()).map_or(main, |path| self.folder.join(path))
    }

    fn package(&self) -> Package {
        let name = self.text("name").unwrap_or_default();
        let field = |(key, _): (&String, _)| Some((key.clone(), self.field(key)?.clone()));
        let fields: Table = entries(&self.own, "package").filter_map(field).collect();
        Package {
            crate_name: name.replace('-', "_"),
            name,
            version: self.text("version").unwrap_or_else(|| "0.0.0".to_owned()),
            edition: self.text("edition").and_then(|year| year.parse().ok()).unwrap_or(2015),
            folder: self.folder.clone(),
            is_local: true,
            about: fields.try_into().unwrap_or_default(),
            declared_features: entries(&self.own, "features")
                .map(|(name, _)| name.clone())
                .collect(),
            ..Package::default()
        }
    }

    fn field(&self, key: &str) -> Option<&Value> {
        let value = find(&self.own, &["package", key])?;
        let inherited = || find(&self.root, &["workspace", "package", key]);
        if value.is_table() { inherited() } else { Some(value) }
    }

    fn text(&self, key: &str) -> Option<String> {
        self.field(key)?.as_str().map(str::to_owned)
    }

    /// A manifest with the same dependencies that stands alone, wherever it lies, and says nothing
    /// else of this package. `None` if there are no dependencies and no features.
    pub fn standalone(&self, entry: &Entry) -> Result<Option<Table>> {
        let mut manifest = self.dependencies(&self.own, entry)?;
        let mut targets = Table::new();
        for (condition, target) in entries(&self.own, "target") {
            if let Some(target) = target.as_table() {
                targets.insert(condition.clone(), self.dependencies(target, entry)?.into());
            }
        }
        if manifest.is_empty() && targets.is_empty() && !self.own.contains_key("features") {
            return Ok(None);
        }
        manifest.insert("target".into(), targets.into());
        manifest.insert("features".into(), self.features(&manifest).into());

        let [mut patches, mut replacements] = ["patch", "replace"]
            .map(|key| self.root.get(key).and_then(Value::as_table).cloned().unwrap_or_default());
        let registries = patches.iter_mut().filter_map(|(_, registry)| registry.as_table_mut());
        for overrides in registries.chain([&mut replacements]) {
            for dependency in overrides.iter_mut().filter_map(|(_, it)| it.as_table_mut()) {
                anchor(dependency, &self.root_folder);
            }
        }
        // Cargo refuses a manifest with both, even if one is empty.
        for (key, table) in [("patch", patches), ("replace", replacements)] {
            manifest.extend((!table.is_empty()).then(|| (key.to_owned(), table.into())));
        }

        let mut package: Table = "name = 'boj-solution'\nedition = '2021'".parse()?;
        let oldest = self
            .field("rust-version")
            .or(find(&self.root, &["workspace", "package", "rust-version"]));
        package.extend(oldest.map(|version| ("rust-version".into(), version.clone())));
        manifest.insert("package".into(), package.into());
        manifest.extend("lib.path = 'lib.rs'\nworkspace.resolver = '3'".parse::<Table>()?);
        Ok(Some(manifest))
    }

    /// `[features]`, less what they say of the dependencies that `standalone` leaves out.
    fn features(&self, standalone: &Table) -> Table {
        let mut features =
            self.own.get("features").and_then(Value::as_table).cloned().unwrap_or_default();
        let is_left_out = |name: &str| {
            let has = |manifest: &Table| dependencies_in(manifest).any(|(key, _)| key == name);
            has(&self.own) && !has(standalone)
        };
        for entries in features.iter_mut().filter_map(|(_, list)| list.as_array_mut()) {
            entries.retain(|entry| {
                let entry = entry.as_str().unwrap_or_default();
                let named =
                    entry.strip_prefix("dep:").or(entry.split_once('/').map(|(name, _)| name));
                !named.is_some_and(|name| is_left_out(name.trim_end_matches('?')))
            });
        }
        features
    }

    /// The `[dependencies]` that `entry` sees in `section`, if there are any.
    fn dependencies(&self, section: &Table, entry: &Entry) -> Result<Table> {
        let is_helper = *entry != Entry::Solution;
        let mut all = Table::new();
        let for_tests = entries(section, "dev-dependencies").filter(|_| is_helper);
        let written = entries(section, "dependencies").chain(for_tests);
        for (name, written) in written.filter(|(name, _)| !is_helper || *name != "kit") {
            let mut dependency = self.dependency(name, written)?;
            if let Some(Value::Table(normal)) = all.remove(name) {
                dependency = with_additions(normal, &dependency);
            }
            all.insert(name.clone(), dependency.into());
        }
        Ok((!all.is_empty()).then(|| ("dependencies".to_owned(), all.into())).into_iter().collect())
    }

    fn dependency(&self, name: &str, written: &Value) -> Result<Table> {
        let mut dependency = detailed(written);
        if dependency.remove("workspace").is_none() {
            anchor(&mut dependency, &self.folder);
            return Ok(dependency);
        }
        let inherited = find(&self.root, &["workspace", "dependencies", name])
            .with_context(|| Fault::NotInherited(self.folder.join("Cargo.toml"), name.into()))?;
        let mut inherited = detailed(inherited);
        anchor(&mut inherited, &self.root_folder);
        Ok(with_additions(inherited, &dependency))
    }
}

/// The nearest workspace at or above `folder` that does not exclude it.
pub fn workspace_of(folder: &Path, inputs: &mut Inputs) -> Result<Option<(PathBuf, Table)>> {
    for above in folder.ancestors() {
        let path = above.join("Cargo.toml");
        if inputs.note(&path) {
            let table: Table = read_manifest(&path)?;
            let excluded = find(&table, &["workspace", "exclude"]).is_some_and(|list| {
                strings(list).any(|excluded| folder.starts_with(above.join(excluded)))
            });
            if table.contains_key("workspace") && !excluded {
                return Ok(Some((above.components().collect(), table)));
            }
        }
    }
    Ok(None)
}

/// The dependencies of every kind and for every target, by name.
pub fn dependencies_in(manifest: &Table) -> impl Iterator<Item = (&String, &Value)> {
    let targets = entries(manifest, "target").filter_map(|(_, target)| target.as_table());
    let sections = targets.chain([manifest]).flatten();
    let tables = sections.filter(|(key, _)| key.ends_with("dependencies"));
    tables.filter_map(|(_, table)| table.as_table()).flatten()
}

fn entries<'a>(
    table: &'a Table,
    key: &str,
) -> impl Iterator<Item = (&'a String, &'a Value)> + use<'a> {
    table.get(key).and_then(Value::as_table).into_iter().flatten()
}

fn find<'a>(table: &'a Table, keys: &[&str]) -> Option<&'a Value> {
    keys[1..].iter().try_fold(table.get(keys[0])?, |value, key| value.get(key))
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}

fn detailed(dependency: &Value) -> Table {
    match dependency {
        Value::Table(table) => table.clone(),
        version => Table::from_iter([("version".to_owned(), version.clone())]),
    }
}

/// Makes a dependency's path absolute, and spelled alike from every problem.
fn anchor(dependency: &mut Table, folder: &Path) {
    if let Some(Value::String(path)) = dependency.get_mut("path") {
        *path = tidy_path(folder.join(&*path)).to_string_lossy().into_owned();
    }
}

/// Adds what a second mention of a dependency may add to the first.
fn with_additions(mut base: Table, more: &Table) -> Table {
    let features = [base.get("features"), more.get("features")].into_iter().flatten();
    let features: Vec<Value> = features.flat_map(strings).map(Value::from).collect();
    base.insert("features".into(), features.into());
    for flag in ["optional", "default-features"] {
        if more.get(flag).and_then(Value::as_bool) == Some(true) {
            base.insert(flag.into(), true.into());
        }
    }
    base
}

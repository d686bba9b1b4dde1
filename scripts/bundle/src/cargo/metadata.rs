//! The parts of `cargo metadata` that the bundler reads.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use super::{About, Package};

/// Build dependencies that exist to compile or find code in other languages.
const NATIVE_TOOLS: [&str; 5] = ["cc", "cmake", "pkg-config", "bindgen", "vcpkg"];

#[derive(Deserialize)]
pub struct Metadata {
    pub packages: Vec<Described>,
    pub resolve: Resolve,
}

#[derive(Deserialize)]
pub struct Resolve {
    pub root: String,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    deps: Vec<Edge>,
}

#[derive(Deserialize)]
struct Edge {
    name: String,
    pkg: String,
}

#[derive(Deserialize)]
pub struct Described {
    pub id: String,
    pub name: String,
    pub version: String,
    pub source: Option<String>,
    pub manifest_path: PathBuf,
    pub features: BTreeMap<String, Vec<String>>,
    dependencies: Vec<Dependency>,
    edition: String,
    targets: Vec<Target>,
    #[serde(flatten)]
    about: About,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    /// `None` for a normal dependency.
    kind: Option<String>,
    target: Option<String>,
    optional: bool,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
}

impl Metadata {
    pub fn position(&self, id: &str) -> Option<usize> {
        self.packages.iter().position(|package| package.id == id)
    }

    /// The name in code and the position of the dependency that `cargo tree` shows as
    /// `NAME vVERSION (SOURCE)`.
    pub fn dependency(&self, user: usize, shown: &str) -> Option<(&str, usize)> {
        let node = self.resolve.nodes.iter().find(|node| node.id == self.packages[user].id)?;
        let edges =
            node.deps.iter().filter_map(|it| Some((it.name.as_str(), self.position(&it.pkg)?)));
        let is_shown = |package: &Described| {
            let version = format!("v{}", package.version);
            shown.split(' ').take(2).eq([package.name.as_str(), &version])
        };
        // Two crates may have one name and version. Then the folder of a local one tells.
        let fit = |package: &Described| match (&package.source, package.manifest_path.parent()) {
            (None, Some(folder)) => {
                2 * u8::from(shown.contains(&format!("({})", folder.display())))
            }
            _ => 1,
        };
        edges
            .filter(|&(_, at)| is_shown(&self.packages[at]))
            .max_by_key(|&(_, at)| fit(&self.packages[at]))
    }

    /// The user's own packages, without the root.
    pub fn local_packages(&self) -> impl Iterator<Item = Package> {
        let local =
            self.packages.iter().filter(|it| it.source.is_none() && it.id != self.resolve.root);
        local.map(Described::package)
    }

    pub fn depends_on_platform(&self) -> bool {
        let mut dependencies = self.packages.iter().flat_map(|package| &package.dependencies);
        dependencies.any(|it| it.kind.is_none() && it.target.is_some())
    }
}

impl Described {
    fn target(&self, kinds: &[&str]) -> Option<&Target> {
        self.targets.iter().find(|it| it.kind.iter().any(|kind| kinds.contains(&kind.as_str())))
    }

    fn library(&self) -> Option<&Target> {
        self.target(&["lib", "rlib", "dylib", "proc-macro"])
    }

    pub fn is_proc_macro(&self) -> bool {
        self.target(&["proc-macro"]).is_some()
    }

    /// Everything but what depends on who uses it.
    pub fn package(&self) -> Package {
        let native_tool = self.dependencies.iter().find(|tool| {
            tool.kind.as_deref() == Some("build")
                && !tool.optional
                && tool.target.is_none()
                && NATIVE_TOOLS.contains(&tool.name.as_str())
        });
        Package {
            id: self.id.clone(),
            name: self.name.clone(),
            version: self.version.clone(),
            crate_name: self.library().map(|lib| lib.name.replace('-', "_")).unwrap_or_default(),
            edition: self.edition.parse().unwrap_or(2015),
            folder: self.manifest_path.parent().map(PathBuf::from).unwrap_or_default(),
            root: self.library().map(|lib| lib.src_path.clone()).unwrap_or_default(),
            is_local: self.source.is_none(),
            is_proc_macro: self.is_proc_macro(),
            build_script: self.target(&["custom-build"]).map(|script| script.src_path.clone()),
            native_tool: native_tool.map(|tool| tool.name.clone()),
            about: self.about.clone(),
            declared_features: self.features.keys().cloned().collect(),
            ..Package::default()
        }
    }
}

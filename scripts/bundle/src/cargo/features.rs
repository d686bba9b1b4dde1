//! The features and optional dependencies of a real build.
//!
//! `cargo metadata` merges those of build scripts, procedural macros and every platform. `cargo tree`
//! keeps them apart, so it is asked, once for each platform.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};

use super::Package;
use super::metadata::Metadata;
use crate::platform::{PLATFORMS, Platform};
use crate::words::Fault;

/// With these, each line of the tree reads `DEPTH|FEATURES|NAME vVERSION (SOURCE)`.
pub const TREE: [&str; 4] = ["tree", "--edges=normal", "--prefix=depth", "--format=|{f}|{p}"];

#[derive(Default)]
struct Enabled {
    features: BTreeSet<String>,
    dependencies: BTreeMap<String, usize>,
}

/// By position in the metadata.
type Build = BTreeMap<usize, Enabled>;

/// The packages that the root needs on any platform: the root first, the rest by name. `tree` gives
/// what [`TREE`] prints for a platform.
pub fn packages(
    metadata: &Metadata,
    tree: impl Fn(&Platform) -> Result<String>,
) -> Result<Vec<Package>> {
    let root = metadata.position(&metadata.resolve.root).context(Fault::BadMetadata)?;
    // Unless a dependency names a platform, one of them stands for all.
    let platforms = if metadata.depends_on_platform() { &PLATFORMS[..] } else { &PLATFORMS[..1] };
    let builds = platforms.iter().map(|platform| read_tree(&tree(platform)?, metadata, root));
    let builds = builds.collect::<Result<Vec<Build>>>()?;
    let mut order: Vec<usize> = builds.iter().flat_map(BTreeMap::keys).copied().collect();
    let sort_key =
        |&at: &usize| (at != root, &metadata.packages[at].name, &metadata.packages[at].version, at);
    order.sort_by_key(sort_key);
    order.dedup();

    let describe = |&at: &usize| {
        let mut package = metadata.packages[at].package();
        let enabled: Vec<&Enabled> = builds.iter().filter_map(|build| build.get(&at)).collect();
        // The judge's platform is the first, so its features win.
        package.features = enabled[0].features.clone();
        for (name, to) in enabled.iter().rev().flat_map(|enabled| &enabled.dependencies) {
            let to = order.iter().position(|other| other == to);
            package.dependencies.extend(to.map(|to| (name.clone(), to)));
        }
        if enabled.len() < builds.len() {
            let needing =
                PLATFORMS.iter().zip(&builds).filter(|(_, build)| build.contains_key(&at));
            let predicates: BTreeSet<String> =
                needing.map(|(platform, _)| platform.predicate()).collect();
            package.condition = Some(format!("any({})", Vec::from_iter(predicates).join(", ")));
        }
        package
    };
    Ok(order.iter().map(describe).collect())
}

fn read_tree(tree: &str, metadata: &Metadata, root: usize) -> Result<Build> {
    let mut build = Build::new();
    // The packages from the root down to the line before. What a procedural macro needs is left out.
    let mut above: Vec<usize> = Vec::new();
    for line in tree.lines() {
        let unreadable = || Fault::BadTreeLine(line.to_owned());
        let (depth, rest) = line.split_once('|').with_context(unreadable)?;
        let (features, package) = rest.split_once('|').with_context(unreadable)?;
        let depth: usize = depth.parse().with_context(unreadable)?;
        above.truncate(depth);
        let at = match above.last() {
            None => root,
            Some(&user) if metadata.packages[user].is_proc_macro() => continue,
            Some(&user) => {
                let (name, at) = metadata.dependency(user, package).with_context(unreadable)?;
                build.entry(user).or_default().dependencies.insert(name.to_owned(), at);
                at
            }
        };
        let features = features.split(',').filter(|name| !name.is_empty()).map(str::to_owned);
        build.entry(at).or_default().features.extend(features);
        above.push(at);
    }
    Ok(build)
}

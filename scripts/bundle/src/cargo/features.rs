//! The features and optional dependencies of a real build.
//!
//! `cargo metadata` merges those of build scripts, procedural macros and every platform, and counts
//! `dependency?/feature` as enabling the dependency. So they are worked out again from its tables.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};

use super::Package;
use super::metadata::{Dependency, Metadata};
use crate::platform::{self, PLATFORMS, Platform};
use crate::syntax::fragment;

#[derive(Clone, Default, PartialEq)]
struct Enabled {
    /// Features, and the entries of their lists such as `dep:name` and `name/feature`.
    requests: BTreeSet<String>,
    dependencies: BTreeMap<String, usize>,
}

/// The packages that the root needs on any platform: the root first, the rest by name.
pub fn packages(metadata: &Metadata) -> Result<Vec<Package>> {
    let root = metadata.position(&metadata.resolve.root).context("cargo named no root package")?;
    let builds = PLATFORMS.each_ref().map(|platform| build(metadata, root, platform));
    let mut order: Vec<usize> = builds.iter().flat_map(BTreeMap::keys).copied().collect();
    let sort_key =
        |&at: &usize| (at != root, &metadata.packages[at].name, &metadata.packages[at].version, at);
    order.sort_by_key(sort_key);
    order.dedup();

    let describe = |&at: &usize| {
        let mut package = metadata.packages[at].package();
        let enabled: Vec<&Enabled> = builds.iter().filter_map(|build| build.get(&at)).collect();
        // The judge's platform is the first, so its features win.
        package.features = &enabled[0].requests & &package.declared_features;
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

/// Applies every rule until nothing more gets enabled.
fn build(metadata: &Metadata, root: usize, platform: &Platform) -> BTreeMap<usize, Enabled> {
    let mut build: BTreeMap<usize, Enabled> = BTreeMap::new();
    build.entry(root).or_default().requests.insert("default".to_owned());
    loop {
        let before = build.clone();
        for (&at, enabled) in
            before.iter().filter(|(at, _)| !metadata.packages[**at].is_proc_macro())
        {
            let package = &metadata.packages[at];
            let mut implied: Vec<String> = Vec::new();
            for request in &enabled.requests {
                implied.extend(package.features.get(request).into_iter().flatten().cloned());
            }
            for dependency in package.dependencies.iter().filter(|it| applies(it, platform)) {
                let key = dependency.key();
                let asked = |separator: &'static str| {
                    let requests = enabled.requests.iter();
                    requests.filter_map(move |it| it.strip_prefix(key)?.strip_prefix(separator))
                };
                if dependency.optional && asked("/").next().is_some() {
                    implied.extend([key.to_owned(), format!("dep:{key}")]);
                }
                if dependency.optional && !enabled.requests.contains(&format!("dep:{key}")) {
                    continue;
                }
                let Some((name, to)) = metadata.resolved(at, dependency) else { continue };
                build.entry(at).or_default().dependencies.insert(name.to_owned(), to);
                let requests = &mut build.entry(to).or_default().requests;
                requests.extend(dependency.features.iter().cloned());
                requests.extend(asked("/").chain(asked("?/")).map(str::to_owned));
                requests.extend(dependency.uses_default_features.then(|| "default".to_owned()));
            }
            build.entry(at).or_default().requests.extend(implied);
        }
        if build == before {
            return build;
        }
    }
}

fn applies(dependency: &Dependency, platform: &Platform) -> bool {
    let on_platform = |target: &str| match fragment(target).as_slice() {
        [cfg, predicate] if cfg.is("cfg") => {
            let facts = |name: &str, value: Option<&str>| {
                platform.fact(name, value).or(Some(name == "target_has_atomic"))
            };
            platform::evaluate(predicate.inner(), &facts) == Some(true)
        }
        _ => target == platform.triple,
    };
    dependency.kind.is_none() && dependency.target.as_deref().is_none_or(on_platform)
}

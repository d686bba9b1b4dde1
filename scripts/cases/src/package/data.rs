//! Reads the tree of cases and groups under a package's `data/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use boj_files::{cannot_read, entries_in};
use boj_judge::{Case, Cases, Check, Flaw, is_not_for_solutions};

use super::config::Config;
use super::metadata::{Metadata, Trait};
use super::words::Refusal;
use crate::grading::points::{Aggregation, Worth};
use crate::grading::{Grading, Group, Member, Scheme, is_inside};

/// Deeper folders can only come of a link that leads back up.
const DEEPEST: usize = 16;

pub(super) struct Data {
    /// In the format's order, which is that of their names' bytes.
    pub cases: Cases,
    /// The output validator's flags, by case.
    pub flags: BTreeMap<String, Vec<String>>,
    pub grading: Grading,
}

struct Reader<'a> {
    metadata: &'a Metadata,
    validators: usize,
    cases: Cases,
    flags: BTreeMap<String, Vec<String>>,
}

impl Data {
    /// `validators` is how many the package has.
    pub fn read(folder: &Path, metadata: &Metadata, validators: usize) -> Result<Self> {
        let (cases, flags) = Default::default();
        let mut reader = Reader { metadata, validators, cases, flags };
        let mut top = reader.group(folder, "", &Config::default())?;
        let Reader { mut cases, flags, .. } = reader;
        ensure!(!cases.is_empty(), Flaw::NoCases(folder.to_owned()));
        // A validator may need no answers, but one that is missing among others was lost.
        if !metadata.is(Trait::Interactive) && cases.found.iter().any(|it| it.expected.is_some()) {
            let is_lost = |it: &&Case| it.expected.is_none() && it.check != Check::Unchecked;
            let lost = cases.found.iter().filter(is_lost);
            cases.faults.extend(lost.map(|case| Flaw::NoAnswer(case.input.clone())));
        }

        // Drafts of 2023-07 still had the legacy grader's keys.
        let uses_grader =
            |it: &&Group| it.grader.accept_score.is_some() || !it.grader.flags.is_empty();
        let scheme = if metadata.is_legacy || top.all_groups().iter().any(uses_grader) {
            Scheme::Grader(metadata.objective)
        } else {
            check_points(&top, folder)?;
            let is_scored = top.subgroups().any(|it| it.worth.is_some());
            top.worth = is_scored.then(Worth::total);
            Scheme::Points
        };
        Ok(Self { cases, flags, grading: Grading { top, scheme } })
    }
}

impl Reader<'_> {
    fn group(&mut self, folder: &Path, name: &str, above: &Config) -> Result<Group> {
        ensure!(name.matches('/').count() < DEEPEST, Refusal::TooDeep.at(folder));
        fs::read_dir(folder).with_context(|| cannot_read(folder))?;
        let files = ["test_group.yaml", "testdata.yaml"].map(|file| folder.join(file));
        let path = files.iter().find(|path| path.exists()).unwrap_or(&files[0]);
        let config = above.below(path, &self.metadata.constants, self.validators)?;

        let mut entries = entries_in(folder);
        entries
            .sort_by_cached_key(|it| if it.is_dir() { it.clone() } else { it.with_extension("") });
        let mut members = Vec::new();
        for entry in &entries {
            members.extend(self.member(entry, name, &config)?);
        }
        let is_secret = name == "secret";
        let is_group = is_inside(name, "secret") && path.exists();
        if members.is_empty() && is_group {
            self.cases.faults.push(Flaw::NoCases(folder.to_owned()));
        }
        let has_points = self.metadata.objective.is_some() && (is_secret || is_group);
        let worth = has_points.then(|| config.worth(is_secret));
        Ok(Group { name: name.to_owned(), members, grader: config.grader, worth })
    }

    fn member(&mut self, path: &Path, group: &str, config: &Config) -> Result<Option<Member>> {
        let own = if path.is_dir() { path.file_name() } else { path.file_stem() };
        let own = own.unwrap_or_default().to_string_lossy();
        let name = if group.is_empty() { own.to_string() } else { format!("{group}/{own}") };
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_disabled = own.starts_with('-') && !self.metadata.is_legacy;
        if is_disabled || path.is_dir() && is_not_for_solutions(&name) {
            self.cases.notes.push(Flaw::NotForSolutions(path.to_owned()));
        } else if path.is_dir() {
            ensure!(extension != "files", Refusal::InputFiles.at(path));
            let group = self.group(path, &name, config)?;
            return Ok((!group.members.is_empty()).then_some(Member::Group(group)));
        } else if extension == "in" {
            return self.case(path, name, config);
        } else {
            ensure!(extension != "yml", Refusal::Yml.at(path));
            let is_lone = twins(path, "in").is_empty();
            let matters = |it: &Flaw| is_lone || matches!(it, Flaw::Packed(_) | Flaw::NoFile(_));
            self.cases.faults.extend(Flaw::of_leftover(path).filter(matters));
        }
        Ok(None)
    }

    fn case(&mut self, input: &Path, name: String, above: &Config) -> Result<Option<Member>> {
        ensure!(input.is_file(), Flaw::NoFile(input.to_owned()));
        if let Some(first) = self.cases.found.last().filter(|case| case.name == name) {
            bail!(Flaw::Rivals(first.input.clone(), input.to_owned()));
        }
        let own = input.with_extension("yaml");
        let own = above.below(&own, &self.metadata.constants, self.validators)?.validator_flags;
        self.flags.insert(name.clone(), [self.metadata.validator_flags.clone(), own].concat());
        let answers = twins(input, "ans");
        if let [first, second] = &answers[..] {
            let is_copy = fs::read(first).ok() == fs::read(second).ok();
            ensure!(is_copy, Flaw::Rivals(first.clone(), second.clone()));
        }
        let expected = answers.into_iter().chain(twins(input, "out")).next();
        self.cases.found.push(Case::saved(name.clone(), input.to_owned(), expected));
        Ok(Some(Member::Case(name)))
    }
}

fn twins(path: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = [extension, &extension.to_uppercase()].map(|it| path.with_extension(it));
    paths.into_iter().filter(|path| path.exists()).collect()
}

/// Refuses the groups to which the format gives no score.
fn check_points(top: &Group, data_folder: &Path) -> Result<()> {
    let groups = top.all_groups();
    for (index, group) in groups.iter().enumerate() {
        let Some(worth) = &group.worth else { continue };
        let folder = &data_folder.join(&group.name);
        let is_unbounded = worth.aggregation == Aggregation::PassFail && worth.most.is_infinite();
        ensure!(!is_unbounded && worth.most >= 0.0, Refusal::NoMaxScore.at(folder));
        let scored = group.subgroups().filter(|it| it.worth.is_some()).count();
        ensure!(scored == 0 || scored == group.members.len(), Refusal::MixedGroup.at(folder));
        for required in worth.required.iter().filter(|it| *it != "sample") {
            let is_earlier = groups[..index].iter().any(|it| it.name == *required);
            let refusal = Refusal::Required(required.clone());
            ensure!(is_earlier && !is_inside(&group.name, required), refusal.at(folder));
        }
    }
    Ok(())
}

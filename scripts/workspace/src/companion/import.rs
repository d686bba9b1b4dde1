//! From the extension's JSON to a crate and its samples.

use anyhow::{Context, Result, ensure};
use boj_files::{decode_text, entries_in};
use serde::Deserialize;

use super::MAX_SAMPLES;
use crate::address::{CODEFORCES, Key};
use crate::create::{
    self, NewProblem, Start, Supplied, Supplies, fixture_with_input, plain_spaces,
};

use crate::{Archive, Change, Fault, Problem, ProblemId, ProblemSettings, Workspace};

/// One problem, as the extension describes it.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a problem from Competitive Companion")]
pub struct Task {
    url: String,
    name: Option<String>,
    /// The judge, and maybe the contest: `Codeforces - Round 1`.
    group: Option<String>,
    /// Milliseconds.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    interactive: Option<bool>,
    tests: Option<Vec<Sample>>,
    input: Option<Stream>,
    output: Option<Stream>,
}

/// It has neither field if it is stdin or stdout.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    file_name: Option<String>,
    pattern: Option<String>,
}

#[derive(Debug, Deserialize)]
struct Sample {
    input: String,
    output: String,
}

/// Where problems are imported to, and how.
#[derive(Clone, Copy, Debug)]
pub struct Importer<'a> {
    pub workspace: &'a Workspace,
    pub template: &'a str,
    pub archive: Option<&'a Archive>,
    pub stored: Stored,
}

/// What becomes of a setting that differs from the page's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stored {
    Keep,
    Replace,
}

#[derive(Debug)]
pub struct Imported {
    pub problem: Problem,
    pub is_new: bool,
    pub supplied: Supplied,
    /// The settings that a problem which was here already took from the page, and did not take.
    pub changed: Vec<Change>,
    pub declined: Vec<Change>,
    /// The files that its judge uses in place of stdin and stdout.
    pub files: Vec<String>,
}

impl Task {
    /// Takes one object, several in a row, or an array of them. `origin` names them in errors.
    pub fn parse_all(bytes: &[u8], origin: &str) -> Result<Vec<Self>> {
        let text = decode_text(bytes, origin)?;
        let tasks: serde_json::Result<Vec<Self>> = if text.trim_start().starts_with('[') {
            serde_json::from_str(&text)
        } else {
            serde_json::Deserializer::from_str(&text).into_iter().collect()
        };
        let tasks = tasks.with_context(|| Fault::NotCompanions(origin.to_owned()))?;
        ensure!(!tasks.is_empty(), Fault::NoTask(origin.to_owned()));
        Ok(tasks)
    }

    /// Makes the crate unless it exists. Then it adds the samples that no fixture has yet, and the
    /// settings that the manifest lacks.
    pub fn import(&self, importer: &Importer<'_>) -> Result<Imported> {
        let Importer { workspace, archive, .. } = *importer;
        let _alone = workspace.lock()?;
        let url = self.own_url();
        let id = self.id(&url, workspace)?;
        ensure!(self.samples().len() <= MAX_SAMPLES, Fault::TooManySamples(id));
        let mut settings = (self.settings(id.url_in(&url)))
            .with_context(|| Fault::CannotImport(self.url.clone()))?;
        let archived = archive.map(|archive| archive.problem(&id)).transpose()?.flatten();
        archived.iter().for_each(|archived| archived.complete(&mut settings));

        let sample = |it: &Sample| {
            create::Sample::answered(&plain_spaces(&it.input), &plain_spaces(&it.output))
        };
        let supplies = Supplies { samples: self.samples().iter().map(sample).collect(), archived };

        let is_new = !workspace.folder_of(&id).exists();
        let (mut changed, mut declined) = (Vec::new(), Vec::new());
        let (problem, supplied) = if is_new {
            let start = Start::Template(importer.template.to_owned());
            NewProblem { id: id.clone(), start, settings }.create(workspace, &supplies)?
        } else {
            let problem = workspace.problem(&id)?;
            let stored = Change::all_of(&problem.settings);
            for change in Change::all_of(&settings) {
                match stored.iter().find(|old| old.key == change.key) {
                    Some(old) if old.value() == change.value() => {}
                    Some(_) if importer.stored == Stored::Keep => declined.push(change),
                    _ => changed.push(change),
                }
            }
            declined.retain(|change| change.key != "url");
            if !changed.is_empty() {
                Change::apply_all(&changed, &problem)?;
            }
            let problem = workspace.problem(&id)?;
            let supplied = supplies.add_to(&problem)?;
            (problem, supplied)
        };
        let streams = self.input.iter().chain(&self.output);
        let files = streams.filter_map(|it| it.file_name.clone().or(it.pattern.clone())).collect();
        Ok(Imported { problem, is_new, supplied, changed, declined, files })
    }

    fn samples(&self) -> &[Sample] {
        self.tests.as_deref().unwrap_or_default()
    }

    /// From Codeforces' page of all a round's problems, each comes with that page's address, and
    /// only its name (`B. Title`) tells which it is.
    fn own_url(&self) -> String {
        let page = self.url.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
        let index = self.name.as_deref().and_then(|name| name.split_once('.'));
        (page.strip_suffix("/problems").zip(index))
            .map(|(contest, (index, _))| format!("{contest}/problem/{}", index.trim()))
            .filter(|url| ProblemId::from_url(url).is_ok_and(|id| id.site() == Some(CODEFORCES)))
            .unwrap_or_else(|| self.url.clone())
    }

    fn id(&self, url: &str, workspace: &Workspace) -> Result<ProblemId> {
        let name = self.name.as_deref().unwrap_or_default();
        let by_name = |site: &str, place: &str| {
            ProblemId::of(Key::coined(site, name, &format!("{place} {name}")))
        };
        // DOMjudge's problems may have no address.
        if url.is_empty() && !name.is_empty() {
            let group = self.group.as_deref().unwrap_or_default();
            return Ok(by_name(group.split(" - ").next().unwrap_or_default(), group));
        }
        let id = ProblemId::from_url(url)?;
        // Some sites show one problem after another at one address.
        let site = id.site().filter(|_| !id.is_on_known_site());
        let is_another = |stored: Problem| {
            let is_known = |sample: &Sample| {
                fixture_with_input(&stored.fixtures, &plain_spaces(&sample.input))
            };
            stored.settings.title.as_deref().is_some_and(|title| !["", name].contains(&title))
                && !entries_in(&stored.fixtures).is_empty()
                && !self.samples().is_empty()
                && self.samples().iter().all(|sample| is_known(sample).is_none())
        };
        Ok(match site.filter(|_| workspace.problem(&id).is_ok_and(is_another)) {
            Some(site) => by_name(site, &id.to_string()),
            None => id,
        })
    }

    fn settings(&self, url: Option<String>) -> Result<ProblemSettings> {
        let page = ProblemSettings::of_page(self.name.clone(), self.time_limit, self.memory_limit)?;
        page.check_title()?;
        Ok(ProblemSettings { url, interactive: self.interactive.unwrap_or(false), ..page })
    }
}

//! The inputs on which a stress test broke a solution. They are kept until it passes them.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use boj_files::{Fingerprint, Lease, LockedFolder, entries_in, read_record, write_record};
use boj_judge::{Comparison, Input};
use serde::{Deserialize, Serialize};

use crate::case::{Answer, Case, Origin, Standing, Trust};
use crate::notes::OnFailure;
use crate::oracle::{Oracle, Question};
use crate::source::{Recipe, Source};
use crate::words::Label;

type Build<'a> = Box<dyn Fn(&Comparison<PathBuf>) -> Result<Comparison> + Sync + 'a>;

pub struct Found<'a> {
    /// A folder for one solution's findings.
    pub folder: PathBuf,
    pub oracle: &'a Oracle,
    /// Builds the comparison that a finding has kept. `None` if the problem has one of its own.
    pub build: Option<Build<'a>>,
}

/// `NAME.json`, beside a finding's files.
#[derive(Serialize, Deserialize)]
struct Record {
    trust: Trust,
    standing: Standing,
    /// The file of the first reference, and its content. It may have been named for that test alone.
    reference: Option<(PathBuf, String)>,
    /// The one that flags gave that test.
    comparison: Option<Comparison<PathBuf>>,
}

impl Found<'_> {
    /// `given` is the comparison, if flags chose it.
    pub fn keep(&self, case: &Case, given: Option<&Comparison<PathBuf>>) -> Result<()> {
        let (input, text) =
            (fs::read(&case.files.input)?, case.files.expected.as_ref().map(fs::read));
        let (lease, name) = (self.lease()?, format!("stress_{:.6}", Fingerprint::of(&input)));
        let answer = Answer { text: text.transpose()?, trust: case.trust };
        Case::write(&lease, &name, Origin::Found, &input, &answer)?;
        let reference = self.oracle.references.first();
        let reference =
            reference.and_then(|it| Some((path::absolute(&it.name).ok()?, it.version.to_string())));
        let comparison =
            given.map(|it| it.try_map(|path| Ok(path::absolute(path)?))).transpose()?;
        let record = Record { trust: case.trust, standing: case.standing, reference, comparison };
        write_record(&lease.folder.join(name + ".json"), &record)
    }

    /// Its files stay until the cache needs the room, since a report may still show them.
    pub fn forget(case: &Case) {
        _ = fs::remove_file(case.files.input.with_extension("json"));
    }

    fn lease(&self) -> Result<Arc<Lease>> {
        LockedFolder::lock(&self.folder)?.lease("cases").map(Arc::new)
    }

    /// The problem's programs may have been the ones at fault, so they are asked again. `None` if the
    /// finding no longer stands.
    fn load(&self, path: &Path, lease: &Arc<Lease>) -> Result<Option<Case>> {
        let Some(record) = read_record::<Record>(path) else { return Ok(None) };
        let built = self.build.as_ref().and_then(|build| record.comparison.as_ref().map(build));
        let Ok(comparison) = built.transpose() else { return Ok(None) };
        let answers = comparison.as_ref().map_or(self.oracle.answers, Comparison::answers);
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let made = |trust: Trust| Case {
            standing: record.standing,
            recipe: Some(Recipe::default()),
            comparison: comparison.clone(),
            ..Case::made(lease, &name, Origin::Found, trust)
        };
        let (case, oracle) = (made(record.trust), Oracle { answers, ..self.oracle.clone() });
        let (input, label) = (Input::File(&case.files.input), &Label::Named(case.name().into()));
        if oracle.notes.absorb(oracle.validate(input, label, OnFailure::Ignore))?.is_none() {
            return Ok(None);
        }
        if !oracle.references.is_empty() || !record.trust.is_referenced() {
            let answer = oracle.answer(Question::new(input, label, record.standing))?;
            let case = made(answer.trust);
            return case.write_answer(&answer).map(|()| Some(case));
        }
        let was_edited = |(file, version): &(PathBuf, String)| {
            !Fingerprint::of_file(file).is_ok_and(|now| now.to_string() == *version)
        };
        // Its reference was named for that test alone. The answer stands while that file is unchanged.
        let trust = if record.trust.needs_vote() { Trust::ArchiveFile } else { record.trust };
        let case = Case { trust, standing: Standing::Firm, ..case };
        Ok((!record.reference.iter().any(was_edited)).then_some(case))
    }
}

impl Source for Found<'_> {
    fn origin(&self) -> Origin {
        Origin::Found
    }

    fn stored(&self) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        let files = entries_in(&self.folder.join("cases"));
        for path in files.iter().filter(|path| path.extension() == Some("json".as_ref())) {
            match self.load(path, &self.lease()?)? {
                Some(case) => cases.push(case),
                None => fs::remove_file(path)?,
            }
        }
        Ok(cases)
    }
}

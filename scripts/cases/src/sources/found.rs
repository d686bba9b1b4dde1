//! The inputs on which a stress test broke a solution. They are kept until it passes them.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use boj_files::{Fingerprint, Lease, LockedFolder, entries_in, read_record, write_record};
use boj_judge::Input;
use serde::{Deserialize, Serialize};

use crate::case::{Answer, Case, Origin, Standing, Trust};
use crate::notes::OnFailure;
use crate::oracle::{Oracle, Question};
use crate::source::{Recipe, Source};
use crate::words::Label;

pub struct Found<'a> {
    /// A folder for one solution's findings.
    pub folder: PathBuf,
    pub oracle: &'a Oracle,
    /// Stands for the way in which outputs are compared.
    pub rule: Fingerprint,
    /// Whether flags chose that way, and not the problem.
    pub has_rule_of_flags: bool,
    /// Of the built solution.
    pub solution: Fingerprint,
}

/// `NAME.json`, beside a finding's files.
#[derive(Serialize, Deserialize)]
struct Record {
    trust: Trust,
    standing: Standing,
    /// The file of the first reference, and its content. It may have been named for that test alone.
    reference: Option<(PathBuf, String)>,
    /// The rule, if flags chose it, and the solution that failed it. Under another rule, a mended
    /// solution could differ from the answer and be right.
    rule: Option<[String; 2]>,
}

impl Found<'_> {
    pub fn keep(&self, case: &Case) -> Result<()> {
        let (input, text) =
            (fs::read(&case.files.input)?, case.files.expected.as_ref().map(fs::read));
        let (lease, name) = (self.lease()?, format!("stress_{:.6}", Fingerprint::of(&input)));
        let answer = Answer { text: text.transpose()?, trust: case.trust };
        Case::write(&lease, &name, Origin::Found, &input, &answer)?;
        let reference = self.oracle.references.first();
        let reference =
            reference.and_then(|it| Some((path::absolute(&it.name).ok()?, it.version.to_string())));
        let rule = self.has_rule_of_flags.then(|| self.state());
        let record = Record { trust: case.trust, standing: case.standing, reference, rule };
        write_record(&lease.folder.join(name + ".json"), &record)
    }

    /// Its files stay until the cache needs the room, since a report may still show them.
    pub fn forget(case: &Case) {
        _ = fs::remove_file(case.files.input.with_extension("json"));
    }

    fn state(&self) -> [String; 2] {
        [self.rule, self.solution].map(|it| it.to_string())
    }

    fn lease(&self) -> Result<Arc<Lease>> {
        LockedFolder::lock(&self.folder)?.lease("cases").map(Arc::new)
    }

    /// The problem's programs may have been the ones at fault, so they are asked again. `None` if the
    /// finding no longer stands.
    fn load(&self, path: &Path, lease: &Arc<Lease>) -> Result<Option<Case>> {
        let Some(record) = read_record::<Record>(path) else { return Ok(None) };
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let made = |trust: Trust| Case {
            standing: record.standing,
            recipe: Some(Recipe::default()),
            ..Case::made(lease, &name, Origin::Found, trust)
        };
        let (case, oracle) = (made(record.trust), self.oracle);
        let (input, label) = (Input::File(&case.files.input), &Label::Named(case.name().into()));
        if oracle.notes.absorb(oracle.validate(input, label, OnFailure::Ignore))?.is_none() {
            return Ok(None);
        }
        let [rule, solution] = self.state();
        if record.rule.is_some_and(|then| then[0] != rule && then[1] != solution) {
            return Ok(Some(made(Trust::Nobody)));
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
        let case = Case { trust: Trust::Person, standing: Standing::Firm, ..case };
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

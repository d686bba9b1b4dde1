//! What a problem's generator, validator and reference do for a single input or for all of them.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use boj_files::{decode_text, display_path};
use boj_judge::{Case, CleanText};
use boj_stress::{Helper, generated_cases};
use boj_workspace::{Problem, Role};

use crate::{Event, Exam, StandIns, Workbench};

/// Starts the name of every generated case, and can start that of no fixture.
pub(crate) const PREFIX: &str = "generated/";

impl Exam<'_> {
    pub(crate) fn generate(
        &self,
        problem: &Problem,
        notify: &(dyn Fn(Event<'_>) + Sync),
    ) -> Result<Vec<Case>> {
        let sources = match self.find_helpers(&StandIns::default())? {
            Ok(sources) => sources,
            Err(Role::Generator) => return Ok(Vec::new()),
            Err(role) => {
                notify(Event::Note(&format!("no cases were generated: {}", self.lack_of(role))));
                return Ok(Vec::new());
            }
        };
        let helpers = self.build_helpers(&sources)?;
        let cache = self.workbench.cache().join("cases").join(self.workbench.slot(&problem.folder));
        let progress = |done: usize, total: usize| notify(Event::Generating { done, total });
        let generated = generated_cases(&helpers, &cache, &progress)?;
        let prefixed =
            |case: &Case| Case { name: format!("{PREFIX}{}", case.name), ..case.clone() };
        let cases = generated.cases.iter().map(prefixed).collect();
        _ = self.generated.set(generated);
        Ok(cases)
    }
}

impl Workbench {
    /// Passes if the problem has no validator.
    pub fn validate(&self, problem: &Problem, input: &str) -> Result<()> {
        let validator = self.runnable_helper_for(problem, Role::Validator)?;
        validator.map_or(Ok(()), |validator| validator.validate(input.as_bytes()))
    }

    pub(crate) fn validate_cases(&self, problem: &Problem, cases: &[Case]) -> Result<()> {
        let Some(validator) = self.runnable_helper_for(problem, Role::Validator)? else {
            return Ok(());
        };
        cases.iter().try_for_each(|case| {
            let mut input = Vec::new();
            CleanText::open(&case.input)?.read_to_end(&mut input)?;
            validator.validate(&input).with_context(|| display_path(&case.input))
        })
    }

    /// What the problem's reference prints for `input`, if it has a reference.
    pub fn reference_answer(&self, problem: &Problem, input: &str) -> Result<Option<String>> {
        let Some(reference) = self.runnable_helper_for(problem, Role::Reference)? else {
            return Ok(None);
        };
        decode_text(&reference.answer(input.as_bytes())?, "the reference's output").map(Some)
    }

    pub(crate) fn runnable_helper(&self, problem: Option<&Problem>, path: &Path) -> Result<Helper> {
        let limit = problem.and_then(|problem| problem.settings.time_limit).unwrap_or_default();
        Ok(Helper::new(self.helper(problem, path)?, display_path(path), limit.0))
    }

    fn runnable_helper_for(&self, problem: &Problem, role: Role) -> Result<Option<Helper>> {
        let path = self.helper_path(problem, role)?;
        path.map(|path| self.runnable_helper(Some(problem), &path)).transpose()
    }
}

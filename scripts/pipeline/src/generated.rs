//! What a problem's generator, validator and reference do for a single input or for all of them.

use std::time::Duration;

use anyhow::{Result, bail};
use boj_files::display_path;
use boj_judge::{Case, Input, Limits, Program};
use boj_workspace::{Problem, Role};

use crate::{Event, Exam, Workbench};

/// A brute force is allowed to be slow.
const HELPER_LIMITS: Limits =
    Limits { time: Duration::from_secs(60), memory_mb: 2048, stack_mb: None };

impl Exam<'_> {
    pub(crate) fn generate(
        &self,
        _problem: &Problem,
        _notify: &(dyn Fn(Event<'_>) + Sync),
    ) -> Result<Vec<Case>> {
        Ok(Vec::new())
    }
}

impl Workbench {
    /// Passes if the problem has no validator.
    pub fn validate(&self, problem: &Problem, input: &str) -> Result<()> {
        let validator = self.helper_for(problem, Role::Validator)?;
        let input = Input::Bytes(input.as_bytes());
        validator.map_or(Ok(()), |validator| validate(&validator, input, "the input"))
    }

    pub(crate) fn validate_cases(&self, problem: &Problem, cases: &[Case]) -> Result<()> {
        let Some(validator) = self.helper_for(problem, Role::Validator)? else {
            return Ok(());
        };
        (cases.iter()).try_for_each(|case| {
            validate(&validator, Input::File(&case.input), &display_path(&case.input))
        })
    }

    /// What the problem's reference prints for `input`, if it has a reference.
    pub fn reference_answer(&self, problem: &Problem, input: &str) -> Result<Option<String>> {
        let Some(reference) = self.helper_for(problem, Role::Reference)? else {
            return Ok(None);
        };
        let run = reference.run(&[], Input::Bytes(input.as_bytes()), HELPER_LIMITS)?;
        if run.failure.is_some() {
            bail!("the reference failed: {}\n{}", run.message, run.stderr);
        }
        boj_files::decode_text(&run.stdout, "the reference's output").map(Some)
    }
}

fn validate(validator: &Program, input: Input<'_>, name: &str) -> Result<()> {
    let run = validator.run(&[], input, HELPER_LIMITS)?;
    if run.failure.is_some() {
        let reason = if run.stderr.is_empty() { run.message } else { run.stderr };
        bail!("the validator refuses {name}: {reason}");
    }
    Ok(())
}

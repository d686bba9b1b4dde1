//! What a verdict does not show.

use boj_cases::{Authority, Excuse, Judged, Origin, Referee, Standing};
use boj_files::{display_path, shell_option, tool};
use boj_judge::Verdict;
use boj_workspace::Problem;

use crate::build::is_rust;
use crate::outcome::Outcome;
use crate::plan::Plan;
use crate::submission::Submission;
use crate::words::{Caveat, Remedy};

pub(crate) fn of(outcome: &Outcome, submission: &Submission, referee: Referee<'_>) -> Vec<Caveat> {
    if let Some(Judged { case, .. }) = outcome.failure() {
        let drawn = (case.origin == Origin::Limits).then_some(Caveat::FromValidator);
        let anyway = submitting(submission).filter(|_| case.standing != Standing::Firm);
        return drawn.into_iter().chain(anyway).collect();
    }
    let limits = referee.limits;
    let slowest = outcome.slowest().filter(|&cpu| cpu > limits.time / 2);
    let megabytes = outcome.peak_memory_kb().filter(|&kb| kb > limits.memory_mb << 9);
    let caveats = [
        (outcome.verdict() == Verdict::Nv)
            .then(|| why_unchecked(&submission.plan, referee.authority)),
        slowest.map(|cpu| Caveat::CloseInTime(cpu.as_millis(), limits.time.as_millis())),
        megabytes.map(|kb| Caveat::CloseInMemory(kb >> 10, limits.memory_mb)),
    ];
    caveats.into_iter().flatten().collect()
}

/// `input` says where the input is, or how it was made.
pub(crate) fn excused(input: String, excuse: Excuse) -> Caveat {
    match excuse {
        Excuse::NoReferencePasses(verdict) => Caveat::NoReferencePasses(input, verdict),
        Excuse::GuessedBound(verdict) => Caveat::GuessedBound(input, verdict),
    }
}

/// A file in another language is submitted as it is.
fn submitting(submission: &Submission) -> Option<Caveat> {
    let mut words = vec![format!("{} bundle", tool())];
    words.extend(submission.plan.problem.iter().map(|problem| problem.id.to_string()));
    if let Some(path) = &submission.file {
        is_rust(path).then(|| words.push(shell_option("source", display_path(path))))?;
    }
    Some(Caveat::SubmitAnyway(words.join(" ") + " --no-verify"))
}

fn why_unchecked(plan: &Plan, authority: &Authority) -> Caveat {
    let in_folder = |it: &Problem| Remedy::InFolder(it.id.clone(), it.judge_folder().0);
    let remedy = plan.problem.as_ref().map_or(Remedy::Elsewhere, in_folder);
    match authority {
        _ if !plan.has_reference() => Caveat::NoReference(remedy),
        Authority::Final => Caveat::NoSoundAnswer(remedy),
        _ => Caveat::NoWorkingChecker,
    }
}

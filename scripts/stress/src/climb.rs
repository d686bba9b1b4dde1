//! Runs the inputs at the limits, and then varies the one on which the solution is slowest.

use std::time::Duration;

use anyhow::Result;
use boj_cases::deadline::Deadline;
use boj_cases::{Label, Rng};
use boj_judge::Verdict;

use crate::schedule::{Pick, Schedule};
use crate::search::Searched;
use crate::shrink::Counterexample;
use crate::trial::{Trial, Tried};
use crate::{Progress, Stress};

/// A variation costs about as much as this many runs of the search.
const RUNS_PER_STEP: u64 = 50;

/// Goes on from a search that found nothing. Returns the slowest input too.
pub fn climb<'a>(
    stress: &Stress,
    schedule: &Schedule<'a>,
    trial: Trial,
    mut searched: Searched<'a>,
) -> Result<(Searched<'a>, Option<(Label, Duration)>)> {
    let deadline = stress.effort.searching.map(|time| Deadline::after(time / 2));
    let mut slowest: Option<(Pick<'a>, Duration)> = None;
    for step in 0..schedule.largest.len() as u64 + stress.effort.runs / RUNS_PER_STEP {
        let varied = || {
            let Pick { source, recipe } =
                slowest.filter(|_| !deadline.is_some_and(Deadline::has_passed))?.0;
            Some(Pick {
                source,
                recipe: source.neighbour(&mut Rng::at(stress.seed, step), recipe)?,
            })
        };
        let Some(pick) = schedule.largest.get(step as usize).copied().or_else(varied) else {
            break;
        };
        (stress.progress)(Progress::Climbing {
            slowest: slowest.map(|it| it.1).unwrap_or_default(),
        });
        let Some(input) = trial.referee.oracle.notes.absorb(pick.make())? else { continue };
        if !trial.is_valid(&input, pick)? {
            continue;
        }
        let tried = trial.run_largest(&input, pick)?;
        searched.basis.count(tried.is_checked().then(|| pick.source.origin()), input.len() as u64);
        match tried {
            Tried::Passed { cpu, .. } if slowest.is_none_or(|it| cpu > it.1) => {
                slowest = Some((pick, cpu))
            }
            Tried::Passed { .. } => {}
            Tried::Excused(excuse) => {
                searched.excused = Some((pick.label(), excuse));
                // Each further time-out would take as long, and prove as little.
                if excuse.verdict() == Verdict::Tle {
                    break;
                }
            }
            Tried::Failed(failure) => {
                searched.failure = Some(Counterexample { input, failure: *failure, pick });
                break;
            }
        }
    }
    Ok((searched, slowest.map(|(pick, cpu)| (pick.label(), cpu))))
}

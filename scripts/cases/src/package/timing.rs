//! The time limit of a package that states none, which follows from its own submissions.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use boj_files::{Fingerprint, entries_in, files_under, mark_used, read_yaml, write_atomic};
use boj_judge::{Case, CaseResult, Check, Comparison, Judge, Limits, Profile, Source, Verdict};
use boj_workspace::TimeLimit;

use super::keys::{self, Keys};
use super::metadata::Metadata;
use super::words::{Note, Refusal};
use super::{Asked, Package, programs};

/// A submission that needs more on one case says nothing of the limit.
const PATIENCE: Duration = Duration::from_secs(60);

/// `None` if no accepted submission can be run here.
pub(super) fn derive(
    package: &mut Package,
    metadata: &Metadata,
    asked: &Asked<'_>,
) -> Result<Option<TimeLimit>> {
    let folder = asked.root.join("submissions");
    let rules: Keys = read_yaml(&folder.join("submissions.yaml"), |text: String| text)?;
    let (mut slowest, mut untimed) = (None::<(f64, PathBuf)>, Vec::new());
    for path in entries_in(&folder).iter().flat_map(|kind| entries_in(kind)) {
        let name = path.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
        let is_accepted = name.starts_with("accepted/");
        let counts = is_accepted || !metadata.is_legacy && slowest.is_some();
        if !counts || !bounds_the_limit(&name, &rules) {
            continue;
        }
        let program = metadata.constants.fill_program(&path, asked.cache)?;
        match seconds_of(&program, is_accepted, package, asked)? {
            Some(seconds) if slowest.as_ref().is_some_and(|(most, _)| *most >= seconds) => {}
            Some(seconds) => slowest = Some((seconds, path)),
            None => untimed.extend(is_accepted.then_some(path)),
        }
    }
    package.notes.extend(untimed.first().map(|first| Note::Untimed(untimed.len(), first.clone())));
    let Some((seconds, submission)) = slowest else { return Ok(None) };
    let (times, step) = (metadata.limits.time_multiplier, metadata.limits.time_resolution);
    let limit = TimeLimit::try_from((seconds * times / step).ceil().max(1.0) * step)?;
    package.notes.push(Note::DerivedTime(limit, submission, seconds));
    Ok(Some(limit))
}

/// Whether the submission may not run out of time, by its folder or by `submissions.yaml`.
fn bounds_the_limit(name: &str, rules: &Keys) -> bool {
    let folder = name.split('/').next().unwrap_or_default();
    let by_folder = ["accepted", "wrong_answer", "run_time_error"].contains(&folder);
    let said = Vec::from_iter(rules.0.iter().filter_map(|(pattern, rule)| {
        let pattern = keys::text(pattern);
        pattern.split('/').zip(name.split('/')).all(|(glob, it)| matches(glob, it)).then_some(())?;
        match rule.get("use_for_time_limit").map(keys::text) {
            Some(value) if value != "true" => Some(value == "lower"),
            _ => Some(!rule.get("permitted")?.as_sequence()?.contains(&"TLE".into())),
        }
    }));
    !said.contains(&false) && (by_folder || !said.is_empty())
}

/// The format's patterns have `*` and `{a,b}`.
fn matches(glob: &str, name: &str) -> bool {
    let braces =
        glob.split_once('{').and_then(|(start, rest)| Some((start, rest.split_once('}')?)));
    if let Some((start, (choices, end))) = braces {
        return choices.split(',').any(|choice| matches(&format!("{start}{choice}{end}"), name));
    }
    let Some(((start, _), (_, end))) = glob.split_once('*').zip(glob.rsplit_once('*')) else {
        return glob == name;
    };
    let middle = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    let mut pieces = glob[start.len()..glob.len() - end.len()].split('*');
    middle
        .and_then(|it| pieces.try_fold(it, |rest, piece| Some(rest.split_once(piece)?.1)))
        .is_some()
}

/// The time of its slowest case, which is measured once.
fn seconds_of(
    path: &Path,
    must_finish: bool,
    package: &Package,
    asked: &Asked<'_>,
) -> Result<Option<f64>> {
    let inputs = package.cases.found.iter().map(|case| case.input.clone());
    let files = inputs.chain(files_under(path)).chain([path.to_owned()]);
    let key = files.fold(Fingerprint::of_tool(), |key, it| key.join(Fingerprint::of_stamp(&it)));
    let entry = asked.cache.join(key.to_string());
    let record = entry.join("seconds");
    if let Ok(seconds) = fs::read_to_string(&record) {
        mark_used(&record);
        return Ok(seconds.parse().ok());
    }

    let build = |path: &Path| asked.builder.build(&Source::File(path.to_owned()), Profile::Judge);
    let comparison = match package.comparison.is_interactive() {
        true => package.comparison.try_map(|it| build(it).ok().context(Refusal::NoValidator)).ok(),
        false => Some(Comparison::Tokens),
    };
    let program = programs::python_2_file(path).is_none().then(|| build(path).ok()).flatten();
    let Some((program, comparison)) = program.zip(comparison) else { return Ok(None) };
    let memory_mb = package.settings.memory_limit.unwrap_or_default().0;
    let limits = Limits { time: PATIENCE, memory_mb, stack_mb: None };
    let unchecked = |case: &Case| Case { check: Check::Unchecked, ..case.clone() };
    let cases = Vec::from_iter(package.cases.found.iter().map(unchecked));
    let is_useless =
        |it: &CaseResult| it.verdict == Verdict::Tle || must_finish && it.verdict == Verdict::Re;
    let go_on = |it: &CaseResult| match is_useless(it) {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    let results = Judge::new(limits, comparison, &entry).cases(&program, &cases, 1, go_on)?;
    let slowest = results.iter().map(|result| result.cpu.as_secs_f64()).reduce(f64::max);
    match (results.last().filter(|last| is_useless(last)), slowest) {
        (None, Some(seconds)) => write_atomic(&record, seconds.to_string()).map(|()| slowest),
        // A crash may come of a library that is not installed yet, so only this failure is kept.
        (Some(last), _) if last.verdict == Verdict::Tle => write_atomic(&record, "").map(|()| None),
        _ => Ok(None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_add_submissions_and_take_them_away() {
        let rules = "{'*/slow.*': {use_for_time_limit: false}, other/a.c: {permitted: [AC, WA]},
            'other/{b,c}*': {use_for_time_limit: lower}, wrong_answer: {permitted: [WA, TLE]}}";
        let rules: Keys = serde_norway::from_str(rules).unwrap();
        let bounds = |name: &str| bounds_the_limit(name, &rules);
        assert!(["accepted/a.c", "other/a.c", "other/c.py"].into_iter().all(bounds));
        assert!(!["accepted/slow.py", "other/d.c", "wrong_answer/a.c"].into_iter().any(bounds));
    }
}

//! Merges what each source says into a plan.

use std::sync::Arc;

use anyhow::Result;
use boj_cases::Origin;
use boj_cases::grading::Grading;
use boj_judge::{Comparison, Limits};
use boj_workspace::{ArchivedProblem, Problem, ProblemId, Role, Site};

use super::merge::{self, is_missing, setting};
use super::part::Part;
use super::sources::{self, Request};
use super::{Plan, comparison};
use crate::environment::Environment;
use crate::words::{Lack, Missing, Note};

impl Plan {
    pub fn resolve(env: &Environment, request: &Request) -> Result<Arc<Self>> {
        let id = request.problem_id(env);
        let mut notes = Vec::new();
        let mut archive = sources::archive::find(env, request, id.as_ref(), &mut notes)?;
        let problem = find_problem(env, request, id.as_ref(), archive.is_some(), &mut notes)?;
        let site = Site::of(id.as_ref(), env.settings());
        let parts = sources::parts(env, request, problem.as_ref(), &site, archive.as_ref())?;

        let missing = |role: Role| missing(role, problem.as_ref());
        let program = |role: Role, parts: &[Part]| {
            merge::program(parts, role).unwrap_or_else(|| Err(missing(role)))
        };
        notes.extend(parts.iter().flat_map(|part| part.notes.clone()));
        let comparison = comparison::choose(&parts, &mut notes)
            .unwrap_or_else(|| Err(missing(Role::Interactor)));
        let is_interactive = is_missing(&comparison)
            || comparison.as_ref().is_ok_and(|given| given.value.is_interactive());
        archive.take_if(|_| is_interactive);
        if !request.cases.is_empty() || request.has_generator() {
            archive.iter_mut().for_each(ArchivedProblem::forget_inputs);
        }
        // The folder's reference of an interactive problem would wait for a partner.
        let reference = program(Role::Reference, if is_interactive { &parts[..1] } else { &parts });
        let generator =
            program(Role::Generator, if !request.cases.is_empty() { &[] } else { &parts });
        // The user's generator takes the place of the archive's.
        if !is_missing(&generator) {
            archive.iter_mut().for_each(|archive| archive.generators.clear());
        }
        let (case_folder, fixtures) = parts.iter().find_map(|part| part.cases.clone()).unzip();
        let rule = comparison.as_ref().map_or(&Comparison::Boj, |given| &given.value);
        let mut fixtures = fixtures.unwrap_or_default().with_lone_inputs(rule);
        if let Some(problem) = problem.as_ref().filter(|_| request.cases.is_empty()) {
            fixtures.excuse_spare_files(&problem.fixtures);
        }
        notes.extend(fixtures.notes.iter().map(ToString::to_string));
        let subtasks = setting(&parts, |it| Some(it.subtasks.clone()).filter(|it| !it.is_empty()));
        let subtasks = subtasks.filter(|_| request.cases.is_empty()).and_then(|subtasks| {
            let grading = Grading::of_subtasks(&subtasks.value, &fixtures.found);
            grading.map_err(|flaw| fixtures.faults.push(flaw)).ok()
        });
        let intended_score = setting(&parts, |it| it.intended_score).filter(|_| subtasks.is_some());
        let time = setting(&parts, |it| it.time_limit).map(|it| it.value).unwrap_or_default();
        let memory = setting(&parts, |it| it.memory_limit).map(|it| it.value).unwrap_or_default();
        let url = setting(&parts, |it| it.url.clone()).map(|given| given.value);
        Ok(Arc::new(Self {
            env: env.clone(),
            title: setting(&parts, |it| it.title.clone()).map(|given| given.value),
            limits: Limits { time: time.0, memory_mb: memory.0, stack_mb: site.stack_mb },
            extra_time: setting(&parts, |it| it.extra_time).is_none_or(|given| given.value),
            extra_memory: setting(&parts, |it| it.extra_memory).is_none_or(|given| given.value),
            fixtures,
            fixture_origin: if request.package.is_some() { Origin::Package } else { Origin::Own },
            validator: program(Role::Validator, &parts),
            draws_from_validator: request.cases.is_empty(),
            grading: parts.iter().find_map(|part| part.grading.clone()).or(subtasks),
            intended_score: intended_score.map(|given| given.value),
            source: parts.iter().find_map(|part| part.source.clone()).or(request.source.clone()),
            edition: setting(&parts, |it| it.edition).map_or(site.edition, |given| given.value),
            submit_page: id.as_ref().and_then(|id| site.submit_page(id, url.as_deref())),
            is_overridden: parts[0] != Part::default(),
            notes,
            archive,
            id,
            problem,
            comparison,
            case_folder,
            generator,
            reference,
            site,
        }))
    }
}

/// A single file needs no problem. With inputs from elsewhere, one that is named needs no folder.
fn find_problem(
    env: &Environment,
    request: &Request,
    id: Option<&ProblemId>,
    is_archived: bool,
    notes: &mut Vec<String>,
) -> Result<Option<Problem>> {
    let has_inputs = request.has_generator() || is_archived;
    if request.source.is_none() || id.is_some_and(|id| !has_inputs || env.has_folder(id)) {
        return env.problem(id).map(Some);
    }
    notes.extend(id.filter(|_| !is_archived).map(|id| Note::NoFolder(id.clone()).to_string()));
    Ok(None)
}

fn missing(role: Role, problem: Option<&Problem>) -> Lack {
    let Some(problem) = problem else { return Lack::Missing(Missing::Unnamed(role)) };
    let (id, folder) = (problem.id.clone(), problem.judge_folder());
    // A validator makes inputs too.
    let instead = || folder.unfilled(Role::Validator).filter(|_| role == Role::Generator);
    Lack::Missing(match folder.unfilled(role).or_else(instead) {
        Some(path) => Missing::Unfilled(path),
        None if role == Role::Interactor => Missing::Interactor(id, folder.0),
        None => Missing::Other(role, id, folder.0),
    })
}

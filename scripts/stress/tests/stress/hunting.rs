use std::fs;
use std::time::Duration;

use anyhow::Result;
use boj_cases::{Authority, Referee};
use boj_judge::{Comparison, Limits, Program, Verdict};
use boj_stress::{Effort, Stress};

use crate::{
    Helpers, LIMITS, crashes_on_three_items, helper, kit_helpers, plain_helpers, right, solution,
    validator,
};

/// The number of runs, and the verdict with its input.
type Found = (u64, Option<(Verdict, String)>);

fn hunt(solution: &Program, helpers: &Helpers, runs: u64, jobs: usize) -> Result<Found> {
    let cache = tempfile::tempdir()?;
    let referee = Referee {
        solution,
        limits: Limits { time: Duration::from_millis(300), ..LIMITS },
        comparison: &Comparison::Boj,
        authority: &Authority::Final,
        oracle: &helpers.oracle(),
        with_checks: None,
        outputs: cache.path(),
    };
    let stress = Stress {
        referee,
        sources: &[&helpers.source()],
        seed: 1,
        effort: Effort { runs, searching: None, shrinking: Duration::from_secs(600) },
        jobs: jobs.try_into()?,
        progress: &|_| {},
    };
    let outcome = stress.run()?;
    let found = outcome
        .finding
        .map(|it| it.judged)
        .map(|it| (it.result.verdict, fs::read_to_string(it.case.files.input).unwrap()));
    Ok((outcome.runs, found))
}

#[test]
fn a_right_solution_passes_every_run() {
    let helpers = Helpers { validator: Some(validator()), ..kit_helpers() };
    assert_eq!(hunt(&right(), &helpers, 20, 2).unwrap(), (20, None));
}

#[test]
fn a_seed_gives_the_same_result_on_any_number_of_cores() {
    let (wrong, helpers) = (crashes_on_three_items(), kit_helpers());
    let alone = hunt(&wrong, &helpers, 100, 1).unwrap();
    assert_eq!(alone.1, Some((Verdict::Re, "3\n0 0 0\n".into())));
    assert_eq!(hunt(&wrong, &helpers, 100, 5).unwrap(), alone);
}

#[test]
fn text_is_edited_only_under_a_validator() {
    let wrong = crashes_on_three_items();
    let (_, unedited) = hunt(&wrong, &plain_helpers(), 9, 2).unwrap();
    assert!(unedited.unwrap().1.starts_with("6\n"));
    let helpers = Helpers { validator: Some(validator()), ..plain_helpers() };
    assert_eq!(hunt(&wrong, &helpers, 9, 2).unwrap().1.unwrap().1, "3\n0 0 0\n");
}

#[test]
fn one_invalid_input_in_a_batch_is_named() {
    let no_pairs = crate::VALIDATOR
        .replace("input.end_line();", r#"input.end_line(); input.require(n != 2, "a pair");"#);
    let validator = Some(helper("no_pairs.rs", crate::build("no_pairs", &no_pairs, "2021")));
    let error = hunt(&right(), &Helpers { validator, ..kit_helpers() }, 64, 2).unwrap_err();
    let error = error.to_string();
    assert!(error.contains("a pair") && error.contains("):\n    2\n"), "{error}");
}

#[test]
fn a_failing_helper_is_an_error() {
    let failing = || Some(helper("bad.rs", crashes_on_three_items()));
    for (helpers, message) in [
        (
            Helpers { references: Vec::from_iter(failing()), ..kit_helpers() },
            "the reference bad.rs failed",
        ),
        (Helpers { validator: failing(), ..kit_helpers() }, "the validator bad.rs does not accept"),
    ] {
        let error = hunt(&right(), &helpers, 100, 2).unwrap_err().to_string();
        assert!(error.contains(message) && error.contains("shape any, seed"), "{error}");
    }
}

#[test]
#[ignore = "slow: runs some thousand programs"]
fn slow_equal_large_items_are_found_among_many_and_shrunk_without_a_validator() {
    let twins = "(1..a.len()).any(|i| a[i] > 100 && a[..i].contains(&a[i]))";
    let wrong = solution("twins", &format!("a.iter().sum::<i64>() + i64::from({twins})"));
    let (_, found) = hunt(&wrong, &kit_helpers(), 2000, 2).unwrap();
    assert_eq!(found, Some((Verdict::Wa, "2\n101 101\n".into())));
}

#[test]
#[ignore = "slow: waits for time-outs"]
fn slow_an_endless_loop_is_shrunk_and_keeps_its_verdict() {
    let spins =
        "{ while a.len() > 1 && a[1] < 0 { std::hint::spin_loop() } a.iter().sum::<i64>() }";
    let (_, found) = hunt(&solution("spins", spins), &kit_helpers(), 100, 2).unwrap();
    assert_eq!(found, Some((Verdict::Tle, "2\n0 -1\n".into())));
}

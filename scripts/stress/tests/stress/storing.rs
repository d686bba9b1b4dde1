use std::fs;
use std::path::Path;

use anyhow::Result;
use boj_cases::{Case, Store};

use crate::{Helpers, crashes_on_three_items, helper, kit_helpers, plain_helpers, validator};

fn stored(helpers: &Helpers, cache: &Path, progress: fn(usize, usize)) -> Result<Vec<Case>> {
    Store {
        source: &helpers.source(),
        oracle: &helpers.oracle(),
        cache,
        room: u64::MAX,
        is_background: false,
        progress: &progress,
    }
    .fixed()
}

fn generate(helpers: &Helpers, cache: &Path) -> Vec<Case> {
    stored(helpers, cache, |_, _| {}).unwrap()
}

#[test]
fn cases_are_named_for_their_shape_answered_and_free_of_duplicates() {
    let cache = tempfile::tempdir().unwrap();
    let helpers = Helpers { validator: Some(validator()), ..kit_helpers() };
    let generated = generate(&helpers, cache.path());
    let names: Vec<&str> = generated.iter().map(|case| case.name()).collect();
    assert_eq!(
        names,
        ["any_1", "any_2", "largest_1", "smallest_1"].map(|it| format!("generated/{it}"))
    );
    for case in &generated {
        let input = fs::read_to_string(&case.files.input).unwrap();
        let sum: i64 = input.split_whitespace().skip(1).map(|it| it.parse::<i64>().unwrap()).sum();
        assert_eq!(
            fs::read_to_string(case.files.expected.as_ref().unwrap()).unwrap(),
            format!("{sum}\n")
        );
    }
}

#[test]
fn a_whole_set_is_reused_and_a_damaged_one_is_made_again() {
    let (cache, helpers) = (tempfile::tempdir().unwrap(), kit_helpers());
    let cases = generate(&helpers, cache.path());
    let warm = stored(&helpers, cache.path(), |_, _| panic!("generated again")).unwrap();
    assert!(warm.iter().map(|it| &it.files).eq(cases.iter().map(|it| &it.files)));

    let input = fs::read(&cases[0].files.input).unwrap();
    fs::write(&cases[0].files.input, "1").unwrap();
    generate(&helpers, cache.path());
    assert_eq!(fs::read(&cases[0].files.input).unwrap(), input);
}

#[test]
fn an_old_set_goes_once_nobody_uses_it() {
    let cache = tempfile::tempdir().unwrap();
    let old = generate(&kit_helpers(), cache.path());
    let old_input = old[0].files.input.clone();
    let unanswered = Helpers { references: Vec::new(), ..kit_helpers() };
    assert_eq!(generate(&unanswered, cache.path())[0].files.expected, None);
    assert!(old_input.exists());
    drop(old);
    generate(&unanswered, cache.path());
    assert!(!old_input.exists());
}

#[test]
fn a_plain_generators_output_is_cleaned_as_far_as_the_validator_needs() {
    let cache = tempfile::tempdir().unwrap();
    let generated = generate(&plain_helpers(), cache.path());
    assert_eq!((generated.len(), generated[11].name()), (12, "generated/random_12"));
    let first = fs::read_to_string(&generated[0].files.input).unwrap();
    assert_eq!(first, "6\n101 104 109 116 125 136 \n");

    let helpers = Helpers { validator: Some(validator()), ..plain_helpers() };
    let first = fs::read_to_string(&generate(&helpers, cache.path())[0].files.input).unwrap();
    assert_eq!(first, "6\n101 104 109 116 125 136\n");
}

#[test]
fn a_failing_reference_is_named_with_its_input_every_time() {
    let cache = tempfile::tempdir().unwrap();
    let references = vec![helper("brute.rs", crashes_on_three_items())];
    let helpers = Helpers { references, ..plain_helpers() };
    for _ in 0..2 {
        let error = stored(&helpers, cache.path(), |_, _| {}).unwrap_err().to_string();
        for part in ["the reference brute.rs failed", "plain.rs (seed 1, size 1)", "101 104 109"] {
            assert!(error.contains(part), "{error}");
        }
    }
}

//! The `--json` form of a trace. Fields may be added, never changed.

use boj_pipeline::{Plan, Traced};
use boj_trace::{Call, Divergence, Function, Search, Trace};
use serde_json::{Value, json};

use super::{Version, calls};

pub fn report(
    plan: &Plan,
    versions: &[Version],
    divergence: Option<&Divergence>,
    function: Option<&str>,
) -> Value {
    let ours = &versions[0].traced;
    let mut report = run(&ours.trace, function);
    report["problem"] = json!(plan.id.as_ref().map(ToString::to_string));
    if let Some(Version { traced: theirs, .. }) = versions.get(1) {
        let difference = divergence.map(|it| difference(&ours.trace.searches[it.searches[0]], it));
        report["against"] = run(&theirs.trace, function);
        report["against"]["same_answer"] = json!(Traced::agree([ours, theirs]));
        report["against"]["difference"] = json!(difference);
    }
    report
}

fn run(trace: &Trace, name: Option<&str>) -> Value {
    let functions = trace.searches.iter().flat_map(|search| &search.functions);
    let is_shown = |it: &&Function| it.calls() > 0 && name.is_none_or(|name| it.is_named(name));
    let counts = |function: &Function| {
        json!({
            "name": function.name,
            "path": function.path,
            "calls": function.calls(),
            "distinct": function.distinct,
            "by_depth": function.levels.iter().map(|level| level.calls).collect::<Value>(),
            "dead_ends": function.levels.iter().map(|level| level.dead_ends).collect::<Value>(),
        })
    };
    let functions: Value = functions.filter(is_shown).map(counts).collect();
    json!({ "complete": trace.ending.is_complete(), "functions": functions, "ending": trace.ending })
}

/// Each pair has the traced version first.
fn difference(search: &Search, divergence: &Divergence) -> Value {
    let pair: [&Call; 2] = divergence.calls();
    json!({
        "call": calls::signature(search, pair[0], 1000),
        "depth": pair[0].depth,
        "choices": divergence.paths[0].iter().skip(1).map(calls::choice).collect::<Value>(),
        "values": pair.map(|call| &call.value),
        "results": pair.map(|call| call.results),
    })
}

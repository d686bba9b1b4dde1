//! The `--json` form of a profile. Fields may be added, never changed.

use std::path::Path;

use boj_files::display_path;
use boj_pipeline::{Grown, Plan, Profiled};
use boj_trace::{Fit, Growth, Held, Kind};
use serde_json::{Value, json};

pub fn lines(plan: &Plan, input: &str, profiled: &Profiled) -> Value {
    let usage = &profiled.usage;
    let entry = |line: usize, mut fields: Value| {
        let (path, line) = profiled.place(line);
        let inside = plan.problem.as_ref().and_then(|it| path.strip_prefix(&it.folder).ok());
        let file = inside.map_or_else(|| display_path(path), |it: &Path| it.display().to_string());
        fields["file"] = file.replace(std::path::MAIN_SEPARATOR, "/").into();
        fields["line"] = line.into();
        fields
    };
    let timed = |&(line, samples): &(usize, u64)| {
        entry(line, json!({ "share": samples as f64 / usage.samples as f64 }))
    };
    let held = |&Held { line, ref kind, kb }: &Held| {
        let fields = match kind {
            Kind::Code | Kind::Wait => json!({ "kb": kb, "kind": "heap" }),
            Kind::Recursion(name) => json!({ "kb": kb, "kind": "stack", "function": name }),
            Kind::Array => json!({ "kb": kb, "kind": "stack" }),
            Kind::Static => json!({ "kb": kb, "kind": "static" }),
        };
        entry(line, fields)
    };
    let counted = |(&line, &count): (&usize, &u64)| entry(line, json!({ "count": count }));
    let [heap_kb, stack_kb, static_kb] = usage.heap_stack_static_kb();
    json!({
        "problem": plan.id.as_ref().map(ToString::to_string),
        "input": input,
        "complete": usage.ending.is_complete(),
        "ending": usage.ending,
        "lines": Vec::from_iter(usage.time.iter().map(timed)),
        "loops": Vec::from_iter(usage.rounds.iter().map(counted)),
        "calls": Vec::from_iter(usage.calls.iter().map(counted)),
        "memory": {
            "peak_kb": profiled.peak_kb(),
            "heap_kb": heap_kb,
            "stack_kb": stack_kb,
            "static_kb": static_kb,
            "lines": Vec::from_iter(usage.memory.iter().map(held)),
        },
    })
}

pub fn growth(plan: &Plan, grown: &Grown) -> Value {
    let fields = |growth: &Growth| {
        let (exponent, ms) = match growth.fit() {
            Fit::Power { exponent, ms_at_the_limits } => (Some(exponent), Some(ms_at_the_limits)),
            Fit::NoPower | Fit::Flat => (None, None),
        };
        let Growth { points, stopped } = growth;
        json!({ "exponent": exponent, "points": points, "stopped": stopped, "ms_at_the_limits": ms })
    };
    json!({
        "problem": plan.id.as_ref().map(ToString::to_string),
        "shape": grown.shape,
        "growth": fields(&grown.solution),
        "reference": grown.reference.as_ref().map(fields),
    })
}

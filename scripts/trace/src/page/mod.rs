//! One self-contained HTML page: the trees as JSON, and the script that draws them.

use std::collections::HashMap;

use boj_files::Locale;
use serde_json::{Value, json};

use crate::against::{Divergence, pairs};
use crate::model::{Argument, Call, Search, Trace};

const SCRIPT: &str = concat!(
    include_str!("words.js"),
    include_str!("values.js"),
    include_str!("tree.js"),
    include_str!("boards.js"),
    include_str!("chart.js"),
    include_str!("panel.js"),
    include_str!("page.js"),
);
const LARGEST_DATA: usize = 4_000_000;
/// More depths than this share the rows of the chart.
const MOST_ROWS: usize = 48;
/// While a page is cut down to size, this many of the first calls and results stay.
const FIRST_CALLS: u64 = 2_000;
const FIRST_RESULTS: u64 = 16;

#[derive(Default)]
pub struct Page<'a> {
    pub title: &'a str,
    /// Which input was used.
    pub subtitle: &'a str,
    /// The name and the trace of the program, and of the one that it is set against.
    pub versions: &'a [(&'a str, &'a Trace)],
    pub divergence: Option<&'a Divergence>,
    /// Sentences to show above the tree, such as how the run ended.
    pub notes: &'a [String],
}

impl Page<'_> {
    /// Stands near the start of every page, and tells it from a file of the user's own.
    pub const MARK: &'static str = r#"<meta name="generator" content="boj trace">"#;

    pub fn html(&self, locale: Locale) -> String {
        // JSON has `<` only in strings, where it could end the script or start a comment.
        let mut tries = (0..64).map(|cuts| self.data(cuts).to_string().replace('<', "\\u003c"));
        let data = tries.find(|data| data.len() <= LARGEST_DATA).unwrap_or_default();
        include_str!("page.html")
            .replace("{language}", locale.code())
            .replace("/*style*/", include_str!("page.css"))
            .replace("/*script*/", SCRIPT)
            .replace("{data}", &data)
    }

    fn data(&self, cuts: u32) -> Value {
        let groups = match self.versions {
            [(_, ours), (_, theirs)] => pairs([ours, theirs]),
            one => one.iter().flat_map(|it| &it.1.searches).map(|it| [Some(it), None]).collect(),
        };
        let mut writer = Writer { cuts, ..Writer::default() };
        let mut views = Vec::new();
        for (group, pair) in groups.into_iter().enumerate() {
            let depth = pair.iter().flatten().map(|search| search.depth()).max().unwrap_or(1);
            for (side, search) in pair.into_iter().enumerate() {
                let Some(search) = search else { continue };
                let (name, trace) = self.versions[side];
                let is_its = |it: &&Divergence| trace.searches[it.searches[side]].id == search.id;
                let path = self.divergence.filter(is_its).map_or(&[][..], |it| &it.paths[side]);
                let mut view = writer.view(search, path, depth.div_ceil(MOST_ROWS));
                view["version"] = json!(name);
                view["group"] = json!(group);
                views.push(view);
            }
        }
        json!({
            "title": self.title, "subtitle": self.subtitle, "notes": self.notes,
            "views": views, "texts": writer.texts,
        })
    }
}

#[derive(Default)]
struct Writer {
    /// How many times the page was too large. Each time, fewer calls stay.
    cuts: u32,
    /// Each text once, since arguments repeat.
    texts: Vec<String>,
    known: HashMap<String, usize>,
}

impl Writer {
    /// `path` leads to the call in which two versions part.
    fn view(&mut self, search: &Search, path: &[Call], step: usize) -> Value {
        let functions = search.functions.iter().map(|function| {
            let parameters = function.parameters.iter().map(|it| json!([it.name, it.is_mutable]));
            json!({ "name": function.name, "place": function.place, "parameters": parameters.collect::<Value>() })
        });
        let levels = search.levels(step).into_iter().map(|level| [level.calls, level.dead_ends]);
        let mut nodes = Vec::new();
        let roots: Vec<&Call> = search.roots.iter().filter(|root| root.depth == 0).collect();
        self.nodes(roots, path, 0, &mut nodes);
        json!({
            "name": search.name(), "functions": functions.collect::<Value>(),
            "calls": search.total().calls, "deadEnds": search.total().dead_ends,
            "results": search.results, "depth": search.depth(), "threads": search.threads,
            "isSearch": search.looks_for_answers, "distinct": search.distinct(),
            "hasRepeats": search.repeats.is_some(),
            "step": step, "levels": levels.collect::<Vec<[u64; 2]>>(), "nodes": nodes,
        })
    }

    /// Lists `calls` and their subtrees in order. `results` were found before them.
    fn nodes<'c>(
        &mut self,
        mut calls: Vec<&'c Call>,
        path: &'c [Call],
        mut results: u64,
        nodes: &mut Vec<Value>,
    ) {
        // The path may come from a later run, which kept more of this part.
        if let Some(next) = path.first() {
            let is_same = |call: &&Call| (call.number, call.calls) == (next.number, next.calls);
            match calls.iter().position(is_same) {
                Some(index) => calls[index] = next,
                None => calls.insert(calls.partition_point(|it| it.number < next.number), next),
            }
        }
        for call in calls {
            let is_on_path = path.first().is_some_and(|next| std::ptr::eq(next, call));
            let is_early = call.number < FIRST_CALLS >> (self.cuts / 2)
                || call.results > 0 && results < FIRST_RESULTS >> (self.cuts / 4);
            if is_on_path || is_early || call.calls >= 3u64.saturating_pow(self.cuts) {
                nodes.push(self.node(call, is_on_path && path.len() == 1));
                let rest = if is_on_path { &path[1..] } else { &[] };
                self.nodes(call.children.iter().collect(), rest, results, nodes);
            }
            results += call.results;
        }
    }

    fn node(&mut self, call: &Call, is_divergence: bool) -> Value {
        let mut argument = |argument: &Argument| match argument {
            Argument::Text(text) => json!(self.text(text)),
            Argument::Opaque => json!(-1),
            Argument::Lost => json!(-2),
        };
        let arguments: Vec<Value> = call.arguments.iter().map(&mut argument).collect();
        let value = call.value.as_ref().map(|value| self.text(value));
        let flags = u8::from(call.has_returned) | u8::from(is_divergence) << 1;
        let Call { number, depth, function, calls, results, choices, improved, .. } = call;
        json!([number, depth, function, calls, results, flags, choices, arguments, value, improved])
    }

    fn text(&mut self, text: &str) -> usize {
        *self.known.entry(text.to_owned()).or_insert_with(|| {
            self.texts.push(text.to_owned());
            self.texts.len() - 1
        })
    }
}

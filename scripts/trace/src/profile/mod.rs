//! Where a run's time and memory go, line by line. `sampler` is the other side.

mod marks;
mod weight;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use syn::visit::Visit;

use crate::model::Error;
use crate::source::edits::Edits;
use crate::source::{find, graph, hooks, paste, walk, with_syntax};
use marks::Marker;

/// The sampler keeps the first sites for itself, and the last of them for its own memory.
const RESERVED_SITES: usize = 3;

/// What stands at a site.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Its memory is on the heap.
    Code,
    /// The same, but its time is spent in another thread.
    Wait,
    /// A function that calls itself, or a closure if it has no name. Its memory is on the stack.
    Recursion(Option<String>),
    /// A variable on the stack.
    Array,
    Static,
}

#[derive(Clone, Debug)]
struct Site {
    line: usize,
    kind: Kind,
}

/// A program that profiles itself.
pub struct Marked {
    /// Every line of the source is on its old number.
    pub text: String,
    sites: Vec<Site>,
}

/// The limits at which a profiled program stops itself.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// By the wall clock.
    pub time: Duration,
    pub memory_mb: u64,
    /// What the main thread has, and the others are to get.
    pub stack_mb: u64,
}

impl Bounds {
    /// The value for [`VARIABLE`](crate::VARIABLE).
    pub fn value(self, report: &Path) -> String {
        let (memory, stack) = (self.memory_mb << 20, self.stack_mb << 20);
        format!("{} {memory} {stack} {}", self.time.as_millis(), report.display())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Stop {
    Finished,
    Panicked,
    TimeLimit,
    /// It reached the bound on memory or on the stack, or the system refused it more.
    TooLarge,
}

/// One run. Lines count from 1, in the source that was marked.
#[derive(Clone, Debug)]
pub struct Usage {
    pub stop: Stop,
    pub samples: u64,
    /// The lines that were sampled, with the most sampled first.
    pub time: Vec<(usize, u64)>,
    /// How often the body of a line's loop ran.
    pub rounds: BTreeMap<usize, u64>,
    /// How often a line's recursive function was called.
    pub calls: BTreeMap<usize, u64>,
    /// What was live at the peak, with the largest first.
    pub memory: Vec<Held>,
    /// What the profiling added to the heap.
    pub overhead_kb: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Held {
    pub line: usize,
    pub kind: Kind,
    pub kb: u64,
}

/// Marks a program of one file. `origin` is as in [`Options`](crate::Options).
pub fn mark(
    source: &str,
    origin: &(dyn Fn(usize) -> Option<String> + Sync),
) -> Result<Marked, Error> {
    with_syntax(source, origin, |source: &str, file: &syn::File| {
        let is_users = |line: usize| origin(line).is_some();
        let (program, mut edits) = (find::program(file), Edits::default());

        let cycles = graph::cycles(&program, |it| is_users(it.line()), |_| false);
        let functions = cycles.iter().flatten().map(|it| program.functions[it.function].line());
        let recursive = functions.chain(program.recursive_closures.iter().copied()).collect();
        let sites = vec![Site { line: 0, kind: Kind::Wait }; RESERVED_SITES];
        let mut marker =
            Marker { edits: &mut edits, sites, is_users: &is_users, recursive, statement: None };
        for main in program.functions.iter().filter(|it| it.name == "main" && it.scope.is_empty()) {
            file.items.iter().for_each(|item| marker.global(item, walk::inside(&main.body).start));
        }
        marker.visit_file(file);

        let sites = marker.sites;
        // A note stands outside the hooks of its statement.
        hooks::install(file, "profile", &mut edits)?;
        let count = |sites: usize| format!("SITES: usize = {sites};");
        let root = include_str!("../sampler/mod.rs")
            .replace(&count(RESERVED_SITES), &count(sites.len()))
            .replace("#[path = \"../runtime/hooks.rs\"]", "");
        let modules = [
            ("hooks", include_str!("../runtime/hooks.rs")),
            ("memory", include_str!("../sampler/memory.rs")),
            ("notes", include_str!("../sampler/notes.rs")),
            ("pages", include_str!("../sampler/pages.rs")),
            ("session", include_str!("../sampler/session.rs")),
        ];
        paste::runtime(file, "profile", &root, &modules, &mut edits);
        Ok(Marked { text: edits.apply(source), sites })
    })
}

impl Usage {
    /// The memory at the peak on the heap, on the stack and in statics.
    pub fn heap_stack_static_kb(&self) -> [u64; 3] {
        let mut parts = [0; 3];
        for held in &self.memory {
            match held.kind {
                Kind::Code | Kind::Wait => parts[0] += held.kb,
                Kind::Recursion(_) | Kind::Array => parts[1] += held.kb,
                Kind::Static => parts[2] += held.kb,
            }
        }
        parts
    }
}

impl Marked {
    /// Reads what the program wrote.
    pub fn read(&self, report: &str) -> Result<Usage, Error> {
        let (stop, samples, counts, bytes): (Stop, Vec<u64>, Vec<u64>, Vec<i64>) =
            serde_json::from_str(report).map_err(|_| Error::DamagedReport)?;
        let mut time: BTreeMap<usize, u64> = BTreeMap::new();
        let mut held: BTreeMap<(usize, Kind), u64> = BTreeMap::new();
        let (mut rounds, mut calls) = (BTreeMap::new(), BTreeMap::new());
        let figures = samples.iter().zip(&counts).zip(&bytes);
        for (site, ((&samples, &count), &bytes)) in self.sites.iter().zip(figures) {
            if site.kind == Kind::Code && samples > 0 {
                *time.entry(site.line).or_default() += samples;
            }
            if count > 0 {
                let counts = if site.kind == Kind::Code { &mut rounds } else { &mut calls };
                let most: &mut u64 = counts.entry(site.line).or_default();
                *most = count.max(*most);
            }
            let kind = if site.kind == Kind::Wait { Kind::Code } else { site.kind.clone() };
            *held.entry((site.line, kind)).or_default() += bytes.max(0) as u64;
        }
        let mut time = Vec::from_iter(time);
        time.sort_by_key(|&(_, samples): &(usize, u64)| std::cmp::Reverse(samples));
        let held =
            held.into_iter().map(|((line, kind), bytes)| Held { line, kind, kb: bytes >> 10 });
        let mut memory: Vec<Held> = held.filter(|it: &Held| it.line > 0 && it.kb > 0).collect();
        memory.sort_by_key(|it: &Held| std::cmp::Reverse(it.kb));
        let overhead_kb = bytes.get(RESERVED_SITES - 1).map_or(0, |&it| it.max(0) as u64 >> 10);
        let samples = time.iter().map(|it: &(usize, u64)| it.1).sum();
        Ok(Usage { stop, samples, time, rounds, calls, memory, overhead_kb })
    }
}

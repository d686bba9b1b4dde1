//! Where a run's time and memory go, line by line. `sampler` is the other side.

mod marks;
mod weight;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::model::Ending;
use crate::source::edits::Edits;
use crate::source::find::{Function, Program};
use crate::source::graph::Graph;
use crate::source::{Instrumented, Origin, copy, paste, walk};
use crate::words::Error;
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

/// The line and the kind of each site.
pub struct Sites(Vec<(usize, Kind)>);

/// One run. Lines count from 1, in the source that was marked.
#[derive(Clone, Debug)]
pub struct Usage {
    pub ending: Ending,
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

/// Makes the copy of a one-file program that profiles itself.
pub fn mark(source: &str, origin: Origin<'_>) -> Result<Instrumented<Sites>, Error> {
    copy(source, origin, |file: &syn::File, program: &Program, edits: &mut Edits| {
        let is_users = |function: &Function| origin(function.line()).is_some();
        let cycles = Graph::new(program, is_users).cycles(|_| false);
        let functions = cycles.iter().flatten().map(|member| member.function.line());
        let recursive = functions.chain(program.recursive_closures.iter().copied()).collect();
        let sites = vec![(0, Kind::Wait); RESERVED_SITES];
        let mut marker = Marker { edits, sites, origin, recursive, statement: 0 };
        for main in program.functions.iter().filter(|it| it.name == "main" && it.scope.is_empty()) {
            file.items.iter().for_each(|item| marker.global(item, walk::inside(&main.body).start));
        }
        program.functions.iter().filter(|it| is_users(it)).for_each(|it| marker.function(it));
        let runtime = paste::runtime!("sampler": "memory", "notes", "pages");
        Ok((format!("{runtime}const SITES: usize = {};", marker.sites.len()), Sites(marker.sites)))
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

impl Sites {
    /// Reads what the program wrote.
    pub fn read(&self, report: &str) -> Result<Usage, Error> {
        let (ending, samples, counts, bytes): (Ending, Vec<u64>, Vec<u64>, Vec<i64>) =
            serde_json::from_str(report).map_err(|_| Error::DamagedReport)?;
        let mut time: BTreeMap<usize, u64> = BTreeMap::new();
        let mut held: BTreeMap<(usize, Kind), u64> = BTreeMap::new();
        let (mut rounds, mut calls) = (BTreeMap::new(), BTreeMap::new());
        let figures = samples.iter().zip(&counts).zip(&bytes);
        for ((line, kind), ((&samples, &count), &bytes)) in self.0.iter().zip(figures) {
            if *kind == Kind::Code && samples > 0 {
                *time.entry(*line).or_default() += samples;
            }
            if count > 0 {
                let counts = if *kind == Kind::Code { &mut rounds } else { &mut calls };
                let most: &mut u64 = counts.entry(*line).or_default();
                *most = count.max(*most);
            }
            let kind = if *kind == Kind::Wait { Kind::Code } else { kind.clone() };
            *held.entry((*line, kind)).or_default() += bytes.max(0) as u64;
        }
        let mut time = Vec::from_iter(time);
        time.sort_by_key(|&(_, samples): &(usize, u64)| Reverse(samples));
        let held =
            held.into_iter().map(|((line, kind), bytes)| Held { line, kind, kb: bytes >> 10 });
        let mut memory: Vec<Held> = held.filter(|it: &Held| it.line > 0 && it.kb > 0).collect();
        memory.sort_by_key(|it: &Held| Reverse(it.kb));
        let overhead_kb = bytes.get(RESERVED_SITES - 1).map_or(0, |&it| it.max(0) as u64 >> 10);
        let samples = time.iter().map(|it: &(usize, u64)| it.1).sum();
        Ok(Usage { ending, samples, time, rounds, calls, memory, overhead_kb })
    }
}

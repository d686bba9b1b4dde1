//! What is known of a program before its run, and after it.

use serde::{Deserialize, Serialize};

use crate::words::Unseen;

/// What instrumenting found. Its searches have not yet run.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub(crate) searches: Vec<Search>,
    pub(crate) unseen: Vec<Unseen>,
}

impl Outline {
    /// Whether the source alone shows a recursive function.
    pub fn has_recursion(&self) -> bool {
        self.searches.iter().flat_map(|search| &search.functions).any(|it| it.is_certain)
    }
}

/// What the source says of whether "result" and "dead end" mean anything here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Purpose {
    #[default]
    Computation,
    /// It is a search if it has results, and each call returns their number or nothing.
    Counting,
    Search,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: String,
    /// With its modules and its type.
    pub path: String,
    /// As `file:line`.
    pub place: String,
    pub parameters: Vec<Parameter>,
    /// Whether the source alone shows that it is recursive.
    pub(crate) is_certain: bool,
    pub levels: Vec<Level>,
    /// How many different calls it had, if that is known.
    pub distinct: Option<u64>,
}

impl Function {
    pub fn is_named(&self, name: &str) -> bool {
        self.path == name || self.path.ends_with(&format!("::{name}"))
    }

    pub fn calls(&self) -> u64 {
        self.levels.iter().map(|level| level.calls).sum()
    }
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    /// Whether it is a `&mut`.
    pub is_mutable: bool,
    pub(crate) is_reference: bool,
}

/// The counts at one depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Level {
    pub calls: u64,
    /// Calls that made no further call and had no result.
    pub dead_ends: u64,
}

impl Level {
    pub fn sum(levels: impl IntoIterator<Item = Self>) -> Self {
        levels.into_iter().fold(Self::default(), |sum, level| Self {
            calls: sum.calls + level.calls,
            dead_ends: sum.dead_ends + level.dead_ends,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all(serialize = "snake_case"))]
pub enum Ending {
    /// `main` returned.
    Finished,
    /// The program called `process::exit`.
    Exited,
    Panicked,
    TimeLimit,
    /// The stack was nearly full.
    TooDeep,
    /// It reached the bound on memory, or the system refused it more.
    TooLarge,
}

impl Ending {
    /// Whether the program ended by itself.
    pub fn is_complete(self) -> bool {
        matches!(self, Self::Finished | Self::Exited | Self::Panicked)
    }
}

/// One run of a program.
#[derive(Clone, Debug)]
pub struct Trace {
    pub ending: Ending,
    /// Those that ran, the one with the most calls first.
    pub searches: Vec<Search>,
    /// Recursive functions that were never called.
    pub idle: Vec<Function>,
    pub unseen: Vec<Unseen>,
}

/// The calls of a recursive function, or of several that call each other.
#[derive(Clone, Debug, Default)]
pub struct Search {
    pub(crate) id: usize,
    pub(crate) purpose: Purpose,
    pub functions: Vec<Function>,
    pub results: u64,
    pub threads: usize,
    /// False for a recursion that only computes, as Fibonacci's does. It has no results to speak of.
    pub looks_for_answers: bool,
    /// Set if remembering the results would save many calls.
    pub repeats: Option<Repeats>,
    /// The kept part of the tree: the calls that came from outside the search, in order.
    pub roots: Vec<Call>,
    /// The calls that had not returned at the end, outermost first. A deep stack lacks its middle.
    pub stack: Vec<Call>,
}

impl Search {
    pub fn name(&self) -> String {
        let called = self.functions.iter().filter(|function| function.calls() > 0);
        called.map(|function| &*function.name).collect::<Vec<&str>>().join(", ")
    }

    pub fn total(&self) -> Level {
        Level::sum(self.functions.iter().flat_map(|function| function.levels.iter().copied()))
    }

    /// How many depths were reached.
    pub fn depth(&self) -> usize {
        self.functions.iter().map(|function| function.levels.len()).max().unwrap_or(0)
    }

    /// The counts of all its functions, summed over each `step` depths. Only a search for answers
    /// has dead ends here.
    pub fn levels(&self, step: usize) -> Vec<Level> {
        let mut sums = vec![Level::default(); self.depth().div_ceil(step)];
        for (depth, level) in self.functions.iter().flat_map(|it| it.levels.iter().enumerate()) {
            let dead_ends = if self.looks_for_answers { level.dead_ends } else { 0 };
            sums[depth / step] = Level::sum([sums[depth / step], Level { dead_ends, ..*level }]);
        }
        sums
    }

    /// How many different calls there were, if that is known.
    pub fn distinct(&self) -> Option<u64> {
        self.functions.iter().filter(|it| it.calls() > 0).map(|it| it.distinct).sum()
    }

    /// The calls that were kept, in order.
    pub(crate) fn kept(&self) -> impl Iterator<Item = &Call> {
        let mut pending: Vec<&Call> = self.roots.iter().rev().collect();
        std::iter::from_fn(move || {
            pending.pop().inspect(|it| pending.extend(it.children.iter().rev()))
        })
    }

    /// Whether every call was kept.
    pub fn is_whole(&self) -> bool {
        self.kept().count() as u64 == self.total().calls
    }
}

#[derive(Clone, Debug)]
pub struct Repeats {
    /// At least this many calls repeated an earlier one.
    pub calls: u64,
    /// The most repeated call, with only its function and its arguments, and how often it was made.
    pub most: (Call, u64),
}

/// A name, and the `Debug` text of its value.
pub type Named = (String, String);

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub enum Argument {
    Text(String),
    /// Its type has no `Debug`.
    Opaque,
    /// It is not `Copy`, and the call was not among those that were watched as they began.
    Lost,
}

/// `runtime/tree.rs` writes its fields in this order.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Call {
    /// How many calls of the search its thread had made before it.
    pub number: u64,
    pub depth: usize,
    /// An index into the search's functions.
    pub function: usize,
    /// The calls in its subtree, itself included, and the results there.
    pub calls: u64,
    pub results: u64,
    pub has_returned: bool,
    /// The variables of the caller's loops.
    pub choices: Vec<Named>,
    /// One for each parameter.
    pub arguments: Vec<Argument>,
    pub value: Option<String>,
    /// The "best so far" variables that it changed, with their new values.
    pub improved: Vec<Named>,
    /// Those variables as it found them.
    pub(crate) best_before: [i64; 2],
    /// Those that were kept.
    #[serde(skip)]
    pub children: Vec<Call>,
}

impl Call {
    /// Whether each call that it made was kept.
    pub fn has_all_children(&self) -> bool {
        1 + self.children.iter().map(|child| child.calls).sum::<u64>() == self.calls
    }
}

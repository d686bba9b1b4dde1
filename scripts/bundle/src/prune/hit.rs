//! What resolving a name gives.

use crate::syntax::TokenId;

pub type NodeId = usize;

/// A word in a macro's arguments that is also the name of a crate.
#[derive(Clone, Debug, Default)]
pub struct Passed {
    /// The crate of the call.
    pub home: usize,
    /// The name of each module that it expands in; `None` is the crate's root.
    pub modules: Vec<Option<TokenId>>,
    /// The names of the macros that it goes through.
    pub macros: Vec<TokenId>,
    /// Whether a macro imports the crate under this name itself.
    pub is_imported: bool,
    /// Whether the module has another item of this name, which an import would clash with.
    pub is_taken: bool,
}

/// What a name must become, now that all crates are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// It names this crate.
    Crate(usize),
    /// It names something in the root of this crate.
    InRoot(usize),
    /// It names this standard crate.
    Standard(&'static str),
    /// It names a macro that one of the solution's would hide, and that this prefix leads to.
    Hidden(&'static str),
    /// It starts an import, and must not be taken for a crate that the judge provides.
    NoCrate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Node(NodeId),
    /// Something in the standard library.
    Standard,
    /// Perhaps nothing: the path leads into a glob or a macro call whose names are not known.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Hit {
    pub target: Target,
    /// The modules and imports on the way. What those imports need in turn follows from them.
    pub via: Vec<NodeId>,
}

pub type Hits = std::rc::Rc<[Hit]>;

impl Hit {
    pub const UNKNOWN: Self = Self { target: Target::Unknown, via: Vec::new() };
    pub const STANDARD: Self = Self { target: Target::Standard, via: Vec::new() };

    pub fn on(node: NodeId) -> Self {
        Self { target: Target::Node(node), via: Vec::new() }
    }

    pub fn is_known(&self) -> bool {
        self.target != Target::Unknown
    }

    pub fn node(&self) -> Option<NodeId> {
        if let Target::Node(node) = self.target { Some(node) } else { None }
    }

    /// Everything that must stay for the path to work.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.via.iter().copied().chain(self.node())
    }

    pub fn through(&self, more: &[NodeId]) -> Self {
        Self { target: self.target, via: [&self.via[..], more].concat() }
    }
}

/// Leaves one hit for each target. Otherwise their number would multiply along chains of globs.
pub fn merged(hits: Vec<Hit>) -> Vec<Hit> {
    let mut distinct: Vec<Hit> = Vec::new();
    for hit in hits {
        match distinct.iter_mut().find(|known| known.target == hit.target) {
            Some(known) => known.via.extend(hit.via),
            None => distinct.push(hit),
        }
    }
    for hit in &mut distinct {
        hit.via.sort_unstable();
        hit.via.dedup();
    }
    distinct
}

//! What is known of a validator: its places that read, and the rules by which each can be drawn.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::literals::Literals;
use crate::noise::Noise;
pub use crate::pattern::OPEN;

pub const UNCAPPED: i128 = u64::MAX as i128;
/// Names made of a word of the input would give endless sites.
const MOST_SITES: usize = 150;

/// An index of [`Model::places`]. Each read in the source has four places: its value, and these.
pub type Id = usize;
/// How often it is read before the input, or a closing value, ends its loop.
pub const ROUNDS: Id = 1;
pub const LENGTH: Id = 2;
pub const LETTER: Id = 3;
pub const PARTS: usize = 4;

/// A size that the validator names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bound {
    pub name: String,
    pub limit: u64,
    pub reached: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Model {
    sites: Vec<u64>,
    pub places: Vec<Place>,
    pub literals: Literals,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Place {
    pub name: String,
    pub line: u32,
    pub is_word: bool,
    pub role: Role,
    /// The places that are read more often when this one grows.
    pub drives: Vec<Id>,
    /// How many loops over sizes it lies in.
    pub depth: usize,
    /// Its range grows with a size, as a vertex's does.
    pub is_index: bool,
    /// How often it was read in one small input.
    pub count: i128,
    /// The highest end that its range has had.
    pub limit: i128,
    /// What the examples have here, in order.
    pub numbers: Vec<i128>,
    pub words: Vec<String>,
    pub letters: BTreeSet<char>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Value,
    /// Read once in a test, like a size, but nothing in the input grows with it.
    Parameter,
    Size,
    /// Chooses what is read next, as the type of a query does.
    Kind,
}

impl Model {
    /// The value's place for a read. The digits of `a_17` do not count.
    pub fn site(&mut self, line: u32, column: u32, name: &[u8]) -> Id {
        let start = Noise(line.into()).and(column.into()).0;
        let letters = name.iter().filter(|byte| !byte.is_ascii_digit());
        let key = letters.fold(start, |sum, &byte| sum.rotate_left(7) ^ u64::from(byte));
        let key =
            if self.sites.len() < MOST_SITES || self.sites.contains(&key) { key } else { start };
        let at = self.sites.iter().position(|&known| known == key).unwrap_or(self.sites.len());
        if at == self.sites.len() {
            let name = String::from_utf8_lossy(name);
            let length = if name.is_empty() { String::new() } else { format!("|{name}|") };
            let names = [name.into_owned(), String::new(), length, String::new()];
            self.places.extend(names.map(|name| Place { name, line, ..Place::default() }));
            self.sites.push(key);
        }
        PARTS * at
    }

    pub fn with_role(&self, role: Role) -> Vec<Id> {
        (0..self.places.len()).filter(|&id| self.places[id].role == role).collect()
    }

    pub fn has_sizes(&self) -> bool {
        self.places.iter().any(|place| place.role == Role::Size)
    }

    /// The sizes or, in an input that has none, the few numbers that decide the work.
    pub fn measures(&self) -> Vec<Id> {
        self.with_role(if self.has_sizes() { Role::Size } else { Role::Parameter })
    }

    /// The outermost sizes, but for the number of tests.
    pub fn main_sizes(&self) -> Vec<Id> {
        let sizes = self.with_role(Role::Size);
        let counts_tests = |id: Id| {
            let name = self.places[id].name.to_lowercase();
            let is_named = ["t", "tc", "z"].contains(&&*name)
                || ["test", "case", "set"].iter().any(|it| name.contains(it));
            let holds_sizes =
                self.places[id].drives.iter().any(|it| sizes.contains(it) && it % PARTS == 0);
            self.places[id].depth == 0 && holds_sizes && (is_named || id % PARTS == ROUNDS)
        };
        let depth = usize::from(sizes.iter().any(|&id| counts_tests(id)));
        sizes.iter().copied().filter(|&id| self.places[id].depth == depth).collect()
    }

    /// `most` gives the largest value of a place.
    pub fn bounds(&self, most: impl Fn(Id) -> i128) -> Vec<Bound> {
        let mut bounds: Vec<Bound> = Vec::new();
        for id in self.measures() {
            let Place { name, limit, .. } = &self.places[id];
            let (limit, reached) = (*limit.max(&0) as u64, most(id).min(*limit).max(0) as u64);
            match bounds.iter_mut().find(|it| it.name == *name && it.limit == limit) {
                Some(twin) => twin.reached = twin.reached.max(reached),
                None if name.is_empty() || limit == 0 => {}
                None => bounds.push(Bound { name: name.clone(), limit, reached }),
            }
        }
        bounds
    }
}

/// How one place is drawn. `style` chooses among the values that the other fields allow.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub law: Law,
    pub style: Style,
    pub scope: Scope,
    pub grain: Grain,
    /// The furthest from zero. With neither this nor `reach`, values stay small.
    pub cap: Option<i128>,
    /// The furthest from the value nearest zero.
    pub reach: Option<i128>,
    pub floor: Option<i128>,
    /// Left free at the top, for a value that must be above this one.
    pub headroom: i128,
    /// Each is drawn exactly once.
    pub once: Vec<i128>,
    pub never: Vec<i128>,
    pub pinned: Option<(Region, i128)>,
    /// The word or number that ends the loop.
    pub closing: Option<String>,
    pub alphabet: Option<BTreeSet<char>>,
}

impl Rule {
    /// With nothing left but what ends its loop.
    pub fn freed(&self) -> Self {
        let never = Vec::from_iter(self.closing.iter().flat_map(|it| it.parse()));
        Self { closing: self.closing.clone(), never, ..Self::default() }
    }
}

/// A relation that a value keeps. Another place stands for the value that was last read there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Law {
    #[default]
    Free,
    Fixed(i128),
    /// The other value, plus this.
    Same(Id, i128),
    AtLeast(Id, i128),
    AtMost(Id, i128),
    /// Also unlike those that were read between.
    Unlike(Id),
    /// One of the values or words that were read there.
    Among(Id),
    /// All add up to the other value.
    SumTo(Id),
    /// This value comes as often as the other says.
    Quota(i128, Id),
    Distinct,
    Rising,
    Falling,
    /// An earlier item's number.
    Parent,
    Symmetric,
    /// Brackets that match.
    Balanced,
    /// The two halves of distinct pairs.
    Across,
    Beside(Id),
    /// The two ends of the edges of a simple graph, of which the first ones make a tree.
    Tail(Edges),
    Head(Id, Edges),
    /// One of the examples' values or words.
    Seen,
    /// One of the words in the source.
    Literal,
    /// The examples' values or words, in order.
    Example,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edges {
    AnyWay,
    Upward,
    /// Upward, where the tail's range leaves out the last vertex.
    UpwardFromBelow,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Style {
    /// Random and above zero, so that no loop ends by chance.
    #[default]
    Probe,
    Random,
    High,
    Low,
    NearHigh,
    NearLow,
    MostlyHigh,
    MostlyLow,
    Equal,
    Rising,
    Falling,
    Extremes,
    /// Every number of digits is as likely.
    Magnitudes,
}

/// The values among which a law holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Scope {
    /// Until a size that drives the place is read again.
    #[default]
    Block,
    Line,
    Test,
    Whole,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Grain {
    #[default]
    Any,
    /// A divisor, and the remainder.
    Step(i128, i128),
    PowerOfTwo,
    Prime,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Region {
    First,
    Last,
    Ends,
    FirstHalf,
    Diagonal,
    Border,
}

/// A rule for each place. Those that were found later have the default one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan(Vec<Rule>);

impl Plan {
    pub fn with(&self, id: Id, rule: Rule) -> Self {
        let mut plan = self.clone();
        if let Law::Beside(first) | Law::Head(first, _) = self[id].law {
            plan[first].law = Law::Free;
        }
        match rule.law {
            Law::Beside(first) => plan[first].law = Law::Across,
            Law::Head(tail, edges) => plan[tail].law = Law::Tail(edges),
            _ => {}
        }
        plan[id] = rule;
        plan
    }

    pub fn edited(&self, ids: &[Id], mut edit: impl FnMut(Id, &mut Rule)) -> Self {
        let mut plan = self.clone();
        ids.iter().for_each(|&id| edit(id, &mut plan[id]));
        plan
    }
}

impl Index<Id> for Plan {
    type Output = Rule;

    fn index(&self, id: Id) -> &Rule {
        static USUAL: std::sync::LazyLock<Rule> = std::sync::LazyLock::new(Rule::default);
        self.0.get(id).unwrap_or_else(|| &USUAL)
    }
}

impl IndexMut<Id> for Plan {
    fn index_mut(&mut self, id: Id) -> &mut Rule {
        self.0.resize(self.0.len().max(id + 1), Rule::default());
        &mut self.0[id]
    }
}

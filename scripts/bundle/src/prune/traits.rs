//! Which traits a module has in scope. A method call needs their imports without naming them.

use super::hit::{Hit, NodeId};
use super::index::{Index, ModuleId, Role};
use crate::syntax::item::ItemKind;

/// Types of the standard library that are often imported. Any other capitalised name from there
/// is taken for a trait, and its import stays.
const STANDARD_TYPES: &[&str] = &[
    "Arc",
    "BTreeMap",
    "BTreeSet",
    "BinaryHeap",
    "Bound",
    "Box",
    "BufReader",
    "BufWriter",
    "Cell",
    "Cow",
    "Cycle",
    "Entry",
    "Formatter",
    "Fuse",
    "HashMap",
    "HashSet",
    "LazyLock",
    "ManuallyDrop",
    "MaybeUninit",
    "Mutex",
    "MutexGuard",
    "NonNull",
    "OnceLock",
    "Ordering",
    "Peekable",
    "PhantomData",
    "Range",
    "RangeFrom",
    "RangeFull",
    "RangeInclusive",
    "RangeTo",
    "RangeToInclusive",
    "Rc",
    "RefCell",
    "Reverse",
    "Stdin",
    "String",
    "Vec",
    "VecDeque",
    "Wrapping",
];

impl Index<'_> {
    /// The traits that `viewer` gets from `module`: its own, or a glob's. A hit on no node stands
    /// for what may be a trait of the standard library.
    pub fn traits_in(
        &mut self,
        module: ModuleId,
        viewer: ModuleId,
        seen: &mut Vec<ModuleId>,
    ) -> Vec<Hit> {
        let mut traits = Vec::new();
        if seen.contains(&module) {
            return traits;
        }
        seen.push(module);
        let sources =
            [&self.modules[module].trait_sources[..], &self.modules[module].globs].concat();
        for source in sources {
            if !self.is_visible(source, viewer) {
                continue;
            }
            let Role::Import(import) = &self.nodes[source].role else {
                traits.push(Hit::on(source));
                continue;
            };
            let is_glob = import.name.is_none();
            let may_be_trait = import.path.segments.last().is_some_and(|last| {
                last.text.starts_with(char::is_uppercase) && !last.is_any(STANDARD_TYPES)
            });
            for hit in self.imported(source).iter() {
                let is_trait = |node: NodeId| self.kind(node) == Some(ItemKind::Trait);
                if let Some(inner) = self.module_of(hit).filter(|_| is_glob) {
                    let via: Vec<NodeId> = hit.nodes().chain([source]).collect();
                    let lent = self.traits_in(inner, module, seen);
                    traits.extend(lent.iter().map(|it| it.through(&via)));
                } else if hit.node().map_or(is_glob || may_be_trait, is_trait) {
                    traits.push(hit.through(&[source]));
                }
            }
        }
        traits
    }

    /// Whether a trait may have a member of this name. One that calls a macro may have any.
    pub fn may_declare(&self, owner: NodeId, name: &str) -> bool {
        let mut members = self.nodes[owner].children.iter().filter_map(|&it| self.nodes[it].item);
        members.any(|it| it.kind != ItemKind::Alias && it.name().is_none_or(|it| it.name() == name))
    }
}

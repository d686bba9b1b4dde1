//! The gentler levels of pruning.

use super::hit::NodeId;
use super::index::Role;
use super::live::Live;
use crate::options::Pruning;

impl Live<'_> {
    fn keep_own_libraries(&mut self) {
        let is_kept =
            |home: usize| self.has_crate(home) && self.index.crates[home].package.is_own();
        let own = (0..self.is_live.len()).filter(|&node| {
            is_kept(self.index.home(node)) && !matches!(self.index.nodes[node].role, Role::Off)
        });
        own.collect::<Vec<NodeId>>().into_iter().for_each(|node| self.mark(node));
        self.run();
    }

    /// Keeps more, for when a more tightly pruned file does not compile.
    pub fn widen(&mut self, pruning: Pruning) {
        if pruning == Pruning::Foreign {
            return self.keep_own_libraries();
        }
        let mut is_widened = vec![pruning == Pruning::Items; self.is_live.len()];
        loop {
            let before = is_widened.clone();
            for (node, is_widened) in is_widened.iter_mut().enumerate() {
                if self.is_live[node] && !std::mem::replace(is_widened, true) {
                    self.widen_node(node, pruning);
                }
            }
            self.run();
            if is_widened == before {
                return;
            }
        }
    }

    fn widen_node(&mut self, node: NodeId, pruning: Pruning) {
        let current = &self.index.nodes[node];
        match (&current.role, current.item) {
            (&Role::Module(module), _) => self.keep_traits(module, |_, _| true),
            (Role::Call { .. }, Some(item)) => {
                self.scan_item(item, item.tokens.len(), current.site)
            }
            _ => {}
        }
        let is_holder = matches!(self.index.nodes[node].role, Role::Module(_) | Role::Holder);
        for child in self.index.nodes[node].children.clone() {
            match self.index.nodes[child].role {
                Role::Off => {}
                _ if pruning == Pruning::None || !is_holder => self.mark(child),
                Role::Call { .. } | Role::Macro | Role::Unnamed => self.mark(child),
                _ => {}
            }
        }
        self.name_every_member();
    }
}

//! Reads the structures that statements often promise.

use std::collections::HashSet;
use std::ops::RangeBounds;

use super::int::Int;
use super::reader::Reader;
use super::text::localized;

impl Reader {
    /// `count` integers in `range`, no two of them equal.
    #[track_caller]
    pub fn distinct<T: Int>(
        &mut self,
        name: &str,
        count: usize,
        range: impl RangeBounds<T>,
    ) -> Vec<T> {
        let (items, mut seen) = (self.ints(name, count, range), HashSet::new());
        if let Some(twice) = items.iter().map(|item| item.widen()).find(|&item| !seen.insert(item))
        {
            self.fail(localized(
                format_args!("{name} holds {twice} twice"),
                format_args!("{name}에 같은 값({twice})이 두 번 나옵니다"),
            ));
        }
        items
    }

    /// `m` lines that start with an edge on the vertices 1 to `n`, with no loop and no edge twice.
    /// `rest` reads what follows on each line, such as a weight.
    #[track_caller]
    pub fn graph(
        &mut self,
        n: usize,
        m: usize,
        mut rest: impl FnMut(&mut Self),
    ) -> Vec<[usize; 2]> {
        let (mut edges, mut seen) = (Vec::new(), HashSet::new());
        for _ in 0..m {
            let (u, v) = (self.int("u", 1..=n), self.int("v", 1..=n));
            let is_new = u != v && seen.insert((u.min(v), u.max(v)));
            self.require(
                is_new,
                localized("a loop or a repeated edge", "루프이거나 중복된 간선입니다"),
            );
            rest(self);
            self.end_line();
            edges.push([u, v]);
        }
        edges
    }

    /// As [`graph`](Self::graph), for the `n - 1` edges of a tree.
    #[track_caller]
    pub fn tree(&mut self, n: usize, rest: impl FnMut(&mut Self)) -> Vec<[usize; 2]> {
        let edges = self.graph(n, n.saturating_sub(1), rest);
        let mut leaders = Vec::from_iter(0..=n);
        for edge in &edges {
            let [u, v] = edge.map(|mut vertex| {
                while leaders[vertex] != vertex {
                    leaders[vertex] = leaders[leaders[vertex]];
                    vertex = leaders[vertex];
                }
                vertex
            });
            self.require(u != v, localized("the edges hold a cycle", "간선에 사이클이 있습니다"));
            leaders[u] = v;
        }
        edges
    }
}

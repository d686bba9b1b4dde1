//! Never shortens a path to the root.

struct Sets {
    parent: Vec<usize>,
}

impl Sets {
    fn find(&self, x: usize) -> usize {
        if self.parent[x] == x { x } else { self.find(self.parent[x]) } // slow
    }

    fn union(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.parent[a] = b;
    }
}

fn main() {
    let mut sets = Sets { parent: (0..14_000).collect() };
    for next in 1..14_000 {
        sets.union(0, next);
    }
    println!("{}", sets.find(0));
}

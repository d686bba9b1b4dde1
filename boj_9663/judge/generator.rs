//! The fixtures already hold every N, so the slow ones are not made again.

use kit::{line, Generator};

fn main() {
    Generator::new()
        .shape("smallest", 1, |_| line([1]))
        .shape("no_solution", 1, |random| line([random.length(2..=3)]))
        .stress("small", 1, |random| line([random.length(1..=10)]))
        .run();
}

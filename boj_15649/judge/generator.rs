//! There are only 36 inputs, so each is a case.

use kit::{line, Generator};

fn main() {
    let mut generator = Generator::new().stress("any", 0, |random| {
        let n = random.length(1..=8);
        line([n, random.length(1..=n)])
    });
    for n in 1..=8 {
        for length in 1..=n {
            generator = generator.shape(&format!("n{n}_m{length}"), 1, move |_| line([n, length]));
        }
    }
    generator.run();
}

//! There are only 28 inputs, so each is a case. Stress leaves out the two that print megabytes.

use kit::{line, Generator};

fn main() {
    let mut generator = Generator::new().stress("short_output", 0, |random| {
        let n = random.length(1..=7);
        line([n, random.length(1..=if n == 7 { 5 } else { n })])
    });
    for n in 1..=7 {
        for length in 1..=n {
            generator = generator.shape(&format!("n{n}_m{length}"), 1, move |_| line([n, length]));
        }
    }
    generator.run();
}

//! Times contenders in turns.

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

/// One way to do the job. It checks its own answer, and panics on a wrong one.
pub struct Contender<'a> {
    name: String,
    run: Box<dyn FnMut() -> Duration + 'a>,
}

impl<'a> Contender<'a> {
    /// Code that times itself, so that it can prepare and check outside the measure.
    pub fn self_timed(name: &str, run: impl FnMut() -> Duration + 'a) -> Self {
        Self { name: name.to_owned(), run: Box::new(run) }
    }

    /// Code that is timed by the wall clock.
    pub fn closure<R>(name: &str, mut run: impl FnMut() -> R + 'a) -> Self {
        Self::self_timed(name, move || {
            let start = Instant::now();
            black_box(run());
            start.elapsed()
        })
    }

    /// A whole process, timed as [`run`](crate::run) does. `check` is given its standard output.
    pub fn process(
        name: &str,
        mut command: impl FnMut() -> Command + 'a,
        mut check: impl FnMut(&[u8]) + 'a,
    ) -> Self {
        Self::self_timed(name, move || {
            let (output, time) = crate::run(&mut command());
            check(&output);
            time
        })
    }
}

/// A contender's result.
#[derive(Clone, Debug)]
pub struct Timing {
    /// The contender's name.
    pub name: String,
    /// The median of its rounds.
    pub time: Duration,
}

/// Runs the contenders in turn, `rounds` times over, and gives their timings in the same order.
pub fn race(rounds: usize, mut contenders: Vec<Contender<'_>>) -> Vec<Timing> {
    assert!(rounds > 0, "a race needs a round");
    let mut samples = vec![Vec::new(); contenders.len()];
    for _ in 0..rounds {
        for (contender, times) in contenders.iter_mut().zip(&mut samples) {
            times.push((contender.run)());
        }
    }
    let median = |(contender, mut times): (Contender<'_>, Vec<Duration>)| {
        times.sort_unstable();
        Timing { name: contender.name, time: times[rounds / 2] }
    };
    contenders.into_iter().zip(samples).map(median).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::Cell;

    #[test]
    fn contenders_take_turns_and_get_their_medians() {
        let turn = Cell::new(0);
        let next = || Duration::from_secs([9, 20, 1, 40, 5, 30][turn.replace(turn.get() + 1)]);
        let timings =
            race(3, vec![Contender::self_timed("a", next), Contender::self_timed("b", next)]);
        let results: Vec<_> = timings.iter().map(|t| (&*t.name, t.time.as_secs())).collect();
        assert_eq!(results, [("a", 5), ("b", 30)]);
    }
}

//! How a program's time grows with its input: which sizes to try, and the power that fits.

/// The first scale. It mostly measures what it costs to start the program.
const SMALLEST: f64 = 1.0 / 1024.0;
/// Windows counts CPU time in ticks of 15.6 ms.
const CLOCK_MS: f64 = if cfg!(windows) { 30.0 } else { 0.5 };
/// The largest points say most about the limits, so only so many are fitted.
const FITTED: usize = 4;
/// How many more runs may go into the gaps, if doubling gave too few points.
const REFINEMENTS: usize = 8;
/// By what factor a point may miss the fitted curve.
const TOLERANCE: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Point {
    /// The share of their limits that all sizes had.
    pub scale: f64,
    pub cpu_ms: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sample {
    Took(f64),
    /// It was stopped after so many milliseconds.
    Stopped(f64),
    /// There is no input of this size, or the program failed on it.
    Missing,
}

#[derive(Clone, Debug, Default)]
pub struct Growth {
    /// The runs that finished, by rising scale.
    pub points: Vec<Point>,
    /// The smallest that did not.
    pub stopped: Option<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    /// Time grows as the scale to this power.
    Power {
        exponent: f64,
        ms_at_the_limits: f64,
    },
    NoPower,
    /// Too few runs took measurably longer than the quickest.
    Flat,
}

impl Growth {
    /// Doubles the scale until a run is stopped, and then fills the gaps among the slowest runs.
    pub fn measure<E>(mut run: impl FnMut(f64) -> Result<Sample, E>) -> Result<Self, E> {
        let (mut growth, mut tried) = (Self::default(), Vec::new());
        let mut scale = SMALLEST;
        while scale <= 1.0 && growth.stopped.is_none() {
            growth.add(scale, run(scale)?);
            tried.push(scale);
            scale *= 2.0;
        }
        for _ in 0..REFINEMENTS {
            let Some(scale) = growth.gap(&tried) else { break };
            growth.add(scale, run(scale)?);
            tried.insert(tried.partition_point(|&it: &f64| it < scale), scale);
        }
        Ok(growth)
    }

    fn add(&mut self, scale: f64, sample: Sample) {
        let index = self.points.partition_point(|it: &Point| it.scale < scale);
        match sample {
            Sample::Took(cpu_ms) => self.points.insert(index, Point { scale, cpu_ms }),
            Sample::Stopped(cpu_ms) => self.stopped = Some(Point { scale, cpu_ms }),
            Sample::Missing => {}
        }
    }

    /// The scale that most likely gives one more point to fit, if one is needed.
    fn gap(&self, tried: &[f64]) -> Option<f64> {
        let measurable = self.measurable();
        if measurable.len() == FITTED || measurable.is_empty() && self.stopped.is_none() {
            return None;
        }
        // If even the first scale was slow, the cost of starting is not yet known.
        let first = self.points.first().or(self.stopped.as_ref())?;
        if self.points.len() < 3 && first.scale == tried[0] {
            return Some(tried[0] / 32.0);
        }
        let highest = self.stopped.map_or(1.0, |it: Point| it.scale);
        let lowest = measurable.first().map_or(highest, |it: &Point| it.scale);
        let gaps = tried.windows(2).filter(|pair: &&[f64]| (lowest..=highest).contains(&pair[1]));
        let widest = gaps.max_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])))?;
        Some((widest[0] * widest[1]).sqrt())
    }

    fn start_ms(&self) -> f64 {
        self.points.iter().map(|it: &Point| it.cpu_ms).reduce(f64::min).unwrap_or(0.0)
    }

    /// The largest points that stand clear of the cost of starting, less that cost.
    fn measurable(&self) -> Vec<Point> {
        let start = self.start_ms();
        let net = self.points.iter().rev().map(|&it| Point { cpu_ms: it.cpu_ms - start, ..it });
        let clear = net.take_while(|it: &Point| it.cpu_ms > CLOCK_MS.max(start / 2.0));
        let mut points: Vec<Point> = clear.take(FITTED).collect();
        points.reverse();
        points
    }

    /// A straight line through the logarithms, by least squares.
    pub fn fit(&self) -> Fit {
        let points = self.measurable();
        if points.len() < 3 {
            return if self.stopped.is_some() { Fit::NoPower } else { Fit::Flat };
        }
        let mean =
            |of: &dyn Fn(&Point) -> f64| points.iter().map(of).sum::<f64>() / points.len() as f64;
        let (x, y) = (mean(&|it| it.scale.ln()), mean(&|it| it.cpu_ms.ln()));
        let exponent = mean(&|it| (it.scale.ln() - x) * (it.cpu_ms.ln() - y))
            / mean(&|it| (it.scale.ln() - x).powi(2));
        let expected = |scale: f64| (y + exponent * (scale.ln() - x)).exp();
        let is_near = |it: &Point| (it.cpu_ms / expected(it.scale)).ln().abs() < TOLERANCE.ln();
        let explains_stop =
            |it: Point| expected(it.scale) * TOLERANCE + self.start_ms() > it.cpu_ms;
        // Over a short range an exponential looks like a high power, which hardly any solution is.
        if !points.iter().all(is_near) || !self.stopped.is_none_or(explains_stop) || exponent > 5.5
        {
            return Fit::NoPower;
        }
        // The largest run is the best start for an estimate.
        let last = points[points.len() - 1];
        let ms_at_the_limits = last.cpu_ms / last.scale.powf(exponent) + self.start_ms();
        Fit::Power { exponent, ms_at_the_limits }
    }
}

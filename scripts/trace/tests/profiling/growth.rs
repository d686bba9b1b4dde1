//! The scales that are tried, and the power that is fitted, on times that a formula gives.

use std::convert::Infallible;

use boj_trace::{Fit, Growth, Sample};

/// A program that takes `start_ms` to start, on a clock that is a few percent off.
fn measured(start_ms: f64, work_ms: impl Fn(f64) -> f64) -> Growth {
    let mut runs = 0.0;
    let growth = Growth::measure(|scale: f64| {
        runs += 1.0;
        let ms = (start_ms + work_ms(scale)) * (1.0 + 0.03 * f64::sin(runs * 2.4));
        Ok::<Sample, Infallible>(if ms > 3000.0 {
            Sample::Stopped(3000.0)
        } else {
            Sample::Took(ms)
        })
    });
    assert!(runs <= 19.0);
    growth.unwrap()
}

#[test]
fn a_power_is_found_whatever_it_costs_to_start() {
    let cases =
        [(1.0, 900.0), (2.0, 40e3), (2.0, 4e9), (3.0, 1e6), (4.0, 5e4), (0.5, 2e3), (1.0, 1e8)];
    for (power, whole_ms) in cases {
        for start_ms in [0.6, 15.0, 90.0] {
            let growth = measured(start_ms, |scale: f64| whole_ms * scale.powf(power));
            let Fit::Power { exponent, ms_at_the_limits } = growth.fit() else {
                panic!("{power}, {start_ms}: {growth:?}");
            };
            assert!((exponent - power).abs() < 0.2, "{power}, {start_ms}: {exponent}");
            assert!((0.4..2.5).contains(&(ms_at_the_limits / whole_ms)), "{power}, {start_ms}");
            assert!(growth.points.is_sorted_by_key(|point| point.scale));
        }
    }
}

#[test]
fn exponentials_and_jumps_fit_no_power() {
    for limit in [30.0, 40.0, 100.0, 1000.0] {
        let doubling = measured(0.6, |scale: f64| 3e-6 * (limit * scale).floor().exp2());
        assert_eq!(doubling.fit(), Fit::NoPower, "{doubling:?}");
    }
    let jump = measured(0.6, |scale: f64| if scale > 0.6 { 2500.0 } else { 400.0 * scale });
    assert_eq!(jump.fit(), Fit::NoPower);
    let hang = measured(0.6, |scale: f64| if scale > 0.6 { 1e9 } else { 900.0 * scale });
    assert_eq!(hang.fit(), Fit::NoPower);
    assert_eq!(measured(0.6, |_| 1e9).fit(), Fit::NoPower);
}

#[test]
fn a_time_that_stays_the_same_gives_no_power() {
    assert_eq!(measured(0.6, |_| 0.0).fit(), Fit::Flat);
    assert_eq!(measured(700.0, |_| 0.0).fit(), Fit::Flat);
}

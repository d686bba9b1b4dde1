//! Numbers that people give in a manifest or on the command line, checked once for both.

use std::str::FromStr;
use std::time::Duration;

use anyhow::{Error, Result, ensure};
use serde::Deserialize;

use crate::Fault;

/// Seconds of CPU time.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct TimeLimit(pub Duration);

/// Megabytes of 2^20 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct MemoryLimit(pub u64);

/// The absolute or relative error that a number may have.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Tolerance(pub f64);

/// What a subtask is worth.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Points(pub f64);

impl Default for TimeLimit {
    fn default() -> Self {
        Self(Duration::from_secs(2))
    }
}

impl Default for MemoryLimit {
    fn default() -> Self {
        Self(256)
    }
}

impl TryFrom<f64> for TimeLimit {
    type Error = Error;

    fn try_from(seconds: f64) -> Result<Self> {
        ensure!((0.001..=600.0).contains(&seconds), Fault::TimeLimit);
        Ok(Self(Duration::from_secs_f64(seconds)))
    }
}

impl TryFrom<f64> for MemoryLimit {
    type Error = Error;

    fn try_from(megabytes: f64) -> Result<Self> {
        ensure!(
            (1.0..=65_536.0).contains(&megabytes) && megabytes.fract() == 0.0,
            Fault::MemoryLimit
        );
        Ok(Self(megabytes as u64))
    }
}

impl TryFrom<f64> for Tolerance {
    type Error = Error;

    fn try_from(error: f64) -> Result<Self> {
        ensure!(error.is_finite() && error >= 0.0, Fault::Tolerance);
        Ok(Self(error))
    }
}

impl TryFrom<f64> for Points {
    type Error = Error;

    fn try_from(points: f64) -> Result<Self> {
        ensure!((0.0..=1e12).contains(&points), Fault::Points);
        Ok(Self(points))
    }
}

impl FromStr for TimeLimit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        with_unit(text, &[("ms", 0.001), ("s", 1.0), ("초", 1.0)], "1.5")?.try_into()
    }
}

impl FromStr for MemoryLimit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        with_unit(text, &[("mb", 1.0), ("gb", 1024.0)], "256")?.try_into()
    }
}

impl FromStr for Tolerance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        with_unit(text, &[], "1e-6")?.try_into()
    }
}

/// People copy limits from a problem's page, unit and all.
fn with_unit(text: &str, units: &[(&str, f64)], example: &'static str) -> Result<f64> {
    let text = text.trim().to_lowercase();
    let (number, factor) = units
        .iter()
        .find_map(|&(unit, factor)| Some((text.strip_suffix(unit)?, factor)))
        .unwrap_or((&text, 1.0));
    let number: f64 = number.trim().parse().map_err(|_| Fault::NotANumber(example))?;
    Ok(number * factor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_are_optional() {
        for text in ["0.5", "0.5s", "500 ms", "0.5 초"] {
            assert_eq!(text.parse::<TimeLimit>().unwrap().0, Duration::from_millis(500));
        }
        for text in ["1024", "1024 MB", "1GB"] {
            assert_eq!(text.parse::<MemoryLimit>().unwrap().0, 1024);
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "-1", "nan", "inf", "1,5", "fast"] {
            assert!(text.parse::<TimeLimit>().is_err(), "{text}");
            assert!(text.parse::<MemoryLimit>().is_err(), "{text}");
            assert!(text.parse::<Tolerance>().is_err(), "{text}");
        }
    }
}

//! The limits that a package states.

use std::time::Duration;

use anyhow::{Result, bail};

use boj_judge::Allowances;
use boj_workspace::{MemoryLimit, TimeLimit};

use super::keys::{self, Keys};
use super::words::Refusal;

const MB: f64 = (1 << 20) as f64;
const USUAL_VALIDATION_SECONDS: f64 = 60.0;
const KEYS: &[&str] = &[
    "time_limit",
    "time_multiplier",
    "time_multipliers",
    "time_resolution",
    "time_safety_margin",
    "memory",
    "output",
    "code",
    "compilation_time",
    "compilation_memory",
    "validation_time",
    "validation_memory",
    "validation_output",
    "validation_passes",
];
const MULTIPLIERS: &[&str] = &["ac_to_time_limit", "time_limit_to_tle"];

pub(super) struct Limits {
    pub time: Option<TimeLimit>,
    /// With no `time`, the limit is this many times the slowest submission's time,
    pub time_multiplier: f64,
    /// rounded up to a multiple of this many seconds.
    pub time_resolution: f64,
    pub memory: Option<MemoryLimit>,
    pub code_kb: Option<f64>,
    pub allowances: Allowances,
}

impl Limits {
    pub fn new(limits: &Keys, is_legacy: bool) -> Result<Self> {
        let multipliers = limits.map("time_multipliers")?;
        for (keys, known) in [(limits, KEYS), (&multipliers, MULTIPLIERS)] {
            for key in keys.names().filter(|key| key != "time_multipliers") {
                if !known.contains(&key.as_str()) {
                    bail!(Refusal::Key(key, known));
                }
                if keys.number(&key)?.is_some_and(|it| it <= 0.0 || it > 1e9) {
                    bail!(Refusal::Value(key.clone(), keys::text(&keys.0[&*key])));
                }
            }
        }
        let multiplier = multipliers.number("ac_to_time_limit")?;
        let multiplier = multiplier.or(limits.number("time_multiplier")?);
        let validation_seconds =
            limits.number("validation_time")?.unwrap_or(USUAL_VALIDATION_SECONDS);
        Ok(Self {
            time: limits.number("time_limit")?.map(TimeLimit::try_from).transpose()?,
            time_multiplier: multiplier.unwrap_or(if is_legacy { 5.0 } else { 2.0 }),
            time_resolution: limits.number("time_resolution")?.unwrap_or(1.0),
            memory: limits.number("memory")?.map(MemoryLimit::try_from).transpose()?,
            code_kb: limits.number("code")?,
            allowances: Allowances {
                output_bytes: limits.number("output")?.map(|megabytes| (megabytes * MB) as u64),
                checker_time: Some(Duration::from_secs_f64(validation_seconds)),
                checker_memory_mb: limits.number("validation_memory")?.map(|it| it.ceil() as u64),
            },
        })
    }
}

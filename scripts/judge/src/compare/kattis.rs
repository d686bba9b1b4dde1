//! The rules of Kattis's default output validator, as the problem package format gives them.

use anyhow::{Context, Result, bail};

use super::number;
use crate::words::Fault;

/// With no flags, tokens are compared in any letter case, and any spacing passes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DefaultValidator {
    is_case_sensitive: bool,
    pub(super) is_space_sensitive: bool,
    absolute: Option<f64>,
    relative: Option<f64>,
}

impl DefaultValidator {
    /// A later flag replaces an earlier one, so a group's flags may follow the problem's.
    pub fn with_flags(flags: &[String]) -> Result<Self> {
        let (mut rules, mut flags) = (Self::default(), flags.iter());
        while let Some(flag) = flags.next() {
            let mut tolerance = || {
                let value = flags.next().and_then(|text| number::parse(text.as_bytes()));
                value
                    .filter(|value| *value >= 0.0)
                    .with_context(|| Fault::FlagNeedsNumber(flag.clone()))
            };
            match flag.as_str() {
                "case_sensitive" => rules.is_case_sensitive = true,
                "space_change_sensitive" => rules.is_space_sensitive = true,
                "float_absolute_tolerance" => rules.absolute = Some(tolerance()?),
                "float_relative_tolerance" => rules.relative = Some(tolerance()?),
                "float_tolerance" => [rules.absolute, rules.relative] = [Some(tolerance()?); 2],
                _ => bail!(Fault::UnknownFlag(flag.clone())),
            }
        }
        Ok(rules)
    }

    pub(super) fn is_same_text(self, wanted: &[u8], got: &[u8]) -> bool {
        wanted == got || !self.is_case_sensitive && wanted.eq_ignore_ascii_case(got)
    }

    /// Numbers are compared as floats, with no allowance for rounding, as Kattis compares them.
    pub(super) fn accepts(self, wanted: &[u8], got: &[u8]) -> bool {
        let has_tolerance = self.absolute.or(self.relative).is_some();
        let Some(value) = has_tolerance.then(|| number::parse(wanted)).flatten() else {
            return self.is_same_text(wanted, got);
        };
        let allowed = [self.absolute, self.relative.map(|share| share * value.abs())];
        number::parse(got).is_some_and(|got| {
            allowed.into_iter().flatten().any(|most| (value - got).abs() <= most)
        })
    }
}

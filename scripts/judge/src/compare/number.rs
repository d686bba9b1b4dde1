//! Decides whether two tokens are numbers within a tolerance.

use std::collections::BTreeMap;

/// A longer token is no number, and is compared a piece at a time.
pub(super) const LONGEST_NUMBER: usize = 4096;
/// Up to twice this, a float holds every integer.
const EXACT_INTEGERS: f64 = (1_u64 << 52) as f64;

/// `nan` and `inf` are words.
pub(super) fn parse(token: &[u8]) -> Option<f64> {
    let value: f64 = std::str::from_utf8(token).ok()?.parse().ok()?;
    (value.is_finite() && token.len() < LONGEST_NUMBER).then_some(value)
}

pub(super) fn is_close(wanted_token: &[u8], got_token: &[u8], tolerance: f64) -> bool {
    let (Some(wanted), Some(got)) = (parse(wanted_token), parse(got_token)) else { return false };
    let (error, allowed) = ((wanted - got).abs(), tolerance * wanted.abs().max(1.0));
    let rounding = 2.0 * f64::EPSILON * wanted.abs().max(got.abs());
    if wanted.abs().min(got.abs()) >= EXACT_INTEGERS && (error - allowed).abs() <= 2.0 * rounding {
        let got_sign = if (wanted < 0.0) == (got < 0.0) { 1 } else { -1 };
        return is_exactly_close(wanted_token, got_token, got_sign, tolerance);
    }
    // Parsing rounds, which must not reject an error of exactly the tolerance.
    error <= allowed + rounding.min(tolerance)
}

/// For numbers so large that rounding them could hide a difference. It works out, digit by digit,
/// that `tolerance × wanted ± (wanted − got)` is not negative.
fn is_exactly_close(wanted: &[u8], got: &[u8], got_sign: i64, tolerance: f64) -> bool {
    let [wanted, got, tolerance] = [wanted, got, format!("{tolerance:e}").as_bytes()].map(digits);
    [1, -1].into_iter().all(|sign| {
        let mut sum = BTreeMap::new();
        let mut add = |power: i64, amount: i64| *sum.entry(power).or_insert(0) += amount;
        for &(power, digit) in &wanted {
            add(power, sign * digit);
            tolerance.iter().for_each(|(shift, factor)| add(power + shift, digit * factor));
        }
        got.iter().for_each(|&(power, digit)| add(power, -sign * got_sign * digit));
        let powers = *sum.keys().next().unwrap_or(&0)..=*sum.keys().next_back().unwrap_or(&0);
        powers.fold(0, |carry, power| (carry + sum.get(&power).unwrap_or(&0)).div_euclid(10)) >= 0
    })
}

/// Each digit of a number that [`parse`] takes, after its power of ten. The sign is left out.
fn digits(token: &[u8]) -> Vec<(i64, i64)> {
    let text = String::from_utf8_lossy(token);
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i64);
    let values = mantissa.chars().rev().filter_map(|digit| digit.to_digit(10)).map(i64::from);
    (exponent.parse().unwrap_or(0) - decimals..).zip(values).collect()
}

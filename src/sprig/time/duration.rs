//! Go's `time.Duration`, and its text form: `1h30m`, `-1.5s`, `250µs`.

use std::fmt;

use super::text::{quote, split_digits, value_of};

pub const MICROSECOND: i64 = 1000;
pub const MILLISECOND: i64 = 1000 * MICROSECOND;
pub const SECOND: i64 = 1000 * MILLISECOND;
pub const MINUTE: i64 = 60 * SECOND;
pub const HOUR: i64 = 60 * MINUTE;

/// Micro is written with `u`, the micro sign or the Greek letter.
const UNITS: [(&str, i64); 8] = [
    ("ns", 1),
    ("us", MICROSECOND),
    ("\u{b5}s", MICROSECOND),
    ("\u{3bc}s", MICROSECOND),
    ("ms", MILLISECOND),
    ("s", SECOND),
    ("m", MINUTE),
    ("h", HOUR),
];

/// Nanoseconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Duration(pub i64);

#[derive(Debug, thiserror::Error)]
enum DurationError {
    #[error("invalid duration")]
    Invalid,
    #[error("missing unit in duration")]
    MissingUnit,
    #[error("unknown unit {0} in duration")]
    UnknownUnit(String),
}

impl Duration {
    pub fn saturating(nanoseconds: i128) -> Self {
        Self(nanoseconds.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }

    pub fn parse(text: &[u8]) -> Result<Self, String> {
        let nanoseconds = match text {
            [b'-', terms @ ..] => sum_of_terms(terms).map(|sum| -sum),
            [b'+', terms @ ..] | terms => sum_of_terms(terms),
        };
        let parsed = nanoseconds.and_then(|nanoseconds| nanoseconds.try_into().map_err(|_| DurationError::Invalid));
        parsed.map(Self).map_err(|problem| format!("time: {problem} {}", quote(text)))
    }

    /// In hours, say. Whole units and the rest are converted apart, as in Go, which decides the last digit.
    pub fn in_units_of(self, unit: i64) -> f64 {
        (self.0 / unit) as f64 + (self.0 % unit) as f64 / unit as f64
    }

    pub fn truncate(self, unit: Self) -> Self {
        Self(self.0 - self.0 % unit.0.max(1))
    }

    /// Halves round away from zero.
    pub fn round(self, unit: Self) -> Self {
        let exact = i128::from(self.0);
        let unit = i128::from(unit.0.max(1));
        Self::saturating((exact + exact.signum() * (unit / 2)) / unit * unit)
    }
}

fn sum_of_terms(mut text: &[u8]) -> Result<i128, DurationError> {
    if text == b"0" {
        return Ok(0);
    }
    let mut sum = 0;
    loop {
        sum = within_range(sum + take_term(&mut text)?)?;
        if text.is_empty() {
            return Ok(sum);
        }
    }
}

fn within_range(magnitude: i128) -> Result<i128, DurationError> {
    if magnitude <= -i128::from(i64::MIN) { Ok(magnitude) } else { Err(DurationError::Invalid) }
}

/// The nanoseconds of a number with its unit.
fn take_term(text: &mut &[u8]) -> Result<i128, DurationError> {
    let (whole, rest) = split_digits(text, usize::MAX);
    let (fraction, rest) = rest.strip_prefix(b".").map_or((&[][..], rest), |rest| split_digits(rest, usize::MAX));
    if whole.is_empty() && fraction.is_empty() {
        return Err(DurationError::Invalid);
    }
    let whole = within_range(value_of(whole))?;
    let (name, rest) = rest.split_at(rest.iter().take_while(|byte| !matches!(byte, b'.' | b'0'..=b'9')).count());
    let Some(&(_, unit)) = UNITS.iter().find(|(known, _)| known.as_bytes() == name) else {
        return Err(if name.is_empty() { DurationError::MissingUnit } else { DurationError::UnknownUnit(quote(name)) });
    };
    *text = rest;
    Ok(whole * i128::from(unit) + fraction_of(unit, fraction))
}

/// Go reads as many digits as fit an integer, and scales them as floats.
fn fraction_of(unit: i64, digits: &[u8]) -> i128 {
    let mut value = 0_i64;
    let mut scale = 1.0;
    for digit in digits {
        let Some(longer) = value.checked_mul(10).and_then(|tens| tens.checked_add((digit - b'0').into())) else {
            break;
        };
        value = longer;
        scale *= 10.0;
    }
    (value as f64 * (unit as f64 / scale)) as i128
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hours = (self.0 / HOUR).abs();
        let minutes = (self.0 % HOUR / MINUTE).abs();
        f.write_str(if self.0 < 0 { "-" } else { "" })?;
        if hours > 0 {
            write!(f, "{hours}h")?;
        }
        if hours > 0 || minutes > 0 {
            write!(f, "{minutes}m")?;
        }
        let (name, unit) = match self.0.saturating_abs() {
            1..MICROSECOND => ("ns", 1),
            MICROSECOND..MILLISECOND => ("\u{b5}s", MICROSECOND),
            MILLISECOND..SECOND => ("ms", MILLISECOND),
            _ => ("s", SECOND),
        };
        let rest = (self.0 % MINUTE).abs();
        let fraction = format!(".{:0places$}", rest % unit, places = unit.ilog10() as usize);
        write!(f, "{}{}{name}", rest / unit, fraction.trim_end_matches('0').trim_end_matches('.'))
    }
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn is_read_and_written_as_in_go() {
        assert_answers(&[
            (r#"(dateModify "-1.5h.25s3µs" now).Sub now"#, "-1h30m0.250003s"),
            (r#"(dateModify "1500us" now).Sub now"#, "1.5ms"),
            (r#"mustDateModify "1" now"#, r#"error: time: missing unit in duration "1""#),
            (r#"mustDateModify "2562048h" now"#, r#"error: time: invalid duration "2562048h""#),
            (r#"(toDate "2006" "2000").Sub (toDate "2006" "2400")"#, "-2562047h47m16.854775808s"),
            (r#"list (durationRound "-49h") (durationRound "1h") (duration 95) (duration "95")"#, "[2d 60m 0s 1m35s]"),
        ]);
    }
}

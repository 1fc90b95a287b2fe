//! Kubernetes' amounts of a resource: `500m`, `1Gi`, `12e6`.

use std::cmp::Ordering;
use std::fmt;

use crate::json;
use crate::value::{Str, Value};

const DECIMAL_SUFFIXES: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_SUFFIXES: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const NANO_DIGITS: i64 = 9;
const ONE: i128 = 1_000_000_000;
const ONE_MILLI: i128 = ONE / 1000;

/// An amount. It compares by size, and prints as the server would store it.
#[derive(Clone, Debug)]
pub struct Quantity {
    nanos: i128,
    unit: Unit,
    /// The text that it was read from, where the server keeps that.
    spelling: Option<Str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unit {
    /// A power of ten, written as a letter.
    Decimal(i64),
    /// A power of ten, written as `e6`.
    Exponent(i64),
    /// A power of 1024.
    Binary(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum QuantityError {
    #[error("quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'")]
    Malformed,
    #[error("unable to parse quantity's suffix")]
    UnknownSuffix,
}

impl Quantity {
    /// Reads a string or a number. Null is zero.
    pub fn of(value: &Value) -> Result<Self, QuantityError> {
        match value {
            Value::Nil => Self::parse("0"),
            Value::Str(text) => Self::parse(text.to_str().trim_matches(' ')),
            Value::Int64(number) => Self::parse(itoa::Buffer::new().format(*number)),
            other => Self::parse(&json::to_string(other)),
        }
    }

    pub fn parse(text: &str) -> Result<Self, QuantityError> {
        if text.is_empty() {
            return Err(QuantityError::Malformed);
        }
        let (whole, rest) = split_digits(text.strip_prefix(['+', '-']).unwrap_or(text));
        let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        let number = Number { whole: whole.trim_start_matches('0'), fraction };
        let unit = Unit::parse(suffix)?;
        let size = number.nanos(unit);
        let spelling = (size.is_none() || number.looks_canonical(unit)).then(|| text.into());
        let size = size.unwrap_or(i128::MAX);
        Ok(Self { nanos: if text.starts_with('-') { -size } else { size }, unit, spelling })
    }

    /// Rounded up to thousandths, as every list of resources is.
    #[must_use]
    pub fn rounded_to_milli(self) -> Self {
        if self.nanos % ONE_MILLI == 0 || self.nanos.abs() == i128::MAX {
            return self;
        }
        let nanos = (self.nanos / ONE_MILLI + self.nanos.signum()).saturating_mul(ONE_MILLI);
        Self { nanos: nanos.max(-i128::MAX), spelling: None, ..self }
    }

    pub const fn is_whole(&self) -> bool {
        self.nanos % ONE == 0 || self.nanos.abs() == i128::MAX
    }

    /// How it compares with a whole number.
    pub fn cmp_to(&self, number: i64) -> Ordering {
        self.nanos.cmp(&(i128::from(number) * ONE))
    }
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

impl Unit {
    fn parse(suffix: &str) -> Result<Self, QuantityError> {
        if let Some((power, _)) = (-NANO_DIGITS..).step_by(3).zip(DECIMAL_SUFFIXES).find(|(_, known)| *known == suffix)
        {
            return Ok(Self::Decimal(power));
        }
        if let Some((power, _)) = (0..).zip(BINARY_SUFFIXES).find(|(_, known)| *known == suffix) {
            return Ok(Self::Binary(power));
        }
        let exponent = suffix.trim_start_matches(|c| "eEinumkKMGTP".contains(c));
        if !split_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent)).1.is_empty() {
            return Err(QuantityError::Malformed);
        }
        let power = suffix.strip_prefix(['e', 'E']).and_then(|power| power.parse::<i32>().ok());
        power.map(|power| Self::Exponent(power.into())).ok_or(QuantityError::UnknownSuffix)
    }
}

/// The digits on either side of the point, without leading zeros.
struct Number<'a> {
    whole: &'a str,
    fraction: &'a str,
}

impl Number<'_> {
    fn digits(&self) -> Option<u128> {
        let mut digits = self.whole.bytes().chain(self.fraction.bytes());
        digits.try_fold(0_u128, |sum, digit| sum.checked_mul(10)?.checked_add((digit - b'0').into()))
    }

    /// Rounded up. `None` when it is too large to hold.
    fn nanos(&self, unit: Unit) -> Option<i128> {
        let (factor, power, most) = match unit {
            Unit::Decimal(power) | Unit::Exponent(power) => (1, power, i128::MAX),
            Unit::Binary(power) => (1024_u128.pow(power), 0, i128::from(i64::MAX) * ONE),
        };
        let digits = self.digits()?.checked_mul(factor)?;
        if digits == 0 {
            return Some(0);
        }
        let shift = power + NANO_DIGITS - self.fraction.len() as i64;
        let scale = u32::try_from(shift.abs()).ok().and_then(|shift| 10_u128.checked_pow(shift));
        let nanos = if shift < 0 { digits.div_ceil(scale.unwrap_or(u128::MAX)) } else { digits.checked_mul(scale?)? };
        i128::try_from(nanos).ok().map(|nanos| nanos.min(most))
    }

    /// The server keeps the text of a short number that it cannot shorten at a glance, odd as `+5` or `1.001` may be.
    fn looks_canonical(&self, unit: Unit) -> bool {
        let Some(digits) = self.digits().filter(|_| !self.whole.is_empty()) else { return false };
        match unit {
            Unit::Binary(power) => {
                self.fraction.is_empty() && self.whole.len() + 3 * power as usize <= 14 && digits % 8 != 0
            }
            Unit::Decimal(power) | Unit::Exponent(power) => {
                let scale = power - self.fraction.len() as i64;
                self.whole.len() + self.fraction.len() <= 18
                    && scale >= -NANO_DIGITS
                    && scale % 3 == 0
                    && digits % 1000 != 0
            }
        }
    }
}

/// Divides by `base` for as long as that is exact, at most `most` times. Returns the rest and the count.
fn reduced(mut number: i128, base: i128, most: usize) -> (i128, usize) {
    let mut steps = 0;
    while steps < most && number % base == 0 {
        (number, steps) = (number / base, steps + 1);
    }
    (number, steps)
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(spelling) = &self.spelling {
            return spelling.fmt(f);
        }
        let mut with_suffix = |number, base, suffixes: &[&str]| {
            let (number, steps) = reduced(number, base, suffixes.len() - 1);
            write!(f, "{number}{}", suffixes.get(steps).unwrap_or(&""))
        };
        match self.unit {
            _ if self.nanos == 0 => f.write_str("0"),
            Unit::Binary(_) if self.is_whole() && self.nanos.abs() >= 1024 * ONE => {
                with_suffix(self.nanos / ONE, 1024, &BINARY_SUFFIXES)
            }
            Unit::Binary(_) | Unit::Decimal(_) => with_suffix(self.nanos, 1000, &DECIMAL_SUFFIXES),
            Unit::Exponent(_) => match reduced(self.nanos, 1000, usize::MAX) {
                (number, 3) => write!(f, "{number}"),
                (number, steps) => write!(f, "{number}e{}", 3 * steps as i64 - NANO_DIGITS),
            },
        }
    }
}

impl PartialEq for Quantity {
    fn eq(&self, other: &Self) -> bool {
        self.nanos == other.nanos
    }
}

impl PartialOrd for Quantity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.nanos.cmp(&other.nanos))
    }
}

#[cfg(test)]
mod tests {
    use proptest::proptest;

    use super::*;

    const NUMBER: &str = r"[+-]?[0-9]{0,42}(\.[0-9]{0,42})?";

    #[test]
    fn compares_across_units() {
        let quantity = |text| Quantity::parse(text).unwrap();
        assert_eq!(quantity("1024Mi"), quantity("1Gi"));
        assert!(
            quantity("1G") < quantity("1Gi") && quantity("999m") < quantity("1") && quantity("1E") < quantity("1e99")
        );
    }

    #[test]
    fn extremes_keep_their_sign() {
        assert!(Quantity::parse("0e100").unwrap().cmp_to(0).is_eq());
        let least = Quantity::parse(&format!("-{}n", i128::MAX - 1)).unwrap().rounded_to_milli();
        assert!(least.is_whole() && least.cmp_to(0).is_lt());
    }

    proptest! {
        #[test]
        fn printing_keeps_the_amount(text in NUMBER, unit in "([numkMGTPE]|[KMGTPE]i|e-?[0-9]{1,10})?") {
            if let Ok(quantity) = Quantity::parse(&(text + &unit)).map(Quantity::rounded_to_milli) {
                assert_eq!(Quantity::parse(&quantity.to_string()), Ok(quantity));
            }
        }
    }
}

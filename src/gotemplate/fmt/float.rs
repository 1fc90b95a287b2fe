//! `strconv.FormatFloat`.

use crate::value;

/// Past this many decimal places every `f64` has only zeros. Rust's formatter refuses far larger precisions.
const EXACT_DIGITS: usize = 1100;

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;

/// `verb` is one of `b e E f g G x X`. With no precision, as many digits as tell the number from all others.
pub(super) fn format_float(number: f64, verb: u8, precision: Option<usize>) -> String {
    if !number.is_finite() {
        return value::format_float(number);
    }
    let magnitude = number.abs();
    let mut text = match verb.to_ascii_lowercase() {
        b'b' => binary(magnitude),
        b'e' => Decimal::new(magnitude, precision).scientific(),
        b'f' => fixed(magnitude, precision),
        b'x' => hexadecimal(magnitude, precision),
        _ => general(magnitude, precision),
    };
    if verb.is_ascii_uppercase() {
        text.make_ascii_uppercase();
    }
    if number.is_sign_negative() {
        text.insert(0, '-');
    }
    text
}

/// A number as `d.ddd` times a power of ten.
struct Decimal {
    digits: String,
    exponent: i32,
}

impl Decimal {
    fn new(magnitude: f64, places: Option<usize>) -> Self {
        let text = match places {
            Some(places) => format!("{magnitude:.*e}", places.min(EXACT_DIGITS)),
            None => value::scientific(magnitude),
        };
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        Self {
            digits: mantissa.replace('.', "") + &zeros_beyond_exact(places),
            exponent: exponent.parse().unwrap_or(0),
        }
    }

    fn scientific(&self) -> String {
        let (whole, fraction) = self.digits.split_at(1);
        format!("{}e{:+03}", with_point(whole, fraction), self.exponent)
    }

    fn positional(&self) -> String {
        let Ok(exponent) = usize::try_from(self.exponent) else {
            return format!("0.{}{}", "0".repeat(self.exponent.unsigned_abs() as usize - 1), self.digits);
        };
        let (whole, fraction) = self.digits.split_at(self.digits.len().min(exponent + 1));
        with_point(&format!("{whole:0<0$}", exponent + 1), fraction)
    }
}

fn with_point(whole: &str, fraction: &str) -> String {
    [whole, if fraction.is_empty() { "" } else { "." }, fraction].concat()
}

fn zeros_beyond_exact(places: Option<usize>) -> String {
    "0".repeat(places.unwrap_or(0).saturating_sub(EXACT_DIGITS))
}

fn fixed(magnitude: f64, places: Option<usize>) -> String {
    match places {
        Some(count) => format!("{magnitude:.*}{}", count.min(EXACT_DIGITS), zeros_beyond_exact(places)),
        None => value::positional(magnitude),
    }
}

fn general(magnitude: f64, significant: Option<usize>) -> String {
    let significant = significant.map(|count| count.clamp(1, EXACT_DIGITS));
    let mut decimal = Decimal::new(magnitude, significant.map(|count| count - 1));
    decimal.digits.truncate(decimal.digits.trim_end_matches('0').len().max(1));
    let positional_exponents = -4..significant.unwrap_or(6) as i32;
    if positional_exponents.contains(&decimal.exponent) { decimal.positional() } else { decimal.scientific() }
}

/// The integer and the power of two whose product is the number.
const fn binary_parts(magnitude: f64) -> (u64, i32) {
    const LOWEST_EXPONENT: i32 = -1074;
    let fraction = magnitude.to_bits() & ((1 << FRACTION_BITS) - 1);
    match (magnitude.to_bits() >> FRACTION_BITS) as i32 {
        0 => (fraction, LOWEST_EXPONENT),
        biased => (fraction | 1 << FRACTION_BITS, LOWEST_EXPONENT + biased - 1),
    }
}

fn binary(magnitude: f64) -> String {
    let (mantissa, exponent) = binary_parts(magnitude);
    format!("{mantissa}p{exponent:+}")
}

fn hexadecimal(magnitude: f64, places: Option<usize>) -> String {
    const ALL_PLACES: usize = FRACTION_BITS as usize / 4;
    let (mut mantissa, mut exponent) = binary_parts(magnitude);
    if mantissa == 0 {
        return format!("0x{}p+00", with_point("0", &"0".repeat(places.unwrap_or(0))));
    }
    let subnormal_shift = FRACTION_BITS - mantissa.ilog2();
    mantissa <<= subnormal_shift;
    exponent += (FRACTION_BITS - subnormal_shift) as i32;
    if let Some(places @ ..ALL_PLACES) = places {
        mantissa = round_half_to_even(mantissa, (ALL_PLACES - places) * 4);
        exponent += i32::from(mantissa.ilog2() > FRACTION_BITS);
    }
    let fraction = format!("{:0ALL_PLACES$x}", mantissa & ((1 << FRACTION_BITS) - 1));
    let fraction = fraction.trim_end_matches('0');
    let zeros = "0".repeat(places.unwrap_or(0).saturating_sub(fraction.len()));
    format!("0x{}p{exponent:+03}", with_point("1", &[fraction, &zeros].concat()))
}

const fn round_half_to_even(number: u64, dropped_bits: usize) -> u64 {
    let lowest_kept_bit = number >> dropped_bits & 1;
    (number + (1 << (dropped_bits - 1)) - 1 + lowest_kept_bit) >> dropped_bits << dropped_bits
}

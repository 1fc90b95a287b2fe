//! Floats in the fewest digits that tell them from all others, as Go writes them.

use std::fmt::Display;
use std::str::FromStr;

/// As `%v` prints it: the shortest digits, with an exponent from 1e6 up and below 1e-4.
pub fn format_float(number: f64) -> String {
    match number {
        f64::INFINITY => "+Inf".into(),
        f64::NEG_INFINITY => "-Inf".into(),
        _ if number.is_nan() => "NaN".into(),
        _ => shortest(number, -4..6, 2),
    }
}

/// As `encoding/json` writes a finite one: with an exponent only from 1e21 up and below 1e-6.
pub fn format_json_float(number: f64) -> String {
    shortest(number, -6..21, 1)
}

fn shortest(number: f64, plain_exponents: std::ops::Range<i32>, exponent_digits: usize) -> String {
    // Helm reads every number as a float, and most are small counts.
    if (1.0..1e6).contains(&number) && number.fract() == 0.0 {
        return itoa::Buffer::new().format(number as u32).into();
    }
    let scientific = scientific(number);
    match scientific.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((digits, exponent)) if !plain_exponents.contains(&exponent) => {
            format!("{digits}e{exponent:+0width$}", width = exponent_digits + 1)
        }
        _ => positional(number),
    }
}

/// `1.5e3`, in Rust's notation.
pub fn scientific(number: f64) -> String {
    with_tie_to_even(number, format!("{number:e}"), |places| format!("{number:.places$e}"))
}

/// `1500`, never with an exponent.
pub fn positional<F: Copy + Display + FromStr + PartialEq>(number: F) -> String {
    with_tie_to_even(number, number.to_string(), |places| format!("{number:.places$}"))
}

/// Of two shortest forms that are equally near, Rust takes the larger and Go the even one. So does Rust when it is
/// given the number of places.
fn with_tie_to_even<F: FromStr + PartialEq>(number: F, shortest: String, rounded: impl Fn(usize) -> String) -> String {
    let fraction = shortest.split(['.', 'e']).nth(1).filter(|_| shortest.contains('.'));
    let odd = fraction.filter(|digits| digits.ends_with(['1', '3', '5', '7', '9']));
    let even = odd.map(|digits| rounded(digits.len()));
    even.filter(|text| text.parse().ok() == Some(number)).unwrap_or(shortest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_go() {
        for (number, printed, json) in [
            (2_500_000.0, "2.5e+06", "2500000"),
            (999_999.0, "999999", "999999"),
            (1e6, "1e+06", "1000000"),
            (100_000.0, "100000", "100000"),
            (1e21, "1e+21", "1e+21"),
            (0.00001, "1e-05", "0.00001"),
            (1e-7, "1e-07", "1e-7"),
            (1_501_199_875_790_165.0 + 0.25, "1.5011998757901652e+15", "1501199875790165.2"),
            (-0.0, "-0", "-0"),
        ] {
            assert_eq!((format_float(number).as_str(), format_json_float(number).as_str()), (printed, json));
        }
    }
}

//! The two ways in which Go writes a `float64` by default.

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
    let scientific = format!("{number:e}");
    match scientific.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((digits, exponent)) if !plain_exponents.contains(&exponent) => {
            format!("{digits}e{exponent:+0width$}", width = exponent_digits + 1)
        }
        _ => number.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_go() {
        for (number, printed, json) in [
            (2_500_000.0, "2.5e+06", "2500000"),
            (100_000.0, "100000", "100000"),
            (1e21, "1e+21", "1e+21"),
            (0.00001, "1e-05", "0.00001"),
            (1e-7, "1e-07", "1e-7"),
            (-0.0, "-0", "-0"),
        ] {
            assert_eq!((format_float(number).as_str(), format_json_float(number).as_str()), (printed, json));
        }
    }
}

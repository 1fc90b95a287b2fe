//! Integer arithmetic, which wraps around, and rounding.

use crate::gotemplate::{Functions, Int, Rest};
use crate::sprig::convert::{to_float, to_int};
use crate::sprig::support::Result;
use crate::value::Value;

pub fn register(functions: &mut Functions) {
    functions
        .add("add", |terms: Rest| terms.map(to_int).fold(0, i64::wrapping_add))
        .add("add1", |value: &Value| to_int(value).wrapping_add(1))
        .add("sub", |a: &Value, b: &Value| to_int(a).wrapping_sub(to_int(b)))
        .add("mul", |first: &Value, rest: Rest| rest.map(to_int).fold(to_int(first), i64::wrapping_mul))
        .add("div", |a: &Value, b: &Value| divisor(b).map(|b| to_int(a).wrapping_div(b)))
        .add("mod", |a: &Value, b: &Value| divisor(b).map(|b| to_int(a).wrapping_rem(b)))
        .add("max", max)
        .add("biggest", max)
        .add("min", |first: &Value, rest: Rest| rest.map(to_int).fold(to_int(first), i64::min))
        .add("maxf", |first: &Value, rest: Rest| rest.map(to_float).fold(to_float(first), larger))
        .add("minf", |first: &Value, rest: Rest| rest.map(to_float).fold(to_float(first), |a, b| -larger(-a, -b)))
        .add("ceil", |value: &Value| to_float(value).ceil())
        .add("floor", |value: &Value| to_float(value).floor())
        .add("round", round);
}

fn divisor(value: &Value) -> Result<i64> {
    Ok(Some(to_int(value)).filter(|&number| number != 0).ok_or("runtime error: integer divide by zero")?)
}

fn max(first: &Value, rest: Rest) -> i64 {
    rest.map(to_int).fold(to_int(first), i64::max)
}

/// Go's `math.Max`, in which only infinity beats NaN, and 0 beats -0.
fn larger(a: f64, b: f64) -> f64 {
    if (a.is_nan() || b.is_nan()) && a.max(b) != f64::INFINITY {
        f64::NAN
    } else if a == b {
        std::cmp::max_by(a, b, f64::total_cmp)
    } else {
        a.max(b)
    }
}

/// Rounds up from `threshold`. A negative number's fraction is negative, so it always rounds down.
fn round(value: &Value, Int(places): Int, mut threshold: Rest<f64>) -> f64 {
    let scale = power_of_ten(places);
    let scaled = to_float(value) * scale;
    let rounded = if scaled.fract() >= threshold.next().unwrap_or(0.5) { scaled.ceil() } else { scaled.floor() };
    rounded / scale
}

/// By squaring, with the same rounding errors as Go's `math.Pow`.
fn power_of_ten(exponent: i64) -> f64 {
    let squares = std::iter::successors(Some(10.0_f64), |square| Some(square * square));
    let factors = (0..u64::BITS).zip(squares).filter(|(bit, _)| exponent.unsigned_abs() >> bit & 1 == 1);
    let power: f64 = factors.map(|(_, square)| square).product();
    if exponent < 0 { power.recip() } else { power }
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn follows_go_at_the_edges() {
        assert_answers(&[
            (
                "list (add 9223372036854775807 1) (div -9223372036854775808 -1)",
                "[-9223372036854775808 -9223372036854775808]",
            ),
            ("list (round -2.4 0) (round 1250 -2) (round 1.005 2) (round 1.21 1 0.1)", "[-3 1300 1 1.2]"),
            (r#"list (maxf "NaN" "Inf") (maxf 1 "NaN") (minf 0 "-0") (maxf "-0" 0)"#, "[+Inf NaN -0 0]"),
        ]);
    }
}

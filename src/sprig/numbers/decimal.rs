//! Arithmetic on the shortest decimal forms of floats, so that `addf 0.1 0.2` is 0.3.

use num_bigint::{BigInt, Sign};

use crate::gotemplate::{Context, Functions, Rest};
use crate::sprig::convert::to_float;
use crate::sprig::support::Result;
use crate::value::{Value, format_float, scientific};

/// The decimal places of a quotient.
const DIVISION_PLACES: i64 = 16;

pub fn register(functions: &mut Functions) {
    functions
        .add("addf", |context: &mut Context, terms: Rest| fold(context, &Value::Int(0), terms, Decimal::plus))
        .add("add1f", |context: &mut Context, value: &Value| fold(context, value, [&Value::Int(1)], Decimal::plus))
        .add("subf", |context: &mut Context, first: &Value, rest: Rest| fold(context, first, rest, Decimal::minus))
        .add("mulf", |context: &mut Context, first: &Value, rest: Rest| fold(context, first, rest, Decimal::times))
        .add("divf", |context: &mut Context, first: &Value, rest: Rest| {
            fold(context, first, rest, Decimal::divided_by)
        });
}

fn fold<'a>(
    context: &mut Context,
    first: &Value,
    rest: impl IntoIterator<Item = &'a Value>,
    operation: fn(Decimal, Decimal) -> Result<Decimal>,
) -> Result<f64> {
    let mut result = Decimal::new(to_float(first))?;
    for value in rest {
        result = operation(result, Decimal::new(to_float(value))?)?;
        context.charge_steps(result.coefficient.bits() as usize / 8)?;
    }
    // Parsing rounds to the nearest float, as Go's conversion does.
    Ok(format!("{}e{}", result.coefficient, result.exponent).parse().unwrap_or(f64::NAN))
}

/// `coefficient` times ten to the `exponent`.
struct Decimal {
    coefficient: BigInt,
    exponent: i64,
}

impl Decimal {
    fn new(number: f64) -> Result<Self> {
        let text = scientific(number);
        let parsed = text.split_once('e').and_then(|(digits, exponent)| {
            let places = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i64);
            let coefficient = digits.replace('.', "").parse::<i64>().ok()?.into();
            Some(Self { coefficient, exponent: exponent.parse::<i64>().ok()? - places })
        });
        Ok(parsed.ok_or_else(|| format!("Cannot create a Decimal from {}", format_float(number)))?)
    }

    /// Its coefficient if it is written with `exponent`, which must be no larger than its own.
    fn coefficient_at(self, exponent: i64) -> BigInt {
        self.coefficient * BigInt::from(10).pow(u32::try_from(self.exponent - exponent).unwrap_or(0))
    }

    fn plus(self, other: Self) -> Result<Self> {
        let exponent = self.exponent.min(other.exponent);
        Ok(Self { coefficient: self.coefficient_at(exponent) + other.coefficient_at(exponent), exponent })
    }

    fn minus(self, other: Self) -> Result<Self> {
        self.plus(Self { coefficient: -other.coefficient, ..other })
    }

    fn times(self, other: Self) -> Result<Self> {
        Ok(Self { coefficient: self.coefficient * other.coefficient, exponent: self.exponent + other.exponent })
    }

    /// Halves round away from zero.
    fn divided_by(mut self, other: Self) -> Result<Self> {
        let sign = self.coefficient.sign() * other.coefficient.sign();
        if other.coefficient.sign() == Sign::NoSign {
            return Err("decimal division by 0".into());
        }
        self.exponent += DIVISION_PLACES;
        let exponent = self.exponent.min(other.exponent);
        let (_, dividend) = self.coefficient_at(exponent).into_parts();
        let (_, divisor) = other.coefficient_at(exponent).into_parts();
        let quotient = (dividend * 2_u8 + &divisor) / (divisor * 2_u8);
        Ok(Self { coefficient: BigInt::from_biguint(sign, quotient), exponent: -DIVISION_PLACES })
    }
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn computes_in_decimal() {
        assert_answers(&[
            ("list (addf 0.1 0.2) (subf 1e21 1) (mulf 1.1 1.1 1e-300)", "[0.3 1e+21 1.21e-300]"),
            (
                "list (divf 2 3) (divf -2 3) (divf 5e-17 1) (divf 1e300 1e-300)",
                "[0.6666666666666667 -0.6666666666666667 1e-16 +Inf]",
            ),
            (r#"addf "Inf""#, "error: Cannot create a Decimal from +Inf"),
        ]);
    }
}

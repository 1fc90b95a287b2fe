//! Conversions to numbers and to text. What cannot be read as a number is zero, never an error.

use std::borrow::Cow;
use std::num::IntErrorKind;

use super::support::Result;
use crate::gotemplate::{Context, Functions, Int, fmt};
use crate::value::{CollectionType, List, Str, Value};

pub fn register(functions: &mut Functions) {
    functions
        .add("int", |value: &Value| Int(to_int(value)))
        .add("int64", to_int)
        .add("float64", to_float)
        .add("atoi", |text: &Str| Int(parse_decimal(text)))
        .add("toDecimal", from_octal)
        .add("toString", |context: &mut Context, value: &Value| to_text(context, value).map(Cow::into_owned));
}

/// As `%v` prints it, except that a `[]byte` is its text.
pub fn to_text<'a>(context: &mut Context, value: &'a Value) -> Result<Cow<'a, Str>> {
    Ok(Cow::Owned(match value {
        Value::Str(text) => return Ok(Cow::Borrowed(text)),
        Value::Int(number) | Value::Int64(number) => itoa::Buffer::new().format(*number).into(),
        Value::List(bytes) if bytes.collection_type() == CollectionType::BYTES => bytes.to_bytes().into(),
        Value::Native(native) if native.type_name() == CollectionType::BYTES.name => {
            native.underlying().as_ref().and_then(Value::as_list).map(List::to_bytes).unwrap_or_default().into()
        }
        _ => fmt::sprint(context, [value])?.into(),
    }))
}

pub fn to_int(value: &Value) -> i64 {
    match *value {
        Value::Int(number) | Value::Int64(number) => number,
        Value::Uint8(number) => number.into(),
        Value::Uint64(number) => number.cast_signed(),
        Value::Bool(truth) => truth.into(),
        Value::Float(number) => truncate(number),
        Value::Str(ref text) => text.as_str().map(without_zero_fraction).and_then(fmt::parse_int).unwrap_or(0),
        // Of the named integer types only these count; a duration is zero.
        Value::Native(ref native) if matches!(&*native.type_name(), "time.Month" | "time.Weekday") => {
            native.underlying().as_ref().map_or(0, to_int)
        }
        _ => 0,
    }
}

pub fn to_float(value: &Value) -> f64 {
    match value {
        Value::Str(text) => text.as_str().and_then(fmt::parse_float).unwrap_or(0.0),
        _ => value.as_f64().unwrap_or_else(|| to_int(value) as f64),
    }
}

/// As on amd64, where what does not fit becomes the smallest integer.
fn truncate(number: f64) -> i64 {
    if number < i64::MAX as f64 { number as i64 } else { i64::MIN }
}

fn without_zero_fraction(text: &str) -> &str {
    text.strip_suffix('0').and_then(|rest| rest.trim_end_matches('0').strip_suffix('.')).unwrap_or(text)
}

/// `strconv.Atoi` with its error ignored: a number that is too large becomes the nearest that fits.
pub fn parse_decimal(text: &Str) -> i64 {
    text.to_str().parse().unwrap_or_else(|error: std::num::ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => i64::MAX,
        IntErrorKind::NegOverflow => i64::MIN,
        _ => 0,
    })
}

fn from_octal(context: &mut Context, value: &Value) -> Result<i64> {
    let text = fmt::sprint(context, [value])?;
    Ok(i64::from_str_radix(&String::from_utf8_lossy(&text), 8).unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn reads_numbers_as_go_does() {
        assert_answers(&[
            (r#"list (int "0x1f") (int "010") (int "1_0") (int "3.00") (int "3.") (int "1e3")"#, "[31 8 10 3 0 0]"),
            (
                r#"list (int 1e30) (int (float64 "NaN")) (int "9223372036854775808")"#,
                "[-9223372036854775808 -9223372036854775808 0]",
            ),
            (
                r#"list (atoi "9223372036854775808") (atoi "0x1") (toDecimal "0755") (toDecimal 8)"#,
                "[9223372036854775807 0 493 0]",
            ),
        ]);
    }
}

//! The values of numeric and character constants. Errors are Go's messages.

use crate::gotemplate::ast::Number;
use crate::gotemplate::fmt::{parse_float, parse_int, parse_uint, quote, unquote_character};
use crate::value::Value;

/// `'a'`
pub(super) fn character(text: &str) -> Result<Number, String> {
    match unquote_character(text).ok_or("invalid syntax")? {
        (code, "'") => Ok(exactly(code.into(), Value::Int(code.into()))),
        _ => Err(format!("malformed character constant: {text}")),
    }
}

/// `1+2i`
pub(super) fn complex(text: &str) -> Result<Number, String> {
    let exponent_marks = |part: &str| if part.contains(['x', 'X']) { ['p', 'P'] } else { ['e', 'E'] };
    let mut splits = text.match_indices(['+', '-']).map(|(index, _)| text.split_at(index));
    let parts = splits.find(|(real, _)| !real.is_empty() && !real.ends_with(exponent_marks(real)));
    let parts =
        parts.and_then(|(real, imaginary)| Some((real, imaginary.strip_suffix('i').filter(|it| it.len() > 1)?)));
    // Go's scanner stops at a binary or octal prefix, or at an early `i`, before any part is parsed.
    let is_scanned =
        |part: &str| !part.ends_with('i') && (part.contains(['x', 'X']) || !part.contains(['b', 'B', 'o', 'O']));
    let parts = parts.filter(|(real, imaginary)| is_scanned(real) && is_scanned(imaginary));
    let (real, imaginary) = parts.ok_or("syntax error scanning complex number")?;
    let read = |part: &str| {
        let cause = if part.parse().is_ok_and(f64::is_infinite) { "value out of range" } else { "invalid syntax" };
        parse_float(part).ok_or_else(|| format!("strconv.ParseFloat: parsing {}: {cause}", quote(part.as_bytes())))
    };
    Ok(from_parts(read(real)?, read(imaginary)?))
}

/// `1`, `0x1F`, `1.5e3` or `2i`
pub(super) fn simple(text: &str) -> Result<Number, String> {
    if let Some(imaginary) = text.strip_suffix('i').and_then(parse_float) {
        return Ok(from_parts(0.0, imaginary));
    }
    let looks_like_float = text.contains(['.', 'e', 'E', 'p', 'P']);
    let as_int = parse_int(text);
    let as_uint = parse_uint(text);
    if let Some(float) = as_int.map(|int| int as f64).or(as_uint.map(|uint| uint as f64)) {
        // Go sees that an `e` is a hexadecimal digit only when no sign comes first.
        let is_float = looks_like_float && !text.starts_with('0');
        let value = if is_float { Some(Value::Float(float)) } else { as_int.map(Value::Int) };
        let as_uint = as_uint.or((as_int == Some(0)).then_some(0));
        return Ok(Number { value, as_int, as_uint, as_float: Some(float) });
    }
    match parse_float(text) {
        Some(float) if looks_like_float => Ok(exactly(float, Value::Float(float))),
        Some(_) => Err(format!("integer overflow: {}", quote(text.as_bytes()))),
        None => Err(format!("illegal number syntax: {}", quote(text.as_bytes()))),
    }
}

fn from_parts(real: f64, imaginary: f64) -> Number {
    let value = Value::Complex(real, imaginary);
    if imaginary == 0.0 {
        exactly(real, value)
    } else {
        Number { value: Some(value), as_int: None, as_uint: None, as_float: None }
    }
}

/// A constant that is also an integer if `float` is whole and in range.
fn exactly(float: f64, value: Value) -> Number {
    let whole = (float.fract() == 0.0).then_some(float as i128);
    Number {
        value: Some(value),
        as_int: whole.and_then(|whole| whole.try_into().ok()),
        as_uint: whole.and_then(|whole| whole.try_into().ok()),
        as_float: Some(float),
    }
}

//! The comparisons of a filter. Nothing is converted: `1` and `1.0` cannot be compared.

use std::cmp::Ordering;

use super::Error;
use crate::value::Value;

pub fn holds(left: &Value, operator: &str, right: &Value) -> Result<bool, Error> {
    let (test, needs_order): (fn(Ordering) -> bool, _) = match operator {
        "==" => (Ordering::is_eq, false),
        "!=" => (Ordering::is_ne, false),
        "<" => (Ordering::is_lt, true),
        "<=" => (Ordering::is_le, true),
        ">" => (Ordering::is_gt, true),
        ">=" => (Ordering::is_ge, true),
        _ => return Err(Error::UnknownOperator(operator.into())),
    };
    let ordering = match (Scalar::of(left)?, Scalar::of(right)?) {
        (Scalar::Bool(_), Scalar::Bool(_)) if needs_order => return Err(Error::NotComparable),
        (Scalar::Bool(left), Scalar::Bool(right)) => left.cmp(&right),
        (Scalar::Integer(left), Scalar::Integer(right)) => left.cmp(&right),
        (Scalar::Float(left), Scalar::Float(right)) => left.partial_cmp(&right).unwrap_or(Ordering::Greater),
        (Scalar::Text(left), Scalar::Text(right)) => left.cmp(right),
        _ => return Err(Error::MixedTypes),
    };
    Ok(test(ordering))
}

enum Scalar<'a> {
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(&'a [u8]),
}

impl<'a> Scalar<'a> {
    fn of(value: &'a Value) -> Result<Self, Error> {
        match value {
            Value::Bool(flag) => Ok(Self::Bool(*flag)),
            Value::Float(number) => Ok(Self::Float(*number)),
            Value::Str(string) => Ok(Self::Text(string)),
            other => other.as_i64().map(Self::Integer).ok_or(Error::NotComparable),
        }
    }
}

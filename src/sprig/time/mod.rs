//! Dates and durations, as Go's `time` package has them. The local zone is UTC, as in the operator's container.

mod calendar;
mod duration;
mod format;
mod functions;
mod instant;
mod layout;
mod location;
mod methods;
mod parse;

use crate::gotemplate::Functions;

pub fn register(functions: &mut Functions) {
    functions::register(functions);
    methods::register(functions);
}

/// The quoting in the `time` package's messages, which escapes all but printable ASCII byte by byte.
fn quote(text: &[u8]) -> String {
    let spell = |&byte: &u8| match byte {
        b'"' | b'\\' => format!("\\{}", char::from(byte)),
        b' '..=0x7f => char::from(byte).into(),
        _ => format!("\\x{byte:02x}"),
    };
    format!("\"{}\"", text.iter().map(spell).collect::<String>())
}

/// The digits that `text` starts with, `most` at most, and the rest.
fn split_digits(text: &[u8], most: usize) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take(most).take_while(|byte| byte.is_ascii_digit()).count())
}

/// The value of a run of digits, or the largest there is.
fn value_of(digits: &[u8]) -> i128 {
    digits.iter().fold(0, |value, digit| value.saturating_mul(10).saturating_add((digit - b'0').into()))
}

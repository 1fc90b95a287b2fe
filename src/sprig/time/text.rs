//! What the parsers of times and of durations share.

/// The quoting in the `time` package's messages, which escapes all but printable ASCII byte by byte.
pub fn quote(text: &[u8]) -> String {
    let escape = |&byte: &u8| match byte {
        b'"' | b'\\' => format!("\\{}", char::from(byte)),
        b' '..=0x7f => char::from(byte).into(),
        _ => format!("\\x{byte:02x}"),
    };
    format!("\"{}\"", text.iter().map(escape).collect::<String>())
}

/// The digits that `text` starts with, up to `max` of them, and the rest.
pub fn split_digits(text: &[u8], max: usize) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take(max).take_while(|byte| byte.is_ascii_digit()).count())
}

/// The value of a run of digits, or `i128::MAX` if that is less.
pub fn value_of(digits: &[u8]) -> i128 {
    digits.iter().fold(0, |value, digit| value.saturating_mul(10).saturating_add((digit - b'0').into()))
}

//! Base 64 and base 32. A decoder's error message is its result, as in Go.

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, PAD};

use crate::gotemplate::Functions;

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, PAD.with_decode_allow_trailing_bits(true));
const BASE32_DIGITS: &[u8; 32] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

pub fn register(functions: &mut Functions) {
    functions
        .add("b64enc", encode_base64)
        .add("b64dec", |text: &[u8]| decode_base64(text).unwrap_or_else(|error| error.to_string().into()))
        .add("b32enc", encode_base32)
        .add("b32dec", |text: &[u8]| decode_base32(text).unwrap_or_else(|error| error.to_string().into()));
}

#[derive(Debug, thiserror::Error)]
#[error("illegal base{base} data at input byte {offset}")]
pub struct CorruptInput {
    base: u8,
    offset: usize,
}

fn is_line_break(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

fn without_line_breaks(text: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(|&byte| !is_line_break(byte)).collect()
}

pub fn encode_base64(data: &[u8]) -> String {
    BASE64.encode(data)
}

pub fn decode_base64(text: &[u8]) -> Result<Vec<u8>, CorruptInput> {
    let decoded = BASE64.decode(text).or_else(|_| BASE64.decode(without_line_breaks(text)));
    decoded.map_err(|_| CorruptInput { base: 64, offset: base64_error_offset(text) })
}

/// The offset that Go reports for text that is not base 64.
fn base64_error_offset(text: &[u8]) -> usize {
    let mut symbols = text.iter().copied().enumerate().filter(|&(_, byte)| !is_line_break(byte)).peekable();
    let is_digit = |&(_, byte): &(usize, u8)| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/');
    let in_last_group = std::iter::from_fn(|| symbols.next_if(is_digit)).count() % 4;
    match (in_last_group, symbols.next(), symbols.next()) {
        (_, None, _) => text.len() - in_last_group,
        (2, Some((_, b'=')), None) => text.len(),
        (2, Some((_, b'=')), Some((_, b'='))) => symbols.next().map_or(text.len(), |(offset, _)| offset),
        (2, Some((_, b'=')), Some((offset, _))) => offset - 1,
        (3, Some((_, b'=')), Some((offset, _))) | (_, Some((offset, _)), _) => offset,
    }
}

fn encode_base32(data: &[u8]) -> Vec<u8> {
    let encode_group = |group: &[u8]| {
        let bits = group.iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte)) << (8 * (5 - group.len()));
        let digits = (group.len() * 8).div_ceil(5);
        (0..8).map(
            move |index| if index < digits { BASE32_DIGITS[(bits >> (35 - 5 * index) & 31) as usize] } else { b'=' },
        )
    };
    data.chunks(5).flat_map(encode_group).collect()
}

fn decode_base32(text: &[u8]) -> Result<Vec<u8>, CorruptInput> {
    let text = without_line_breaks(text);
    let value_of = |byte| BASE32_DIGITS.iter().position(|digit| digit == byte).map(|value| value as u8);
    let digits: Vec<_> = text.iter().map_while(value_of).collect();
    if let Some(offset) = base32_error_offset(&text, digits.len()) {
        return Err(CorruptInput { base: 32, offset });
    }
    let decode_group = |group: &[u8]| {
        let bits = group.iter().fold(0, |bits, &digit| bits << 5 | u64::from(digit)) << (64 - 5 * group.len());
        bits.to_be_bytes().into_iter().take(group.len() * 5 / 8)
    };
    Ok(digits.chunks(8).flat_map(decode_group).collect())
}

/// The offset that Go reports if what follows the digits is not their padding. It ignores a few bytes after that.
fn base32_error_offset(text: &[u8], digits: usize) -> Option<usize> {
    let in_last_group = digits % 8;
    let tail = &text[digits..];
    match tail {
        [] => (in_last_group > 0).then_some(digits - in_last_group),
        [b'=', ..] if in_last_group >= 2 && tail.len() <= 8 => match tail.get(..8 - in_last_group) {
            None => Some(text.len()),
            Some(padding) => match padding.iter().position(|&byte| byte != b'=') {
                Some(index) => Some(digits + index - 1),
                None => matches!(in_last_group, 3 | 6).then_some(digits),
            },
        },
        _ => Some(digits),
    }
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn reports_the_byte_that_go_reports() {
        assert_answers(&[
            (r#"b64dec "YW\nJj\r\nYR==""#, "abca"),
            (r#"b64dec "YWJjYQ""#, "illegal base64 data at input byte 4"),
            (r#"b64dec "YQ=""#, "illegal base64 data at input byte 3"),
            (r#"b64dec "YQ=\nx""#, "illegal base64 data at input byte 3"),
            (r#"b64dec "YWI=\nYQ==""#, "illegal base64 data at input byte 5"),
            (r#"b32dec "MFRGG===""#, "abc"),
            (r#"b32dec "MFRGG=x=""#, "illegal base32 data at input byte 5"),
            (r#"b32dec "MFR=====""#, "illegal base32 data at input byte 3"),
        ]);
    }
}

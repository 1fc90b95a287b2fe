//! `html`, `js` and `urlquery`.

use std::io::Write;

use percent_encoding::percent_encode_byte;

use crate::gotemplate::unicode::{is_print, runes};
use crate::gotemplate::{Context, Rest, fmt};
use crate::limits::Exceeded;
use crate::value::Value;

pub(super) fn html(context: &mut Context, values: Rest) -> Result<Vec<u8>, Exceeded> {
    escape(context, values, |output, rune, bytes| {
        output.extend_from_slice(match rune {
            '\0' => "\u{fffd}".as_bytes(),
            '"' => b"&#34;",
            '\'' => b"&#39;",
            '&' => b"&amp;",
            '<' => b"&lt;",
            '>' => b"&gt;",
            _ => bytes,
        });
    })
}

pub(super) fn js(context: &mut Context, values: Rest) -> Result<Vec<u8>, Exceeded> {
    escape(context, values, |output, rune, bytes| match rune {
        '\\' | '\'' | '"' => output.extend([b'\\', rune as u8]),
        _ if !matches!(rune, '<' | '>' | '&' | '=') && (rune == '\x7f' || is_print(rune)) => output.extend(bytes),
        _ => _ = write!(output, "\\u{:04X}", u32::from(rune)),
    })
}

pub(super) fn urlquery(context: &mut Context, values: Rest) -> Result<Vec<u8>, Exceeded> {
    escape(context, values, |output, rune, bytes| match rune {
        ' ' => output.push(b'+'),
        'a'..='z' | 'A'..='Z' | '0'..='9' | '-' | '_' | '.' | '~' => output.extend(bytes),
        _ => output.extend(bytes.iter().flat_map(|&byte| percent_encode_byte(byte).bytes())),
    })
}

/// Joins the values as `print` does, but with `<no value>` for nil, and writes each character with `write`.
fn escape(context: &mut Context, values: Rest, write: fn(&mut Vec<u8>, char, &[u8])) -> Result<Vec<u8>, Exceeded> {
    const MAX_EXPANSION: usize = r"\u003C".len();
    let no_value = Value::from("<no value>");
    let text = fmt::sprint(context, values.map(|value| if value.is_nil() { &no_value } else { value }))?;
    context.charge_bytes(text.len() * MAX_EXPANSION)?;
    let mut output = Vec::with_capacity(text.len());
    runes(&text).for_each(|(rune, bytes)| write(&mut output, rune, bytes));
    Ok(output)
}

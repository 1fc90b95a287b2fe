//! String literals, which take Go's escapes inside either kind of quote.

use super::Error;
use crate::value::Str;

/// Reads the literal that `text` starts with, and gives what follows it.
///
/// Any quote after a backslash counts as escaped, so no literal can end in a backslash.
pub fn split_literal(text: &str, quote: char) -> Result<(Str, &str), Error> {
    let end = closing_quote(text, quote).ok_or(Error::UnterminatedString)?;
    let value = unescape(&text[1..end], quote).ok_or_else(|| Error::InvalidEscape(text[..=end].into()))?;
    Ok((value.into(), &text[end + 1..]))
}

/// The offset of the quote that closes the one at the start of `text`, on the same line.
pub fn closing_quote(text: &str, quote: char) -> Option<usize> {
    let is_end = |&(at, found): &(usize, &str)| found == "\n" || (at > 0 && !text[..at].ends_with('\\'));
    text.match_indices([quote, '\n']).find(is_end).filter(|&(_, found)| found != "\n").map(|(at, _)| at)
}

fn unescape(mut rest: &str, quote: char) -> Option<Vec<u8>> {
    let mut value = Vec::with_capacity(rest.len());
    while let Some(at) = rest.find(['\\', quote]) {
        value.extend_from_slice(&rest.as_bytes()[..at]);
        rest = push_escape(&mut value, rest[at..].strip_prefix('\\')?, quote)?;
    }
    value.extend_from_slice(rest.as_bytes());
    Some(value)
}

/// `escape` is what follows a backslash. Gives the text after the escape.
fn push_escape<'a>(value: &mut Vec<u8>, escape: &'a str, quote: char) -> Option<&'a str> {
    let number = |text: &'a str, digits: usize, radix: u32| {
        let (digits, rest) = text.split_at_checked(digits).filter(|_| !text.starts_with('+'))?;
        Some((u32::from_str_radix(digits, radix).ok()?, rest))
    };
    let mut after = escape.chars();
    let (byte, rest) = match after.next()? {
        letter @ ('u' | 'U') => {
            let (code, rest) = number(after.as_str(), if letter == 'u' { 4 } else { 8 }, 16)?;
            value.extend_from_slice(char::from_u32(code)?.encode_utf8(&mut [0; 4]).as_bytes());
            return Some(rest);
        }
        'x' => number(after.as_str(), 2, 16)?,
        '0'..='7' => number(escape, 3, 8)?,
        itself if itself == '\\' || itself == quote => (itself.into(), after.as_str()),
        // These name the consecutive codes from BEL on.
        letter => (0x07 + "abtnvfr".find(letter)? as u32, after.as_str()),
    };
    value.push(byte.try_into().ok()?);
    Some(rest)
}

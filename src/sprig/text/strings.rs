//! Trimming, cutting, quoting, indenting and replacing.

use memchr::{memchr_iter, memmem};

use super::runes::{chars, trim_matching};
use crate::gotemplate::unicode::runes;
use crate::gotemplate::{CallError, Context, Functions, Int, Rest, fmt};
use crate::json::scan;
use crate::sprig::convert::to_text;
use crate::sprig::support::{Result, allocate};
use crate::value::{Str, Value};

pub fn register(functions: &mut Functions) {
    functions
        .add("hello", || "Hello!")
        .add("trim", |text: &[u8]| Str::new(trim_matching(text, char::is_whitespace)))
        .add("trimAll", trim_all)
        .add("trimall", trim_all)
        .add("trimPrefix", |prefix: &[u8], text: &Str| text.strip_prefix(prefix).map_or_else(|| text.clone(), Str::new))
        .add("trimSuffix", |suffix: &[u8], text: &Str| text.strip_suffix(suffix).map_or_else(|| text.clone(), Str::new))
        .add("contains", |part: &[u8], text: &[u8]| memmem::find(text, part).is_some())
        .add("hasPrefix", |prefix: &[u8], text: &[u8]| text.starts_with(prefix))
        .add("hasSuffix", |suffix: &[u8], text: &[u8]| text.ends_with(suffix))
        .add("trunc", truncate)
        .add("substr", substring)
        .add("repeat", repeat)
        .add("nospace", without_spaces)
        .add("initials", initials)
        .add("quote", |context: &mut Context, values: Rest| spaced(context, values, quote))
        .add("squote", |context: &mut Context, values: Rest| spaced(context, values, single_quote))
        .add("cat", |context: &mut Context, values: Rest| spaced(context, values, display))
        .add("indent", |context: &mut Context, width: Int, text: &[u8]| indent(context, b"", width, text))
        .add("nindent", |context: &mut Context, width: Int, text: &[u8]| indent(context, b"\n", width, text))
        .add("replace", replace)
        .add("plural", |one: &Str, many: &Str, Int(count): Int| if count == 1 { one.clone() } else { many.clone() });
}

fn trim_all(context: &mut Context, cutset: &[u8], text: &[u8]) -> Result<Str> {
    const MAX_LINEAR_SEARCH: usize = 16;
    if cutset.len() <= MAX_LINEAR_SEARCH {
        return Ok(Str::new(trim_matching(text, |rune| chars(cutset).any(|cut| cut == rune))));
    }
    context.charge_steps(cutset.len())?;
    let cutset: rustc_hash::FxHashSet<_> = chars(cutset).collect();
    Ok(Str::new(trim_matching(text, |rune| cutset.contains(&rune))))
}

/// Keeps bytes from the start, or from the end if `length` is negative.
fn truncate(Int(length): Int, text: &Str) -> Str {
    match usize::try_from(length.unsigned_abs()) {
        Ok(kept) if kept < text.len() && length < 0 => Str::new(&text[text.len() - kept..]),
        Ok(kept) if kept < text.len() => Str::new(&text[..kept]),
        _ => text.clone(),
    }
}

fn substring(Int(start): Int, Int(end): Int, text: &[u8]) -> Result<Str> {
    let length = text.len() as i64;
    let end = if start >= 0 && (end < 0 || end > length) { length } else { end };
    let bounds = match end {
        ..0 => format!("[:{end}]"),
        _ if end > length => format!("[:{end}] with length {length}"),
        _ if start > end => format!("[{start}:{end}]"),
        _ => return Ok(Str::new(&text[start.max(0) as usize..end as usize])),
    };
    Err(format!("runtime error: slice bounds out of range {bounds}").into())
}

fn repeat_count(Int(count): Int) -> Result<usize> {
    usize::try_from(count).map_err(|_| CallError::other("strings: negative Repeat count"))
}

fn repeat(context: &mut Context, count: Int, text: &[u8]) -> Result<Vec<u8>> {
    let count = repeat_count(count)?;
    let length = text.len().checked_mul(count).filter(|&length| isize::try_from(length).is_ok());
    context.charge_bytes(length.ok_or("strings: Repeat output length overflow")?)?;
    Ok(text.repeat(count))
}

/// Go takes each byte for a Latin-1 character here, and so garbles other text as soon as it drops a space.
fn without_spaces(text: &Str) -> Str {
    let latin1 = text.iter().copied().map(char::from);
    if !latin1.clone().any(char::is_whitespace) {
        return text.clone();
    }
    String::from_iter(latin1.filter(|character| !character.is_whitespace())).into()
}

/// Go takes each byte for a Latin-1 character here too.
fn initials(text: &[u8]) -> String {
    text.split(|&byte| char::from(byte).is_whitespace())
        .filter_map(|word| word.first().copied().map(char::from))
        .collect()
}

/// The values that are not nil, each formatted, with a space between them.
fn spaced(context: &mut Context, values: Rest, format: impl Fn(&mut Context, &Value) -> Result<Str>) -> Result<Str> {
    let mut values = values.filter(|value| !value.is_nil()).peekable();
    let Some(first) = values.next() else { return Ok(Str::EMPTY) };
    let first = format(context, first)?;
    if values.peek().is_none() {
        return Ok(first);
    }
    let mut out = first.to_vec();
    for value in values {
        let formatted = format(context, value)?;
        context.charge_bytes(formatted.len())?;
        out.push(b' ');
        out.extend_from_slice(&formatted);
    }
    Ok(out.into())
}

/// No function is called more often, and nearly always with a short name that needs no escapes.
fn quote(context: &mut Context, value: &Value) -> Result<Str> {
    let text = to_text(context, value)?;
    let needs_escape = |chunk: scan::Chunk| chunk.unprintable() | chunk.equal(b'"') | chunk.equal(b'\\');
    let mut buffer = [b'"'; 128];
    match buffer.get_mut(..text.len() + 2) {
        Some(quoted) if !scan::any(&text, needs_escape) => {
            quoted[1..=text.len()].copy_from_slice(&text);
            Ok(Str::new(quoted))
        }
        _ => Ok(fmt::quote(&text).into()),
    }
}

fn single_quote(context: &mut Context, value: &Value) -> Result<Str> {
    Ok(fmt::sprintf(context, b"'%v'", [value])?.into())
}

fn display(context: &mut Context, value: &Value) -> Result<Str> {
    Ok(fmt::sprint(context, [value])?.into())
}

fn indent(context: &mut Context, prefix: &[u8], width: Int, text: &[u8]) -> Result<Vec<u8>> {
    let width = repeat_count(width)?;
    let lines = memchr_iter(b'\n', text).count() + 1;
    let mut out = allocate(context, width.saturating_mul(lines).saturating_add(prefix.len() + text.len()))?;
    out.extend_from_slice(prefix);
    let mut start = 0;
    for end in memchr_iter(b'\n', text).map(|newline| newline + 1).chain([text.len()]) {
        out.resize(out.len() + width, b' ');
        out.extend_from_slice(&text[start..end]);
        start = end;
    }
    Ok(out)
}

/// An empty `old` is found before each rune and at the end.
fn replace(context: &mut Context, old: &[u8], new: &[u8], text: &Str) -> Result<Str> {
    if old.is_empty() {
        let mut out = allocate(context, new.len().saturating_mul(runes(text).count() + 1).saturating_add(text.len()))?;
        runes(text).flat_map(|(_, bytes)| [new, bytes]).chain([new]).for_each(|part| out.extend_from_slice(part));
        return Ok(out.into());
    }
    let finder = memmem::Finder::new(old);
    let count = finder.find_iter(text).count();
    if count == 0 {
        return Ok(text.clone());
    }
    let mut out = allocate(context, new.len().saturating_mul(count).saturating_add(text.len() - old.len() * count))?;
    let mut start = 0;
    for found in finder.find_iter(text) {
        out.extend_from_slice(&text[start..found]);
        out.extend_from_slice(new);
        start = found + old.len();
    }
    out.extend_from_slice(&text[start..]);
    Ok(out.into())
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn quotes_text_of_any_length() {
        assert_answers(&[
            (r#"quote "" nil 1 "a\"b""#, r#""" "1" "a\"b""#),
            (r#"range list 126 127 }}{{ repeat . "a" | quote | len }} {{ end"#, "128 129 "),
        ]);
    }

    #[test]
    fn works_on_bytes() {
        assert_answers(&[
            (r#"trunc -1 "é" | quote"#, r#""\xa9""#),
            (r#"trunc -9223372036854775808 "abc""#, "abc"),
            (r#"substr -1 9 "abc""#, "error: runtime error: slice bounds out of range [:9] with length 3"),
            (r#"nospace "é à" | quote"#, r#""Ã©Ã""#),
            (r#"trim "\u2003a\xff\u00a0" | quote"#, r#""a\xff""#),
            (r#"trimAll "abcdefghijklmnopqrstué" "éa-b-c""#, "-b-"),
            (r#"replace "" "-" "é\xff" | quote"#, r#""-é-\xff-""#),
            (r#"repeat 9223372036854775807 "ab""#, "error: strings: Repeat output length overflow"),
        ]);
    }
}

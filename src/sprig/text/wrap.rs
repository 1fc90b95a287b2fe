//! Fitting text to a width, which is counted in bytes.

use memchr::{memchr, memrchr};

use crate::gotemplate::{Context, Functions, Int};
use crate::sprig::support::Result;

const ELLIPSIS: &[u8] = b"...";

pub fn register(functions: &mut Functions) {
    functions
        .add("abbrev", |width: Int, text: &[u8]| abbreviate(Int(0), width, text))
        .add("abbrevboth", abbreviate)
        .add("wrap", |context: &mut Context, width: Int, text: &[u8]| wrap(context, width, b"", text, LongWords::Keep))
        .add("wrapWith", |context: &mut Context, width: Int, line_end: &[u8], text: &[u8]| {
            wrap(context, width, line_end, text, LongWords::Break)
        });
}

/// About `width` bytes from `offset` on, with an ellipsis where text is left out.
fn abbreviate(Int(offset): Int, Int(width): Int, text: &[u8]) -> Vec<u8> {
    let ellipses = if offset > 0 { 2 } else { 1 };
    let width = usize::try_from(width).unwrap_or(0);
    if width <= ellipses * ELLIPSIS.len() || text.len() <= width {
        return text.into();
    }
    let kept = width - ELLIPSIS.len();
    let offset = usize::try_from(offset).unwrap_or(0).min(text.len() - kept);
    let rest = &text[offset..];
    if offset <= ELLIPSIS.len() + 1 {
        [&text[..kept], ELLIPSIS].concat()
    } else if rest.len() > kept {
        [ELLIPSIS, &rest[..kept - ELLIPSIS.len()], ELLIPSIS].concat()
    } else {
        [ELLIPSIS, rest].concat()
    }
}

#[derive(Clone, Copy)]
enum LongWords {
    Keep,
    Break,
}

fn wrap(
    context: &mut Context,
    Int(width): Int,
    line_end: &[u8],
    text: &[u8],
    long_words: LongWords,
) -> Result<Vec<u8>> {
    let width = usize::try_from(width).unwrap_or(0).max(1);
    let line_end = if line_end.is_empty() { b"\n" } else { line_end };
    let mut out = Vec::with_capacity(text.len());
    let mut rest = text;
    while rest.len() > width {
        if let [b' ', after @ ..] = rest {
            rest = after;
            continue;
        }
        let space = memrchr(b' ', &rest[..=width]);
        let (line, after) = match (space, long_words) {
            (None, LongWords::Break) => rest.split_at(width),
            _ => {
                let Some(space) = space.or_else(|| memchr(b' ', rest)) else { break };
                (&rest[..space], &rest[space + 1..])
            }
        };
        context.charge_bytes(line.len() + line_end.len())?;
        out.extend_from_slice(line);
        out.extend_from_slice(line_end);
        rest = after;
    }
    out.extend_from_slice(rest);
    Ok(out)
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn fits_text_to_a_width() {
        assert_answers(&[
            (r#"abbrevboth 5 7 "0123456789abcdef""#, "...5..."),
            (r#"abbrevboth 99 8 "0123456789abcdef""#, "...bcdef"),
            (r#"abbrevboth 1 6 "0123456789abcdef""#, "0123456789abcdef"),
            (r#"wrap 3 "  toolong a b c""#, "toolong\na b\nc"),
            (r#"wrapWith 0 "|" "ab c""#, "a|b|c"),
        ]);
    }
}

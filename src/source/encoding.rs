//! From the bytes of a file to text, and from edits of that text back to bytes.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Diagnostic, Edit, Source};

/// Reads UTF-8 or, after a byte order mark, UTF-16. Every line of the result ends in a bare `\n`.
pub fn decode(name: &str, bytes: Vec<u8>) -> Result<String, Diagnostic> {
    let text = decode_verbatim(name, bytes)?;
    Ok(if memchr::memchr(b'\r', text.as_bytes()).is_some() { with_bare_line_ends(&text) } else { text })
}

/// As [`decode`], keeping the line ends.
pub fn decode_verbatim(name: &str, bytes: Vec<u8>) -> Result<String, Diagnostic> {
    let (text, encoding, is_malformed) = UTF_8.decode(&bytes);
    if is_malformed || memchr::memchr(0, text.as_bytes()).is_some() {
        let good = text.find(['\0', char::REPLACEMENT_CHARACTER]).unwrap_or_default();
        let readable = Source::file(name, format!("{}{}", &text[..good], char::REPLACEMENT_CHARACTER));
        return Err(Diagnostic::error(format!("{name} is not {} text", encoding.name()))
            .at(&readable.span(good..usize::MAX))
            .help("give a text file, saved as UTF-8"));
    }
    Ok(match text {
        // A snapshot can be too large to copy lightly.
        Cow::Borrowed(whole) if whole.len() == bytes.len() => String::from_utf8(bytes).unwrap_or_default(),
        text => text.into_owned(),
    })
}

fn with_bare_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The bytes of a file after `edits`, which must all be of that file. Its encoding, its byte order mark and its line
/// ends stay as they are, and new lines end as their neighbours do.
///
/// Fails if the edits overlap, or if the file is no longer the text that they were made for.
pub fn apply_edits(bytes: &[u8], edits: &[&Edit]) -> Result<Vec<u8>, Diagnostic> {
    let Some(first) = edits.first() else { return Ok(bytes.to_vec()) };
    let name = first.span().source().name();
    let old = decode_verbatim(name, bytes.to_vec())?;
    let bare = with_bare_line_ends(&old);
    // Where in `bare` a `\r` was dropped.
    let dropped: Vec<_> = old.match_indices("\r\n").enumerate().map(|(earlier, (at, _))| at - earlier).collect();
    let in_old = |offset: usize| offset + dropped.partition_point(|&at| at < offset);

    let mut placed: Vec<(Range<usize>, &Edit)> = Vec::new();
    for &edit in edits {
        let (source, range) = (edit.span().source(), edit.span().range());
        placed.push(match source.text() {
            text if text == old => (range, edit),
            text if text == bare => (in_old(range.start)..in_old(range.end), edit),
            _ => return Err(Diagnostic::error(format!("{name} has changed since it was read")).help("run again")),
        });
    }
    placed.sort_by_key(|(range, _)| (range.start, range.end));

    let (mut new, mut copied) = (String::new(), 0);
    for (range, edit) in placed {
        let overlap = || Diagnostic::error("two edits change the same text").at(edit.span());
        new += old.get(copied..range.start).ok_or_else(overlap)?;
        new += &edit.text().replace("\r\n", "\n").replace('\n', line_end_near(&old, range.start));
        copied = range.end;
    }
    new += &old[copied..];
    Ok(encode_like(bytes, &new))
}

/// That of the line which holds `offset`, or else that of the line before.
fn line_end_near(text: &str, offset: usize) -> &'static str {
    let at = text[offset..].find('\n').map(|ahead| offset + ahead).or_else(|| text.rfind('\n'));
    match at {
        Some(at) if text[..at].ends_with('\r') => "\r\n",
        None if text.contains('\r') => "\r",
        _ => "\n",
    }
}

/// `encoding_rs` reads UTF-16, but does not write it.
fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark_length) = Encoding::for_bom(original).unwrap_or((UTF_8, 0));
    let mut bytes = original[..mark_length].to_vec();
    if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        bytes.extend(text.as_bytes());
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `text` as editors on several systems save it.
    fn saved(text: &str) -> [Vec<u8>; 6] {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = |unit: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(unit).collect();
        let (little, big) = (utf16(u16::to_le_bytes), utf16(u16::to_be_bytes));
        [text.into(), text.replace('\n', "\r").into(), text.replace('\n', "\r\n").into(), windows.into(), little, big]
    }

    fn edit(text: &str, old: &str, new: &str) -> Edit {
        let start = text.find(old).unwrap();
        Edit::new(&Source::file("f", text).span(start..start + old.len()), new).unwrap()
    }

    #[test]
    fn every_supported_form_gives_the_same_text() {
        for bytes in saved("a: é\nb\n") {
            assert_eq!(decode("f", bytes).unwrap(), "a: é\nb\n");
        }
    }

    #[test]
    fn what_is_not_text_is_refused_at_its_first_bad_character() {
        for (bytes, place) in [(&b"a: 1\nb: caf\xe9\n"[..], "f:2:7"), (b"\x7fELF\0\xff", "f:1:5"), (b"a\0:\0", "f:1:2")]
        {
            let error = decode("f", bytes.to_vec()).unwrap_err();
            assert_eq!((&*error.message, &*error.span().unwrap().to_string()), ("f is not UTF-8 text", place));
        }
    }

    #[test]
    fn an_edit_keeps_the_form_in_which_the_file_was_saved() {
        for (before, after) in saved("a: é\nb: 1\nc").into_iter().zip(saved("a: é\nb: 2\nx: 3\nd\ne")) {
            for text in [decode("f", before.clone()).unwrap(), decode_verbatim("f", before.clone()).unwrap()] {
                let edits = [edit(&text, "c", "d\ne"), edit(&text, "1", "2\nx: 3")];
                assert_eq!(apply_edits(&before, &edits.each_ref()).unwrap(), after);
            }
        }
    }

    #[test]
    fn mixed_line_ends_stay_mixed() {
        assert_eq!(apply_edits(b"a\r\nb\nc\r\n", &[&edit("a\nb\nc\n", "b", "x\ny")]).unwrap(), b"a\r\nx\ny\nc\r\n");
    }

    #[test]
    fn stale_and_overlapping_edits_are_refused() {
        assert!(apply_edits(b"abd", &[&edit("abc", "a", "x")]).is_err());
        assert!(apply_edits(b"abc", &[&edit("abc", "ab", "x"), &edit("abc", "bc", "y")]).is_err());
    }
}

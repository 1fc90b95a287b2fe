//! Cutting a text into documents, and reading one.

use std::borrow::Cow;

use memchr::memmem;

use super::tree::Tree;
use super::{Options, decode, fast};
use crate::limits::Limit;
use crate::source::Span;
use crate::value::Value;
use crate::yaml::{Error, ErrorKind};

/// Cuts at every line that starts with `---`, before any YAML is parsed, as Kubernetes does.
///
/// A separator that ends no document stays at the top of the next. A piece may hold only comments.
pub fn split(text: &Span) -> Result<Vec<Span>, Error> {
    const SEPARATOR: &str = "---";
    let whole = text.text();
    let first_line = whole.starts_with(SEPARATOR).then_some(0);
    let later_lines = memmem::find_iter(whole.as_bytes(), "\n---").map(|line_end| line_end + 1);
    let mut documents = Vec::new();
    let mut start = 0;
    for line_start in first_line.into_iter().chain(later_lines) {
        let line = whole[line_start..].split_inclusive('\n').next().unwrap_or(SEPARATOR);
        let trailer = line[SEPARATOR.len()..].trim();
        if !trailer.is_empty() && !trailer.starts_with('#') {
            let place = line_start..line_start + line.trim_end().len();
            return Err(Error::new(text, place, ErrorKind::Separator(trailer.into())));
        }
        if line_start > start {
            documents.push(text.part(start..line_start));
            start = line_start + line.len();
        }
    }
    if start < whole.len() {
        documents.push(text.part(start..whole.len()));
    }
    Ok(documents)
}

/// Reads a manifest, such as a piece from [`split`]; nil if it is empty.
///
/// Kubernetes ends every line with a bare `\n` first, so a block scalar on an unfinished last line gains one.
pub fn read(document: &Span, options: &Options) -> Result<Value, Error> {
    read_text(&with_last_line_ended(document.text()), document, options)
}

pub fn with_last_line_ended(text: &str) -> Cow<'_, str> {
    if text.is_empty() || text.ends_with('\n') { text.into() } else { [text, "\n"].concat().into() }
}

/// Reads the first document of a text as it stands, as Helm does with values and in `fromYaml`.
pub fn read_verbatim(document: &Span, options: &Options) -> Result<Value, Error> {
    read_text(document.text(), document, options)
}

/// `text` is that of `document`, with at most a line end added.
fn read_text(text: &str, document: &Span, options: &Options) -> Result<Value, Error> {
    fast::read(text, document.range().start, options).map_or_else(|| read_with_libyaml(text, document, options), Ok)
}

fn read_with_libyaml(text: &str, document: &Span, options: &Options) -> Result<Value, Error> {
    let (tree, outcome) = Tree::parse(text, document, options.limits.exceeded(Limit::Depth));
    outcome?;
    decode::decode(&tree, document, options)
}

/// Whether a document is worth searching for a repeated key, which takes many times as long as this does.
pub fn may_repeat_a_key(document: &str) -> bool {
    fast::read(document, 0, &Options { declines_repeated_keys: true, ..Options::default() }).is_none()
}

/// For tests and fuzzing: whether the fast path gives what libyaml does, or `None` if it declines the document.
pub fn readers_agree(document: &Span) -> Option<bool> {
    let options = Options::default();
    let quick = fast::read(document.text(), document.range().start, &options)?;
    Some(read_with_libyaml(document.text(), document, &options).is_ok_and(|value| value == quick))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Source;
    use crate::value::Origin;

    #[test]
    fn only_a_manifest_gains_a_last_line_end() {
        let document = Source::file("f", "a: |\n  x").whole();
        assert_eq!(read(&document, &Options::default()).unwrap()["a"], "x\n".into());
        assert_eq!(read_verbatim(&document, &Options::default()).unwrap()["a"], "x".into());
    }

    #[test]
    fn a_repeated_key_is_suspected_in_every_style() {
        for text in ["a: 1\na: 1", "a:\n- b: 1\n  'b': 2", "a: [{b: 1, \"b\": 2}]", "yes: 1\ntrue: 2", "&x a: 1\na: 2"]
        {
            assert!(may_repeat_a_key(text), "{text}");
        }
        assert!(!may_repeat_a_key("a:\n  a: {a: 1}\nb: [{c: 1}, {c: 1}]"));
    }

    #[test]
    fn pieces_keep_their_place() {
        let pieces = split(&Source::file("f", "---\na: 1\n--- # two\nb: 2\n---\n").whole()).unwrap();
        let found: Vec<_> = pieces.iter().map(|piece| (piece.line(), piece.text())).collect();
        assert_eq!(found, [(1, "---\na: 1\n"), (4, "b: 2\n")]);
    }

    #[test]
    fn strings_and_keys_get_the_origins_that_they_overlap() {
        // The anchor sends the second text to libyaml.
        for last_line in ["e: f\n", "e: &x f\n"] {
            let text = format!("skipped\na: xSy\nb: |\n  S\nkS: ['S', c]\n{last_line}");
            let origins: Vec<_> = text.match_indices('S').map(|(at, _)| (at..at + 1, Origin::SECRET)).collect();
            let document = Source::file("f", text).span(8..usize::MAX);
            let value = read(&document, &Options { origins: &origins, ..Options::default() }).unwrap();
            let secret_keys: Vec<_> = value.entries().iter().map(|(key, _)| key.origin().is_secret()).collect();
            assert_eq!(secret_keys, [false, false, false, true]);
            let strings = [&value["a"], &value["b"], &value["kS"].items()[0], &value["kS"].items()[1], &value["e"]];
            assert_eq!(strings.map(|string| string.origin().is_secret()), [true, true, true, false, false]);
        }
    }
}

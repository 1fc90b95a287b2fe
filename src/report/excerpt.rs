//! The few lines of a file that a diagnostic shows, made safe to show.

use std::ops::Range;

use miette::{MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::mask::merged;
use super::{MASKED, Mask, escape};
use crate::source::{Position, Span};

/// How many characters of a line are shown on each side of the place.
const REACH: usize = 100;

/// How many lines are searched for the field and the document that a line belongs to.
const SEARCHED_LINES: usize = 500;

/// How the names of credentials end, in lower case and without separators.
const CREDENTIAL_KEYS: [&str; 8] =
    ["password", "passwd", "passphrase", "token", "apikey", "secretkey", "privatekey", "clientsecret"];

/// The line of a span and the one before it, with secrets masked and control characters replaced.
#[derive(Debug)]
pub(super) struct Excerpt {
    name: String,
    text: String,
    start: Position,
    first_line: usize,
    /// The span, in `text`.
    pub highlight: Range<usize>,
}

impl Excerpt {
    pub fn of(span: &Span, mask: &Mask) -> Self {
        let (span, line) = (span.first_line(), span.enclosing_line());
        let before = span.source().line(span.line() - 1).filter(|before| !before.text().trim().is_empty());
        let mut text = before.as_ref().map_or_else(String::new, |before| shown(before, 0..0, mask).0 + "\n");
        let offset = span.range().start - line.range().start;
        let (own, highlight) = shown(&line, offset..offset + span.text().len(), mask);
        let highlight = text.len() + highlight.start..text.len() + highlight.end;
        // The space gives a place at the very end something to point at.
        text.extend([own.as_str(), if highlight.start >= text.len() + own.len() { " " } else { "" }]);
        let name = escape::terminal(span.source().name()).into_owned();
        Self { name, text, start: span.start(), first_line: before.unwrap_or(line).line(), highlight }
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let contents = self.text.read_span(span, before, after)?;
        // miette counts columns in bytes of the excerpt; ours count characters of the file.
        let column = if before == 0 { self.start.column - 1 } else { contents.column() };
        let line = contents.line() + self.first_line - 1;
        let (data, span, count) = (contents.data(), *contents.span(), contents.line_count());
        Ok(Box::new(MietteSpanContents::new_named(self.name.clone(), data, span, line, column, count)))
    }
}

/// A line as it is shown, and where `highlight` then lies.
fn shown(line: &Span, highlight: Range<usize>, mask: &Mask) -> (String, Range<usize>) {
    let text = line.text();
    let mut hidden = mask.find(text);
    hidden.extend(secret_value(line).or_else(|| credential(text)).filter(|_| !mask.is_off()));
    let hidden = merged(hidden);
    let first = text[..highlight.start].char_indices().rev().nth(REACH).map_or(0, |(at, _)| at);
    let (mut shown, mut moved) = (String::from(if first > 0 { "…" } else { "" }), 0..0);
    let mut characters = text[first..].char_indices().map(|(at, character)| (first + at, character));
    for (at, character) in characters.by_ref().take(REACH + text[first..highlight.start].chars().count()) {
        match hidden.iter().find(|range| range.contains(&at)) {
            Some(range) if at == range.start.max(first) => shown.push_str(MASKED),
            Some(_) => {}
            None if character != '\t' && escape::is_unprintable(character) => shown.push('\u{FFFD}'),
            None => shown.push(character),
        }
        moved.start = if at < highlight.start { shown.len() } else { moved.start };
        moved.end = if at < highlight.end { shown.len() } else { moved.end };
    }
    shown.extend(characters.next().map(|_| '…'));
    (shown, moved)
}

/// The value on a line of a Secret's data. This works on text that is not YAML, of which no secret can be known.
fn secret_value(line: &Span) -> Option<Range<usize>> {
    let (source, number, text) = (line.source(), line.line(), line.text());
    let is_same_document = |line: &Span| !line.text().starts_with("---");
    let above = || {
        (1..=number).rev().take(SEARCHED_LINES).filter_map(|number| source.line(number)).take_while(is_same_document)
    };
    let below = (number..).take(SEARCHED_LINES).map_while(|number| source.line(number)).take_while(is_same_document);
    let bare = |line: &Span| line.text().replace(['"', '\'', ' '], "");
    if text.contains("{{")
        || !above()
            .chain(below)
            .any(|line| bare(&line).split([',', '{', '}']).any(|part| part.trim_start_matches('-') == "kind:Secret"))
    {
        return None;
    }
    let after_key = |key: &str| text.find(key).map(|at| at + key.len());
    let inline = ["stringData", "data", "last-applied-configuration"].into_iter().filter_map(after_key);
    if let Some(end) = inline
        .filter(|&end| !text[..end].ends_with("metadata") && text[end..].trim_start_matches('"').starts_with(':'))
        .min()
    {
        return value_after_colon(text, end);
    }
    let indentation = |line: &Span| line.text().len() - line.text().trim_start().len();
    let mut depth = indentation(line);
    let parents = above().filter(|line| !line.text().trim().is_empty()).filter(|line| {
        let is_parent = indentation(line) < depth;
        depth = depth.min(indentation(line));
        is_parent
    });
    let is_data = |line: Span| {
        ["data:", "stringData:"].iter().any(|key| bare(&line).starts_with(key))
            || line.text().contains("last-applied-configuration")
    };
    match parents.map(is_data).position(|is_data| is_data)? {
        0 if text.contains(": ") && !text.trim_start().starts_with('{') => value_after_colon(text, 0),
        _ => Some(indentation(line)..text.len()),
    }
}

/// The literal value of a key that is named like a credential. In a values file that does not parse, nothing else
/// tells what the chart would have written into a Secret.
fn credential(text: &str) -> Option<Range<usize>> {
    let key = text.split_once(':')?.0.trim_end_matches(['"', '\'']).to_ascii_lowercase().replace(['-', '_'], "");
    let is_credential = CREDENTIAL_KEYS.iter().any(|ending| key.ends_with(ending)) && !text.contains("{{");
    let value = value_after_colon(text, 0).filter(|_| is_credential)?;
    let is_literal = !matches!(text[value.clone()].trim_end(), "true" | "false" | "\"\"" | "''" | "null");
    (is_literal && !text[value.clone()].starts_with(['{', '[', '#'])).then_some(value)
}

fn value_after_colon(text: &str, from: usize) -> Option<Range<usize>> {
    let value = text[from..].split_once(':')?.1.trim_start();
    (!matches!(value.trim_end(), "" | "|" | "|-" | ">" | "{")).then(|| text.len() - value.len()..text.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Source;

    fn excerpt(text: &str, line: usize, mask: &Mask) -> String {
        Excerpt::of(&Source::file("f", text).line(line).unwrap(), mask).text
    }

    #[test]
    fn the_data_of_a_broken_secret_is_masked() {
        let secret = "stringData:\n  user: svc\n  key: |\n    hunter2\nkind: Secret\nmetadata: {name: \"a}\n";
        assert_eq!(excerpt(secret, 2, &Mask::default()), "stringData:\n  user: <masked>");
        assert_eq!(excerpt(secret, 4, &Mask::default()), "  key: |\n    <masked>");
        assert_eq!(excerpt(secret, 6, &Mask::default()), "kind: Secret\nmetadata: {name: \"a}");
        assert_eq!(excerpt(secret, 2, &Mask::off()), "stringData:\n  user: svc");
        assert_eq!(excerpt(&secret.replace("Secret", "ConfigMap"), 2, &Mask::default()), "stringData:\n  user: svc");
    }

    #[test]
    fn a_value_that_is_named_like_a_credential_is_masked() {
        let values = "adminPassword: hunter2\nexistingSecret: login\npassword: {{ .x }}\nmountToken: false\n";
        assert_eq!(excerpt(values, 2, &Mask::default()), "adminPassword: <masked>\nexistingSecret: login");
        assert_eq!(excerpt(values, 4, &Mask::default()), "password: {{ .x }}\nmountToken: false");
    }

    #[test]
    fn a_long_line_is_cut_around_the_place() {
        let source = Source::file("f", format!("{}here{}", "é".repeat(500), "b".repeat(500)));
        let excerpt = Excerpt::of(&source.span(1000..1004), &Mask::default());
        assert_eq!(&excerpt.text[excerpt.highlight.clone()], "here");
        assert!(excerpt.text.chars().count() < 3 * REACH);
    }
}

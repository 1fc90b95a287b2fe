//! Comments that allow a finding: `# fanout:allow RULE reason`, and the same in `{{/* */}}`.

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use memchr::memmem;
use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::finding::Finding;
use super::rules::rule_named;
use crate::source::{Diagnostic, Source, Span};

const MARK: &str = "fanout:allow";

/// An action at the start of a text. The file need not be a template as a whole, so it cannot be parsed as one.
static ACTION: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"(?s)\A\{\{(?:/\*.*?\*/|"(?:\\.|[^"\\])*"|`[^`]*`|[^"`])*?\}\}"#).ok());

/// The rule ids that the comments in `text` name. One comment may name several, with commas between them.
fn named_in(text: &Span) -> impl Iterator<Item = Span> {
    let whole = text.text();
    let is_comment = move |start: &usize| {
        let before = whole[..*start].trim_end();
        before.ends_with('#') || before.ends_with("/*")
    };
    memmem::find_iter(whole.as_bytes(), MARK).filter(is_comment).flat_map(move |start| {
        let mut ids = Vec::new();
        let mut rest = &whole[start + MARK.len()..];
        loop {
            rest = rest.trim_start_matches([' ', '\t']);
            let after = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_');
            ids.extend(
                (after.len() < rest.len()).then(|| text.part(whole.len() - rest.len()..whole.len() - after.len())),
            );
            match after.strip_prefix(',') {
                Some(more) if is_list_item(more) => rest = more,
                _ => return ids,
            }
        }
    })
}

/// After a comma and a space comes another id, or the reason.
fn is_list_item(text: &str) -> bool {
    let word = text.split([' ', ',', '*', '\n']).find(|word| !word.is_empty()).unwrap_or_default();
    !text.starts_with([' ', '\t']) || rule_named(word).is_ok()
}

/// The lines that comments cover, in the files that have been asked about.
#[derive(Default)]
pub(super) struct AllowComments(FxHashMap<Span, FxHashSet<(String, usize)>>);

impl AllowComments {
    /// Whether a comment that names the finding's rule covers its line.
    pub fn allow(&mut self, finding: &Finding) -> bool {
        let Some(span) = finding.diagnostic.span() else { return false };
        let covered = self.0.entry(span.source().whole()).or_insert_with_key(|file| {
            named_in(file).flat_map(|id| covered_lines(&id).map(move |line| (id.text().to_owned(), line))).collect()
        });
        covered.contains(&(finding.rule.to_owned(), span.line()))
    }
}

/// A comment covers its own line and the next, and all the lines of an action that starts there.
fn covered_lines(id: &Span) -> RangeInclusive<usize> {
    let (source, next_line) = (id.source(), id.line() + 1);
    let limit = source.line(next_line).map_or(source.text().len(), |line| line.range().end);
    let mut end = id.range().end;
    while let Some(start) = source.text().get(end..limit).and_then(|rest| rest.find("{{")) {
        let action = ACTION.as_ref().and_then(|action| action.find(&source.text()[end + start..]));
        end += start + action.map_or("{{".len(), |action| action.end());
    }
    id.line()..=next_line.max(source.line_of(end - 1))
}

/// An error for each id in a comment that names no rule.
pub(super) fn unknown_rules(sources: &[Arc<Source>]) -> Vec<Diagnostic> {
    // A chart's README may well explain these comments.
    let code = sources.iter().filter(|source| !source.name().ends_with(".md"));
    let ids = code.flat_map(|source| named_in(&source.whole()).collect::<Vec<_>>());
    ids.filter_map(|id| Some(rule_named(id.text()).err()?.at(&id))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_ids_of_a_comment() {
        let cases: [(&str, &[&str]); 7] = [
            ("a: b # fanout:allow no-value on purpose", &["no-value"]),
            ("{{- /* fanout:allow no-value*/ -}}", &["no-value"]),
            ("# fanout:allow no-value,nested-scan small", &["no-value", "nested-scan"]),
            ("# fanout:allow no-value, nested-scan", &["no-value", "nested-scan"]),
            ("# fanout:allow no-value, as agreed", &["no-value"]),
            ("# fanout:allow\nkind: A", &[]),
            ("text: fanout:allow no-value", &[]),
        ];
        for (text, expected) in cases {
            let whole = Source::file("a", text).whole();
            assert_eq!(named_in(&whole).map(|id| id.text().to_owned()).collect::<Vec<_>>(), expected, "{text}");
        }
    }
}

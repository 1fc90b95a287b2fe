//! What a word processor or a web page does to YAML without making it invalid.

use std::sync::Arc;

use memchr::memmem;

use crate::source::{Diagnostic, Source};

/// Whether a value ends where `rest` of its line starts.
fn ends_value(rest: &str) -> bool {
    rest.trim_start().chars().next().is_none_or(|next| ",]}".contains(next))
}

/// The first value in curly quotes, and the first line indented with a no-break space.
pub fn warnings(source: &Arc<Source>) -> impl Iterator<Item = Diagnostic> {
    let text = source.text();
    let find = |needle: &str, is_meant: &dyn Fn(&str, &str) -> bool| {
        memmem::find_iter(text.as_bytes(), needle).map(|start| source.span(start..start + needle.len())).find(|span| {
            let line = span.enclosing_line();
            let (before, after) = line.text().split_at(span.range().start - line.range().start);
            is_meant(before, after)
        })
    };
    let is_quoted_value = |before: &str, after: &str| {
        [": ", "- ", "[", ", "].iter().any(|opening| before.ends_with(opening))
            && !before.contains(['#', '"', '\''])
            && after.split(['”', '’']).skip(1).any(ends_value)
    };
    let (quote, space) = match text.is_ascii() {
        true => (None, None),
        false => (
            find("“", &is_quoted_value).or_else(|| find("‘", &is_quoted_value)),
            find("\u{a0}", &|before, _| before.trim_start_matches(' ').is_empty() || before.ends_with(':')),
        ),
    };
    let quote = quote.map(|span| {
        Diagnostic::warning("curly quotes do not quote in YAML: they become part of the value")
            .at(&span)
            .help("use straight quotes")
    });
    let space = space.map(|span| {
        Diagnostic::warning("a no-break space is not white space in YAML: it becomes part of the key")
            .at(&span)
            .help("use plain spaces")
    });
    quote.into_iter().chain(space)
}

//! Paths as people write them: `spec.ports[0].name`, `labels["a.b/c"]`, `labels.a\.b/c`.
//!
//! Suites, `--ignore` and CRD rules differ in what they allow in brackets, so each reads those itself.

use super::{FieldPath, Step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Segment<'a> {
    /// A bare key, in which `\.` has become a dot. It is empty after a dot that ends the path.
    Key(String),
    /// What stands between `[` and `]`.
    Bracketed(&'a str),
    /// `..`
    Descent,
}

impl<'a> Segment<'a> {
    /// `None` where a bracket is not closed.
    pub fn split(text: &'a str) -> Option<Vec<Self>> {
        let mut segments = Vec::new();
        let mut rest = text;
        while !rest.is_empty() {
            if let Some(deeper) = rest.strip_prefix("..") {
                segments.push(Self::Descent);
                rest = deeper;
            }
            rest = rest.strip_prefix('.').unwrap_or(rest);
            let (segment, after) = if rest.starts_with('[') { Self::bracketed(rest)? } else { Self::key(rest) };
            segments.push(segment);
            rest = after;
        }
        Some(segments)
    }

    fn key(text: &'a str) -> (Self, &'a str) {
        let end = text.match_indices(['.', '[']).map(|(at, _)| at).find(|&at| !text[..at].ends_with('\\'));
        let (key, rest) = text.split_at(end.unwrap_or(text.len()));
        (Self::Key(key.replace(r"\.", ".")), rest)
    }

    /// Brackets may nest, and one inside quotes does not count.
    fn bracketed(text: &'a str) -> Option<(Self, &'a str)> {
        let mut depth = 0_usize;
        let mut quote = None;
        let mut is_escaped = false;
        let (end, _) = text.char_indices().find(|&(_, character)| {
            match (quote, character) {
                _ if is_escaped => is_escaped = false,
                (Some(_), '\\') => is_escaped = true,
                (Some(open), _) if open == character => quote = None,
                (None, '"' | '\'') => quote = Some(character),
                (None, '[') => depth += 1,
                (None, ']') => depth -= 1,
                _ => {}
            }
            depth == 0
        })?;
        Some((Self::Bracketed(&text[1..end]), &text[end + 1..]))
    }

    /// The one key or index that it names: bare, in quotes or a number.
    pub fn step(&self) -> Option<Step> {
        match self {
            Self::Key(key) if !key.is_empty() => Some(key.as_str().into()),
            Self::Bracketed(inside) if inside.starts_with('"') => {
                Some(serde_json::from_str::<String>(inside).ok()?.as_str().into())
            }
            Self::Bracketed(inside) => match inside.strip_prefix('\'') {
                Some(quoted) => Some(quoted.strip_suffix('\'')?.replace(r"\'", "'").as_str().into()),
                None => inside.parse().ok().map(Step::Index),
            },
            Self::Key(_) | Self::Descent => None,
        }
    }
}

impl FieldPath {
    /// `None` unless it has only keys and indexes.
    pub fn parse(text: &str) -> Option<Self> {
        Segment::split(text)?.iter().map(Segment::step).collect::<Option<_>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::path;

    #[test]
    fn reads_keys_and_indexes_in_every_spelling() {
        assert_eq!(FieldPath::parse(r"a.b[1][0].c\.d/e"), Some(path!["a", "b", 1, 0, "c.d/e"]));
        assert_eq!(FieldPath::parse(r#".a['b.c']["d]\""].e"#), Some(path!["a", "b.c", "d]\"", "e"]));
        assert_eq!(FieldPath::parse(""), Some(path![]));
    }

    #[test]
    fn refuses_anything_else() {
        for text in ["a..b", "a.", "a[x]", "a[1", "a[*]", "a[-1]", "a['b]", "a...."] {
            assert_eq!(FieldPath::parse(text), None, "{text}");
        }
    }
}

//! Paths of fields to leave out, written like `sync.ignoreFields`.

use super::{Hop, Route};
use crate::value::{Segment, Step, Str};

/// `spec.containers[*].env`: a field and all below it. Whatever a [`Route`] prints is one too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IgnoredPath(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    /// A key, or one of the pieces of a key that has dots.
    Word(Str),
    Index(usize),
    Named(Str),
    AnyItem,
}

const JSON_MARK: &str = "(json)";

impl IgnoredPath {
    /// The error says what is wrong and how to write a path.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mistake = |what: &str| format!("{what}; write a path like `spec.template.spec.containers[*].image`");
        let bad_brackets =
            || mistake("brackets hold `*`, an index, `name=NAME` or a key in double quotes, and must be closed");
        let mut parts = Vec::new();
        for segment in Segment::split(text).ok_or_else(bad_brackets)? {
            match &segment {
                Segment::Key(mark) if mark == JSON_MARK => {}
                Segment::Key(word) if !word.is_empty() => {
                    parts.push(Part::Word(word.trim_end_matches(JSON_MARK).into()))
                }
                Segment::Bracketed(inside) => parts.push(bracketed(inside).ok_or_else(bad_brackets)?),
                _ => return Err(mistake("a key is missing between two dots, or after the last")),
            }
        }
        // Every item of a list is the list, its order included.
        while parts.pop_if(|part| *part == Part::AnyItem).is_some() {}
        if parts.is_empty() { Err(mistake("the path names no field")) } else { Ok(Self(parts)) }
    }

    pub fn covers(&self, route: &Route) -> bool {
        let mut parts = self.0.as_slice();
        for hop in &route.0 {
            parts = match (hop, parts) {
                (_, []) => break,
                (Hop::Json, _) => parts,
                (Hop::Key(key), _) => match after_key(parts, key) {
                    Some(rest) => rest,
                    None => return false,
                },
                (Hop::Item { .. }, [Part::AnyItem, rest @ ..]) => rest,
                (Hop::Item { index, .. }, [Part::Index(wanted), rest @ ..]) if index == wanted => rest,
                (Hop::Item { name: Some(name), .. }, [Part::Named(wanted), rest @ ..]) if name == wanted => rest,
                (Hop::Item { .. }, _) => return false,
            };
        }
        parts.is_empty()
    }
}

/// The operator has no escape for a dot in a key, so several words may spell one key.
fn after_key<'a>(parts: &'a [Part], key: &[u8]) -> Option<&'a [Part]> {
    let [Part::Word(word), rest @ ..] = parts else { return None };
    match key.strip_prefix(word.as_bytes())? {
        [] => Some(rest),
        [b'.', tail @ ..] => after_key(rest, tail),
        _ => None,
    }
}

fn bracketed(inside: &str) -> Option<Part> {
    match (inside.strip_prefix("name="), Segment::Bracketed(inside).step()) {
        (Some(name), _) if name.starts_with('"') => {
            Some(Part::Named(serde_json::from_str::<String>(name).ok()?.into()))
        }
        (Some(name), _) => Some(Part::Named(name.into())),
        (_, Some(Step::Key(key))) => Some(Part::Word(key)),
        (_, Some(Step::Index(index))) => Some(Part::Index(index)),
        _ => (inside == "*").then_some(Part::AnyItem),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::path;

    #[test]
    fn covers_a_field_and_all_below_it() {
        let image = path!["spec", "containers", 1, "image"];
        let version = path!["metadata", "labels", "app.kubernetes.io/version"];
        for (written, path, is_covered) in [
            ("spec", &image, true),
            ("spec.containers[*].image", &image, true),
            (".spec.containers[1]", &image, true),
            ("spec.containers[0]", &image, false),
            ("spec.container", &image, false),
            ("spec.containers[*].image.tag", &image, false),
            ("spec.containers[*]", &path!["spec", "containers"], true),
            ("metadata.labels.app.kubernetes.io/version", &version, true),
            (r"metadata.labels.app\.kubernetes\.io/version", &version, true),
            (r#"metadata.labels["app.kubernetes.io/version"]"#, &version, true),
            ("metadata.labels.app", &version, false),
        ] {
            assert_eq!(IgnoredPath::parse(written).unwrap().covers(&path.into()), is_covered, "{written}");
        }
    }

    #[test]
    fn takes_what_a_route_prints() {
        let named = |name: &str| Hop::Item { index: 0, name: Some(name.into()) };
        let route =
            |name| Route(vec![Hop::Key("a]b".into()), named(name), Hop::Key("v".into()), Hop::Json, named("x")]);
        for name in ["web", "odd ] name"] {
            let ignored = IgnoredPath::parse(&route(name).to_string()).unwrap();
            assert!(ignored.covers(&route(name)) && !ignored.covers(&route("other")));
        }
    }

    #[test]
    fn refuses_what_is_no_path() {
        for written in ["", ".", "a..b", "a.", "a[", "a[x]", "a[-1]", "[*]"] {
            assert!(IgnoredPath::parse(written).is_err(), "{written}");
        }
    }
}

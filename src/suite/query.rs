//! The paths of assertions: RFC 9535 JSONPath, and the short form `spec.ports[0].name`.

use jsonpath_rust::parser::model::{self, JpQuery, Selector};
use jsonpath_rust::parser::parse_json_path;
use jsonpath_rust::query::js_path_process;

use super::node::{Node, Read};
use crate::text::{nearest, some_of};
use crate::value::{FieldPath, Segment, Step, Value};

#[derive(Clone, Debug)]
pub(super) struct FieldQuery {
    /// As it is written.
    pub text: String,
    query: JpQuery,
    /// The keys and indexes with which it starts: for most paths, all of it.
    plain_start: FieldPath,
}

impl FieldQuery {
    pub fn read(node: &Node) -> Read<Self> {
        let text = node.text()?;
        Self::parse(&text).ok_or_else(|| {
            node.error(format!("`{text}` is no path")).help(
                r#"write it like `spec.ports[0].name`, `metadata.labels["a.b/c"]` or `spec.ports[?@.name == "http"]`"#,
            )
        })
    }

    fn parse(text: &str) -> Option<Self> {
        let query = parse_json_path(&long_form(text)?).ok().filter(|_| !text.is_empty())?;
        Some(Self { text: text.to_owned(), plain_start: plain_start(&query), query })
    }

    /// Each field that it leads to.
    pub fn find<'a>(&self, value: &'a Value) -> Vec<(FieldPath, &'a Value)> {
        let found = if self.plain_start.len() == self.query.segments.len() {
            vec![self.plain_start.clone()]
        } else {
            // The crate gives where each result lies, which leads back to our own values and their origins.
            let json = value.to_serde();
            let results = js_path_process(&self.query, &json).unwrap_or_default();
            results.iter().filter_map(|result| Some(plain_start(&parse_json_path(&result.path).ok()?))).collect()
        };
        found.into_iter().filter_map(|path| value.at(&path).map(|field| (path, field))).collect()
    }

    /// Says at which step it stops, in a value in which it finds nothing.
    pub fn explain_miss(&self, value: &Value) -> String {
        let steps = &self.plain_start;
        let reached = (1..=steps.len()).take_while(|&length| value.at(&steps[..length]).is_some()).count();
        let (parent, missing) = steps.split_at(reached);
        let (Some(step), Some(last)) = (missing.first(), value.at(parent)) else {
            return format!("has nothing at {}", self.text);
        };
        let keys = || last.entries().iter().map(|(key, _)| key.to_str());
        let place = if parent.is_empty() { "it".into() } else { FieldPath(parent.to_vec()).undotted() };
        let hint = match (step, last) {
            (Step::Key(key), Value::Map(map)) if !map.is_empty() => {
                let dotted = keys().find(|known| known.starts_with(&format!("{key}.")));
                match (dotted, nearest(&key.to_str(), keys())) {
                    (Some(dotted), _) => format!("a key with a dot is written `[{dotted:?}]`"),
                    (None, Some(near)) => format!("did you mean `{near}`?"),
                    (None, None) => format!("{place} has {}", some_of(keys(), 8)),
                }
            }
            (Step::Key(_), Value::Map(_)) => format!("{place} is empty"),
            (Step::Index(_), Value::List(items)) => format!("{place} has a length of {}", items.len()),
            _ => format!("{place} is {}", last.described()),
        };
        format!("has no {}: {hint}", self.text)
    }
}

fn plain_start(query: &JpQuery) -> FieldPath {
    let step = |segment: &model::Segment| match segment {
        model::Segment::Selector(Selector::Name(key)) => Some(Step::from(key.as_str())),
        model::Segment::Selector(Selector::Index(index)) => usize::try_from(*index).ok().map(Step::Index),
        _ => None,
    };
    FieldPath(query.segments.iter().map_while(step).collect())
}

/// Adds the `$` and quotes each key, as Kubernetes' keys have characters that the standard's shorthand lacks.
fn long_form(text: &str) -> Option<String> {
    let mut segments = Segment::split(text.strip_prefix('$').unwrap_or(text))?;
    segments.pop_if(|last| *last == Segment::Key(String::new()));
    let written = segments.iter().map(|segment| match segment {
        Segment::Descent => Some("..".into()),
        Segment::Key(key) if key.is_empty() => None,
        Segment::Key(key) if key == "*" => Some("[*]".into()),
        Segment::Key(key) => Some(format!("[{}]", quoted(key))),
        Segment::Bracketed(key) if key.starts_with(char::is_alphabetic) => Some(format!("[{}]", quoted(key))),
        Segment::Bracketed(selector) => Some(format!("[{selector}]")),
    });
    Some(format!("${}", written.collect::<Option<String>>()?))
}

fn quoted(key: &str) -> String {
    serde_json::Value::from(key).to_string()
}

#[cfg(test)]
mod tests {
    use proptest::proptest;
    use serde_json::json;

    use super::*;

    fn sample() -> Value {
        json!({"a-b": {"x.y/z": 1, "it's \"q\"": 2}, "list": [{"name": "p]", "n": 3}, {"name": "q", "n": 4}]}).into()
    }

    #[test]
    fn finds_fields_in_every_spelling() {
        let cases: [(&str, &[i64]); 13] = [
            (r#"a-b["x.y/z"]"#, &[1]),
            (r"a-b.x\.y/z", &[1]),
            ("a-b[x.y/z]", &[1]),
            ("$['a-b'].['x.y/z']", &[1]),
            ("a-b.*", &[2, 1]),
            (r#"a-b.it's "q""#, &[2]),
            (".list[0].n", &[3]),
            ("list[-1].n", &[4]),
            ("list[*].n", &[3, 4]),
            ("..n", &[3, 4]),
            (r#"list[?(@.name == "p]")].n"#, &[3]),
            ("list[?@.n > 3].n", &[4]),
            ("list[2].n", &[]),
        ];
        for (text, expected) in cases {
            let value = sample();
            let found = FieldQuery::parse(text).unwrap().find(&value);
            assert_eq!(found.iter().filter_map(|(_, field)| field.as_i64()).collect::<Vec<_>>(), expected, "{text}");
        }
    }

    #[test]
    fn refuses_what_is_no_path() {
        for text in ["", "a[", "a[]", "a[?]", "a..", "a['b]"] {
            assert!(FieldQuery::parse(text).is_none(), "{text}");
        }
    }

    proptest! {
        #[test]
        fn what_a_path_finds_lies_where_it_says(text in r#"(list|a-b|n|é|0|-1|[$.*?@:,'"\\\[\] ]){0,8}"#) {
            let value = sample();
            for (path, field) in FieldQuery::parse(&text).map(|path| path.find(&value)).unwrap_or_default() {
                assert_eq!(value.at(&path), Some(field));
            }
        }
    }
}

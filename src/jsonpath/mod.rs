//! kubectl's JSONPath, quirks included. It is not RFC 9535.

mod ast;
mod compare;
mod error;
mod eval;
mod parse;
mod quoted;
#[cfg(test)]
mod tests;

use ast::{Part, Selector};
pub use error::Error;
use eval::Evaluator;
pub use eval::MissingKeys;

use crate::json;
use crate::value::{FieldPath, Step, Value, format_float};

/// A parsed template: text with queries in braces, such as `{.metadata.name}-root`.
#[derive(Clone, Debug)]
pub struct JsonPath {
    parts: Vec<Part>,
}

impl JsonPath {
    pub fn parse(template: &str) -> Result<Self, Error> {
        parse::template(template).map(|parts| Self { parts })
    }

    /// The matches of every part, in order. Text outside braces is a match too.
    ///
    /// `*` and `..` visit a map in key order, where kubectl's order is random.
    pub fn find(&self, root: &Value, missing_keys: MissingKeys) -> Result<Vec<Value>, Error> {
        Ok(Evaluator::run(&self.parts, root, missing_keys)?.into_iter().flatten().collect())
    }

    /// What kubectl prints: the matches of one query with spaces between them, lists and maps as JSON.
    pub fn render(&self, root: &Value, missing_keys: MissingKeys) -> Result<String, Error> {
        let mut out = Vec::new();
        for matches in Evaluator::run(&self.parts, root, missing_keys)? {
            for (index, found) in matches.iter().enumerate() {
                if index > 0 {
                    out.push(b' ');
                }
                match found {
                    Value::Str(string) => out.extend_from_slice(string),
                    Value::Float(number) => out.extend(format_float(*number).bytes()),
                    other => json::write(&mut out, other, json::Style::Compact)?,
                }
            }
        }
        Ok(String::from_utf8_lossy(&out).into_owned())
    }

    /// The keys with which its first query starts. Index 0 stands for any choice among the items of a list.
    pub fn leading_path(&self) -> FieldPath {
        self.leading_paths().next().unwrap_or_default()
    }

    /// The same for each of its parts. That of plain text is empty.
    pub fn leading_paths(&self) -> impl Iterator<Item = FieldPath> {
        let step = |selector: &Selector| match selector {
            Selector::Field(key) => Some(Step::from(key)),
            Selector::Items | Selector::Index(_) | Selector::Slice(_) | Selector::Filter(_) => Some(Step::Index(0)),
            _ => None,
        };
        self.parts.iter().map(move |part| FieldPath(part.selectors.iter().map_while(step).collect()))
    }

    /// Whether it holds `[*]`, `..` or a filter, and so stands for a list however many matches it has.
    pub fn is_list_query(&self) -> bool {
        self.parts.iter().flat_map(|part| &part.selectors).any(Selector::is_open_ended)
    }
}

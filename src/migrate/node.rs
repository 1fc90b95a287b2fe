//! Block YAML in an order of our choosing, some of whose values are template actions.

use crate::cluster::{Object, secrets};
use crate::gotemplate;
use crate::value::{Str, Value};
use crate::yaml;

/// The keys that a person writes first, in this order. The others follow by alphabet.
const LEADING_KEYS: [&str; 6] = ["apiVersion", "kind", "metadata", "name", "namespace", "type"];

#[derive(Clone, Debug)]
pub enum Node {
    Scalar(Value),
    /// A pipeline that gives a string.
    String(String),
    /// A pipeline that gives YAML text.
    Yaml(String),
    List(Vec<Self>),
    /// A list of strings on one line.
    Words(Vec<String>),
    Map(Vec<(String, Self)>),
    /// A mapping under a comment of one line.
    Commented(String, Box<Self>),
}

impl Node {
    pub fn map<'a>(entries: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::Map(entries.into_iter().map(|(key, node)| (key.to_owned(), node)).collect())
    }

    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    pub fn words<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        Self::Words(words.into_iter().map(str::to_owned).collect())
    }

    /// A mapping with one more entry, unless that is an empty list or mapping.
    #[must_use]
    pub fn with(mut self, key: &str, node: impl Into<Self>) -> Self {
        let node = node.into();
        if let (Self::Map(entries), false) = (&mut self, node.is_empty()) {
            entries.push((key.to_owned(), node));
        }
        self
    }

    /// A Kubernetes object, with its identity only.
    pub fn object(api_version: &str, kind: &str, metadata: Self) -> Self {
        Self::map([("apiVersion", api_version.into()), ("kind", kind.into()), ("metadata", metadata)])
    }

    /// Metadata with the labels and annotations of `old`, but for the one in which kubectl keeps the old object.
    #[must_use]
    pub fn with_metadata_of(self, old: &Object) -> Self {
        let kept = |field: &str| {
            let entries = old.metadata()[field].as_map().map(|map| map.without(secrets::LAST_APPLIED));
            Self::of(&entries.unwrap_or_default().into())
        };
        self.with("labels", kept("labels")).with("annotations", kept("annotations"))
    }

    pub fn of(value: &Value) -> Self {
        Self::of_scalars(value, &mut |scalar| Self::Scalar(scalar.clone()))
    }

    /// `value`, with each scalar as `convert` has it.
    pub fn of_scalars(value: &Value, convert: &mut impl FnMut(&Value) -> Self) -> Self {
        match value {
            Value::List(list) => Self::List(list.iter().map(|item| Self::of_scalars(item, convert)).collect()),
            Value::Map(map) => {
                let mut entries: Vec<_> = map.entries().iter().collect();
                entries.sort_by_key(|(key, _)| LEADING_KEYS.iter().position(|it| *key == *it).unwrap_or(usize::MAX));
                let entry = |(key, entry): &(Str, Value)| (key.to_string(), Self::of_scalars(entry, convert));
                Self::Map(entries.into_iter().map(entry).collect())
            }
            scalar => convert(scalar),
        }
    }

    pub fn to_yaml(&self) -> String {
        Printer::print(self, false)
    }

    /// The text of a Go template that prints it.
    pub fn to_template(&self) -> String {
        Printer::print(self, true)
    }

    const fn is_empty(&self) -> bool {
        match self {
            Self::List(items) => items.is_empty(),
            Self::Map(entries) => entries.is_empty(),
            _ => false,
        }
    }
}

impl From<&str> for Node {
    fn from(text: &str) -> Self {
        Self::Scalar(text.into())
    }
}

impl From<bool> for Node {
    fn from(flag: bool) -> Self {
        Self::Scalar(flag.into())
    }
}

/// A string literal of Go's, which YAML reads as the same string.
pub fn quoted(text: &str) -> String {
    String::from_utf8_lossy(gotemplate::fmt::quote(text.as_bytes()).as_ref()).into_owned()
}

struct Printer {
    text: String,
    is_template: bool,
}

impl Printer {
    fn print(node: &Node, is_template: bool) -> String {
        let mut printer = Self { text: String::new(), is_template };
        printer.block(node, 0);
        printer.text
    }

    /// Writes a node that starts at the cursor, which is in column `indent`.
    fn block(&mut self, node: &Node, indent: usize) {
        match node {
            Node::Commented(comment, document) => {
                self.literal(&format!("# {}\n", comment.replace(|it| !is_plain_character(it), " ")));
                self.indent(indent);
                self.block(document, indent);
            }
            Node::Map(entries) if !entries.is_empty() => {
                for (index, (key, value)) in entries.iter().enumerate() {
                    self.indent(if index == 0 { 0 } else { indent });
                    self.literal(&format!("{}:", one_line(&key.as_str().into())));
                    self.value(value, indent + 2, true);
                }
            }
            Node::List(items) if !items.is_empty() => {
                for (index, item) in items.iter().enumerate() {
                    self.indent(if index == 0 { 0 } else { indent });
                    self.text.push('-');
                    self.value(item, indent + 2, false);
                }
            }
            Node::Map(_) => self.text.push_str("{}\n"),
            Node::List(_) => self.text.push_str("[]\n"),
            Node::Words(words) => {
                let word = |word: &String| {
                    if word.contains([',', '[', ']', '{', '}', ':', '?']) {
                        quoted(word)
                    } else {
                        one_line(&word.as_str().into())
                    }
                };
                self.literal(&format!("[{}]\n", words.iter().map(word).collect::<Vec<_>>().join(", ")));
            }
            Node::Scalar(value) => self.scalar(value, indent),
            Node::String(pipeline) => {
                let continued = pipeline.replace('\n', &format!("\n{:indent$}", ""));
                self.text += &format!("{{{{ {continued} | quote }}}}\n");
            }
            Node::Yaml(pipeline) => self.text += &format!("{{{{- {pipeline} | nindent {indent} }}}}\n"),
        }
    }

    /// Writes what follows a key's colon or an item's dash.
    fn value(&mut self, node: &Node, indent: usize, follows_key: bool) {
        if follows_key && matches!(node, Node::Map(_) | Node::List(_) | Node::Commented(..)) && !node.is_empty() {
            self.text.push('\n');
            self.indent(indent);
        } else {
            self.text.push(' ');
        }
        self.block(node, indent);
    }

    fn scalar(&mut self, value: &Value, indent: usize) {
        let Some(text) = value.as_str().filter(|text| fits_block_scalar(text)) else {
            return self.literal(&format!("{}\n", one_line(value)));
        };
        self.text.push_str(if text.ends_with('\n') { "|\n" } else { "|-\n" });
        for line in text.lines() {
            self.indent(if line.is_empty() { 0 } else { indent });
            self.literal(&format!("{line}\n"));
        }
    }

    fn literal(&mut self, text: &str) {
        self.text += &if self.is_template { text.replace("{{", r#"{{ "{{" }}"#) } else { text.to_owned() };
    }

    fn indent(&mut self, width: usize) {
        self.text.extend(std::iter::repeat_n(' ', width));
    }
}

fn one_line(scalar: &Value) -> String {
    let written = yaml::to_string(scalar);
    let written = written.trim_end_matches('\n');
    match scalar.as_str() {
        Some(text) if written.contains('\n') || !text.chars().all(is_plain_character) => quoted(text),
        _ => written.to_owned(),
    }
}

/// It must have no white space at either end, which would need an indicator or be lost to a trim marker.
fn fits_block_scalar(text: &str) -> bool {
    text.contains('\n')
        && !text.trim().is_empty()
        && text.trim() == text.strip_suffix('\n').unwrap_or(text)
        && text.chars().all(|character| matches!(character, '\n' | '\t') || is_plain_character(character))
}

/// YAML refuses the others unescaped, or takes them for line breaks.
fn is_plain_character(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

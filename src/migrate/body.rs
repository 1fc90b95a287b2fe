//! The text of a v2 template, and the parameters that it needs beyond those of the old Template.

use std::collections::BTreeSet;

use super::names::camel_case;
use super::node::{Node, quoted};
use super::rebase::rebase;
use crate::cluster::{GroupKind, Store, mto};
use crate::operator::Program;
use crate::operator::v1alpha1::{self, Declared, Mapping, Meaning, Parsed, Piece, Placeholder, TemplateFields};
use crate::path;
use crate::sprig::regex;
use crate::value::{FieldPath, Step, Value};

/// A value that v1alpha1 fetched by itself, and that each v2 instance must read into a parameter.
#[derive(Clone, Debug)]
pub struct ClusterRead {
    pub parameter: String,
    pub kind: &'static str,
    /// The namespace and the name of the object. `None` for the instance's own Namespace.
    pub object: Option<(String, String)>,
    pub field: FieldPath,
}

impl ClusterRead {
    pub fn json_path(&self) -> String {
        let key =
            |step: &Step| if let Step::Key(key) = step { key.to_str().replace('.', r"\.") } else { String::new() };
        self.field.iter().map(|step| format!(".{}", key(step))).collect()
    }
}

pub struct Body<'a> {
    template: &'a TemplateFields<'a>,
    documents: Vec<String>,
    pub reads: Vec<ClusterRead>,
    /// The keys that the old `gotemplate` reads and its Template does not declare. In v2 such a read would fail.
    pub undeclared: BTreeSet<String>,
}

impl<'a> Body<'a> {
    pub const fn new(template: &'a TemplateFields<'a>) -> Self {
        Self { template, documents: Vec::new(), reads: Vec::new(), undeclared: BTreeSet::new() }
    }

    /// The checks of the parameters, and then the documents.
    pub fn text(&self) -> String {
        let checks: String = self.template.parameters.iter().filter_map(check).collect();
        let text = checks + &self.documents.join("---\n");
        if text.trim().is_empty() { String::new() } else { format!("{}\n", text.trim_start_matches('\n').trim_end()) }
    }

    /// Adds a document in whose strings placeholders count.
    pub fn add_document(&mut self, value: &Value) {
        let node = Node::of_scalars(value, &mut |scalar| self.substituted(scalar));
        self.documents.push(node.to_template());
    }

    /// The fields that the source lacks today are left out, as a read of one would fail.
    pub fn add_copy(&mut self, mapping: &Mapping, cluster: &Store) {
        let source = cluster.get(&GroupKind::new("", mapping.kind).named(mapping.namespace, mapping.name));
        let is_there = |field: &&str| source.map_or(*field != "binaryData", |it| it.value().get(field).is_some());
        let metadata = Node::map([("name", mapping.name.into())]);
        let mut text = Node::object("v1", mapping.kind, metadata).to_template();
        for field in mapping.fields().into_iter().filter(is_there) {
            let object = Some((mapping.namespace.to_owned(), mapping.name.to_owned()));
            let parameter = self.read(&format!("{} {field}", mapping.name), mapping.kind, object, path![field]);
            text += &format!("{field}: {{{{ {parameter} | toJson }}}}\n");
        }
        self.documents.push(text);
    }

    /// It must come last, since it need not end with a line break. One that does not parse is taken as it is.
    pub fn add_gotemplate(&mut self, program: &Program) {
        let mut text = program.source.text().to_owned();
        if let Ok(parsed) = &program.parsed {
            let rebased = rebase(parsed);
            self.undeclared = rebased.keys.into_iter().filter(|key| self.template.parameter(key).is_none()).collect();
            text = rebased.text;
        }
        // The comment keeps a trim marker from joining the first line to the separator.
        let guard = if self.documents.is_empty() { "" } else { "{{/* The Template's `gotemplate`. */}}\n" };
        self.documents.push(format!("{guard}{text}"));
    }

    fn substituted(&mut self, scalar: &Value) -> Node {
        let Some(text) = scalar.as_str() else { return Node::Scalar(scalar.clone()) };
        let pieces = match v1alpha1::parse(text) {
            Parsed::Typed(placeholder) => {
                return self
                    .expression(&placeholder)
                    .map_or_else(|| placeholder.unresolved().as_str().into(), Node::Yaml);
            }
            Parsed::Joined(pieces) => pieces,
        };
        let (mut operands, mut literal) = (Vec::new(), String::new());
        for piece in pieces {
            match piece {
                Piece::Text(text) => literal += text,
                Piece::Placeholder(placeholder) => match self.expression(&placeholder) {
                    Some(expression) => {
                        operands.extend(literals(&std::mem::take(&mut literal)));
                        operands.push(Operand { text: expression, ends_line: false });
                    }
                    None => literal += &placeholder.unresolved(),
                },
            }
        }
        if operands.is_empty() {
            return literal.as_str().into();
        }
        operands.extend(literals(&literal));
        Node::String(joined(&operands))
    }

    /// `None` for a name that stands for nothing.
    fn expression(&mut self, placeholder: &Placeholder) -> Option<String> {
        Some(match placeholder.meaning(self.template) {
            Meaning::Namespace => ".instance.namespace".into(),
            Meaning::NamespaceField(field) => self.read(&name_for(&field), "Namespace", None, field),
            Meaning::Parameter => parameter(placeholder.name),
            Meaning::Unknown => return None,
        })
    }

    /// The expression for a field of an object, which gets a parameter named after `words` when it is first asked for.
    fn read(&mut self, words: &str, kind: &'static str, object: Option<(String, String)>, field: FieldPath) -> String {
        let is_same = |read: &&ClusterRead| read.kind == kind && read.object == object && read.field == field;
        if let Some(known) = self.reads.iter().find(is_same) {
            return parameter(&known.parameter);
        }
        let wanted = camel_case(words);
        let is_free = |name: &String| {
            self.template.parameter(name).is_none() && self.reads.iter().all(|read| read.parameter != *name)
        };
        let mut names = std::iter::once(wanted.clone()).chain((2..).map(|number| format!("{wanted}{number}")));
        let name = names.find(is_free).unwrap_or_default();
        let expression = parameter(&name);
        self.reads.push(ClusterRead { parameter: name, kind, object, field });
        expression
    }
}

/// Words for a label or an annotation: `tenant`, or `cost label` for `example.com/cost`.
fn name_for(field: &FieldPath) -> String {
    match &field[..] {
        [_, Step::Key(map), Step::Key(key)] if *map == "labels" && *key == mto::TENANT_LABEL => "tenant".into(),
        [_, Step::Key(map), Step::Key(key)] => {
            format!("{} {}", key.to_str().rsplit('/').next().unwrap_or_default(), map.to_str().trim_end_matches('s'))
        }
        _ => field.undotted(),
    }
}

fn parameter(name: &str) -> String {
    let is_identifier = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
    if is_identifier { format!(".parameters.{name}") } else { format!("(index .parameters {})", quoted(name)) }
}

/// One argument of `print`.
struct Operand {
    text: String,
    ends_line: bool,
}

/// A string literal for each line of `text`.
fn literals(text: &str) -> Vec<Operand> {
    text.split_inclusive('\n').map(|line| Operand { text: quoted(line), ends_line: line.ends_with('\n') }).collect()
}

/// A text of several lines keeps them, so that it can still be read.
fn joined(operands: &[Operand]) -> String {
    if let [only] = operands {
        return only.text.clone();
    }
    let lines = operands.split_inclusive(|operand| operand.ends_line);
    let lines: Vec<_> =
        lines.map(|line| line.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(" ")).collect();
    format!("print{}{}", if lines.len() > 1 { "\n" } else { " " }, lines.join("\n"))
}

/// v1alpha1 does not validate a default, so one that would fail is let through.
fn check(declared: &Declared) -> Option<String> {
    let (pattern, value) = (declared.validation?, parameter(declared.name));
    let mut condition = format!("not (regexMatch {} {value})", quoted(pattern));
    if !declared.is_required && !regex::compile(pattern).is_ok_and(|regex| regex.is_match(declared.default)) {
        condition = format!("and (ne {value} {}) ({condition})", quoted(declared.default));
    }
    let message = quoted(&format!("{} must match {pattern}", declared.name));
    Some(format!("{{{{- if {condition} }}}}\n  {{{{- fail {message} }}}}\n{{{{- end }}}}\n"))
}

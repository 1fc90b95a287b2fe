//! The syntax of `${NAME}` and `${{NAME}}`, and what a name stands for.

use std::ops::Range;

use super::api::TemplateFields;
use crate::cluster::{Object, mto};
use crate::path;
use crate::source::Span;
use crate::value::{FieldPath, Step, Value};
use crate::yaml;

/// A string value, cut at its placeholders.
#[derive(Debug, PartialEq, Eq)]
pub enum Parsed<'a> {
    /// It is wholly `${{NAME}}`, and becomes that value read as YAML.
    Typed(Placeholder<'a>),
    Joined(Vec<Piece<'a>>),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    Placeholder(Placeholder<'a>),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Placeholder<'a> {
    pub name: &'a str,
    /// In the string, with the dollar and the braces.
    pub range: Range<usize>,
}

/// What a name stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// The name of the target namespace.
    Namespace,
    /// A label or an annotation of the target Namespace.
    NamespaceField(FieldPath),
    Parameter,
    /// Nothing, so it is written as `${NAME}`.
    Unknown,
}

pub fn parse(text: &str) -> Parsed<'_> {
    let typed = text.strip_prefix("${{").and_then(|rest| rest.strip_suffix("}}"));
    if let Some(name) = typed.filter(|name| !name.is_empty() && !name.contains('}')) {
        return Parsed::Typed(Placeholder { name, range: 0..text.len() });
    }
    let (mut pieces, mut copied, mut searched) = (Vec::new(), 0, 0);
    while let Some(start) = text[searched..].find("${").map(|offset| searched + offset) {
        let Some(close) = text[start..].find('}').map(|offset| start + offset) else { break };
        searched = close + 1;
        let name = &text[start + 2..close];
        if name.is_empty() {
            continue;
        }
        pieces.push(Piece::Text(&text[copied..start]));
        if text[..start].ends_with('$') {
            // An escape only loses one dollar.
            copied = start + 1;
        } else {
            pieces.push(Piece::Placeholder(Placeholder { name, range: start..searched }));
            copied = searched;
        }
    }
    pieces.push(Piece::Text(&text[copied..]));
    pieces.retain(|piece| *piece != Piece::Text(""));
    Parsed::Joined(pieces)
}

/// The string that gives `text`, whatever that holds.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for part in text.split_inclusive('}') {
        match part.find("${").filter(|start| part.ends_with('}') && part.len() > start + "${}".len()) {
            Some(start) => escaped.extend([&part[..start], "$", &part[start..]]),
            None => escaped += part,
        }
    }
    escaped
}

impl<'a> Parsed<'a> {
    pub fn into_placeholders(self) -> Vec<Placeholder<'a>> {
        let placeholder = |piece| if let Piece::Placeholder(placeholder) = piece { Some(placeholder) } else { None };
        match self {
            Self::Typed(only) => vec![only],
            Self::Joined(pieces) => pieces.into_iter().filter_map(placeholder).collect(),
        }
    }
}

impl Placeholder<'_> {
    /// A predefined name ignores case, but for its key, and beats a parameter.
    pub fn meaning(&self, template: &TemplateFields) -> Meaning {
        let field = |map: &str| {
            let prefix = format!("namespace.metadata.{map}.");
            let (start, key) = self.name.split_at_checked(prefix.len())?;
            start.eq_ignore_ascii_case(&prefix).then(|| path!["metadata", map, key])
        };
        if self.name.eq_ignore_ascii_case("namespace") {
            Meaning::Namespace
        } else if self.name.eq_ignore_ascii_case("tenant") {
            Meaning::NamespaceField(path!["metadata", "labels", mto::TENANT_LABEL])
        } else if let Some(path) = field("labels").or_else(|| field("annotations")) {
            Meaning::NamespaceField(path)
        } else if template.parameter(self.name).is_some() {
            Meaning::Parameter
        } else {
            Meaning::Unknown
        }
    }

    /// What stands for it when its name means nothing.
    pub fn unresolved(&self) -> String {
        format!("${{{}}}", self.name)
    }

    /// Where it was written, given the string that holds it and where that was.
    pub(super) fn span(&self, text: &str, scalar: &Span) -> Span {
        yaml::span_in_scalar(scalar, text, self.range.clone())
    }
}

/// A part of a Template in whose strings placeholders count.
pub(super) enum Region<'a> {
    /// This field of the Template.
    Field(&'a Object, &'a [Step]),
    /// The YAML text in a field.
    Document(&'a Span),
}

impl Region<'_> {
    /// Where the string at `path` in it was written.
    pub fn scalar(&self, path: &[Step]) -> Span {
        match self {
            Self::Field(template, at) => template.locate(&FieldPath([at, path].concat())).value,
            Self::Document(text) => yaml::locate(text, path).value,
        }
    }
}

/// Visits each placeholder in the strings of `value`, with its string and the path to that.
pub fn each_in<'a>(value: &'a Value, visit: &mut impl FnMut(Placeholder<'a>, &'a str, &FieldPath)) {
    value.walk(&mut |path, node| {
        if let Some(text) = node.as_str() {
            parse(text).into_placeholders().into_iter().for_each(|placeholder| visit(placeholder, text, path));
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> String {
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => (*text).to_owned(),
            Piece::Placeholder(placeholder) => format!("<{}>", placeholder.name),
        };
        match parse(text) {
            Parsed::Typed(placeholder) => format!("typed {}", placeholder.name),
            Parsed::Joined(pieces) => pieces.iter().map(piece).collect(),
        }
    }

    #[test]
    fn cuts_a_string_at_its_placeholders() {
        for (text, expected) in [
            ("${A}.${b.c}", "<A>.<b.c>"),
            ("${{A}}", "typed A"),
            ("a${{A}}", "a<{A>}"),
            ("$${A} $$${A}", "${A} $${A}"),
            ("$${{A}}", "${{A}}"),
            ("$(A) $A ${} ${A", "$(A) $A ${} ${A"),
            ("${}${A}", "${}<A>"),
            ("${A${B}}", "<A${B>}"),
            ("${{}}", "<{>}"),
        ] {
            assert_eq!(shown(text), expected, "{text}");
            assert_eq!(shown(&escaped(text)), text);
        }
    }
}

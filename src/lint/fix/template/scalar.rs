//! Finding the YAML scalar that a printed value is a part of.

use std::ops::Range;

use crate::gotemplate::fmt::quote;
use crate::source::{Source, Span};
use crate::value::Value;
use crate::yaml::{self, Outline};

/// Takes the place of each byte of a printed value, so that a line of a template reads as YAML.
pub const FILLER: &str = "x";

/// A key or a value in a line of YAML.
pub struct Scalar {
    /// With its quotes.
    pub span: Span,
    quote: &'static str,
}

impl Scalar {
    /// The one that holds these bytes of `line`.
    pub fn around(line: &str, inside: Range<usize>) -> Option<Self> {
        let document = Source::file("", line).whole();
        let (value, outline) = (yaml::read(&document, &yaml::Options::default()).ok()?, Outline::of(&document));
        let mut spans = Vec::new();
        value.walk(&mut |path, value| {
            let located = outline.locate(path);
            spans.extend(located.key);
            spans.extend(matches!(value, Value::Str(_)).then_some(located.value));
        });
        let span = spans.into_iter().find(|it| it.range().start <= inside.start && inside.end <= it.range().end)?;
        let quote = ["\"", "'"].into_iter().find(|quote| span.text().starts_with(quote)).unwrap_or_default();
        Some(Self { span, quote })
    }

    /// The text of the scalar before, between and after `holes`, with its escapes read.
    pub fn texts_around(&self, holes: &[Range<usize>]) -> Option<Vec<String>> {
        let (whole, line) = (self.span.range(), self.span.source().text());
        let starts = std::iter::once(whole.start + self.quote.len()).chain(holes.iter().map(|hole| hole.end));
        let ends = holes.iter().map(|hole| hole.start).chain([whole.end - self.quote.len()]);
        starts.zip(ends).map(|(start, end)| self.decoded(line.get(start..end)?)).collect()
    }

    fn decoded(&self, text: &str) -> Option<String> {
        if self.quote.is_empty() {
            return Some(text.to_owned());
        }
        let quoted = Source::file("", [self.quote, text, self.quote].concat()).whole();
        Some(yaml::read(&quoted, &yaml::Options::default()).ok()?.as_str()?.to_owned())
    }
}

/// A call of `printf` that puts each of the `values`, a verb and an argument, between two of the `texts`.
pub fn printf(texts: &[String], values: &[(&str, String)]) -> String {
    let verbs = values.iter().map(|(verb, _)| *verb).chain([""]);
    let format: String = texts.iter().zip(verbs).flat_map(|(text, verb)| [text.as_str(), verb]).collect();
    let arguments: Vec<_> = values.iter().map(|(_, argument)| argument.as_str()).collect();
    format!("printf {} {}", quote(format.as_bytes()), arguments.join(" "))
}

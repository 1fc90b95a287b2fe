//! Which of the actions that printed a probe's text let it change the YAML.
//!
//! The output is read with the payload taken out everywhere, and then with it left in at one action at a time. So each
//! action is judged by itself, even where an earlier one has broken the document.

use std::ops::Range;

use super::printer::printer_of;
use crate::lint::Printer;
use crate::lint::context::Traced;
use crate::lint::probe::{Form, Payload};
use crate::source::{Source, Span};
use crate::value::Str;
use crate::yaml;

/// A text that YAML reads as a string wherever it stands.
const WORD: &str = "word";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    /// A string becomes this, such as `a number`.
    Retyped(&'static str),
    Restructured,
    Broken,
}

/// An output, and where the payload stands in it.
pub struct Splice<'a> {
    output: &'a str,
    payload: &'a Payload,
    /// The text that the payload was added to or took the place of.
    original: &'a Str,
    /// In the order of the output, each with the action that printed it.
    occurrences: Vec<(Range<usize>, Printer)>,
}

impl<'a> Splice<'a> {
    /// Looks in what the `is_suspect` actions printed from the cluster.
    pub fn find(
        traced: &'a Traced,
        payload: &'a Payload,
        original: &'a Str,
        is_suspect: impl Fn(&Span) -> bool,
    ) -> Self {
        let (output, mut occurrences) = (traced.output.text(), Vec::new());
        for write in &traced.trace.writes {
            let is_tagged = write.printed.as_ref().is_some_and(|value| value.origin().tag().is_some());
            let text = output.get(write.output.clone()).filter(|_| is_tagged).unwrap_or_default();
            for found in matches_indented(text, payload.text).filter(|_| is_suspect(&write.span)) {
                let range = write.output.start + found.start..write.output.start + found.end;
                occurrences.extend(printer_of(range.clone(), write, traced, payload).map(|printer| (range, printer)));
            }
        }
        Self { output, payload, original, occurrences }
    }

    pub fn harmed(&self) -> Vec<(Printer, Harm)> {
        let Some(harmless) = self.occurrences.first().and_then(|_| self.read(|_, _| None)) else { return Vec::new() };
        let mut sites: Vec<&Printer> = Vec::new();
        for (_, site) in &self.occurrences {
            if !sites.contains(&site) {
                sites.push(site);
            }
        }
        let harm_at = |site: &Printer| {
            let with_payload = self.read(|other, range| (other == site).then(|| (range.clone(), &self.output[range])));
            harm(&harmless, with_payload.as_ref()).filter(|_| self.expects_text(site, &harmless))
        };
        sites.into_iter().filter_map(|site| Some((site.clone(), harm_at(site)?))).collect()
    }

    /// False where the original is no string in the output either: a port, a boolean or a fragment, and meant to be.
    fn expects_text(&self, site: &Printer, harmless: &Form) -> bool {
        let with_word = self.read(|other, range| (other == site).then(|| (self.with_original(range), WORD)));
        self.payload.follows_fragment || with_word.as_ref() == Some(harmless)
    }

    /// The bytes of the payload, and those of the original if it stands before them.
    fn with_original(&self, payload: Range<usize>) -> Range<usize> {
        let follows =
            self.payload.replaces.is_empty() && self.output.as_bytes()[..payload.start].ends_with(self.original);
        if follows { payload.start - self.original.len()..payload.end } else { payload }
    }

    /// The form of the output where `change` gives bytes and their replacement for some occurrences, and the others
    /// are made harmless. `None` if that is not YAML.
    fn read(&self, change: impl Fn(&Printer, Range<usize>) -> Option<(Range<usize>, &'a str)>) -> Option<Form> {
        let (harmless, mut text, mut copied) = (self.payload.replaces.to_str(), String::new(), 0);
        for (range, site) in &self.occurrences {
            let (range, replacement) = change(site, range.clone()).unwrap_or((range.clone(), &harmless));
            text.extend([self.output.get(copied..range.start)?, replacement]);
            copied = range.end;
        }
        text.push_str(self.output.get(copied..)?);
        let documents = yaml::split(&Source::file("", text).whole()).ok()?;
        let values = documents.iter().map(|document| yaml::read(document, &yaml::Options::default()).ok());
        Some(Form::List(values.map(|value| value.as_ref().map(Form::of)).collect::<Option<_>>()?))
    }
}

/// Where `wanted` stands in `text`, with any spaces that `indent` has put after its line breaks.
fn matches_indented<'t>(text: &'t str, wanted: &'t str) -> impl Iterator<Item = Range<usize>> + 't {
    let mut lines = wanted.split_inclusive('\n');
    text.match_indices(lines.next().unwrap_or_default()).filter_map(move |(start, first)| {
        let after_first = &text[start + first.len()..];
        let rest = lines.clone().try_fold(after_first, |rest, line| rest.trim_start_matches(' ').strip_prefix(line))?;
        Some(start..text.len() - rest.len())
    })
}

fn harm(harmless: &Form, with_payload: Option<&Form>) -> Option<Harm> {
    let Some(with_payload) = with_payload else { return Some(Harm::Broken) };
    let is_same_size = with_payload.count(&|_| true) == harmless.count(&|_| true);
    let has_more = |kind: &&'static str| {
        let is_of_kind = |form: &Form| *form == Form::Scalar(kind);
        is_same_size && with_payload.count(&is_of_kind) > harmless.count(&is_of_kind)
    };
    let retyped = ["a number", "a boolean", "null"].into_iter().find(has_more).map(Harm::Retyped);
    (with_payload != harmless).then(|| retyped.unwrap_or(Harm::Restructured))
}

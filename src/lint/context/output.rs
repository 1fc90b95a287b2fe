//! The text that templates printed, for the rules about how it was printed.
//!
//! A trace renders again, so a rule first looks at the text, and asks for the trace only where that is suspect.

use std::sync::Arc;

use rayon::prelude::*;

use super::Context;
use super::occurrence::Occurrence;
use crate::gotemplate::trace::Write;
use crate::gotemplate::{Trace, fmt};
use crate::helm::{self, Manifests};
use crate::input::InputChart;
use crate::operator::{Failure, Instance, Reconciliation, Rendering};
use crate::source::{Source, Span};
use crate::value::Value;

/// What one run of a Go template or of a chart printed.
#[derive(Clone, Copy)]
pub enum RenderOutput<'a> {
    Template(&'a Rendering),
    Chart(&'a Manifests),
    /// A chart whose templates ran, and printed what Helm cannot read.
    BrokenChart(&'a helm::Error),
}

impl<'a> RenderOutput<'a> {
    pub fn of(reconciliation: &'a Reconciliation) -> impl Iterator<Item = Self> {
        let broken = reconciliation.failures.iter().filter_map(|failure| match failure {
            Failure::Chart(error) if error.is_in_output() => Some(Self::BrokenChart(error)),
            _ => None,
        });
        let rendered = reconciliation.rendering.iter().map(Self::Template);
        rendered.chain(reconciliation.chart.iter().map(Self::Chart)).chain(broken)
    }

    pub fn of_installed(chart: &'a InputChart) -> Option<Self> {
        match &chart.manifests {
            Ok(manifests) => Some(Self::Chart(manifests)),
            Err(error) if error.is_in_output() => Some(Self::BrokenChart(error)),
            Err(_) => None,
        }
    }

    /// Whether the whole text, or for a chart any document, passes the test.
    pub fn any_text(self, mut test: impl FnMut(&str) -> bool) -> bool {
        match self {
            Self::Template(rendering) => rendering.output.as_ref().is_ok_and(|output| test(output.text())),
            Self::Chart(manifests) => manifests.documents.iter().any(|document| test(document.span.text())),
            Self::BrokenChart(_) => self.traced().iter().any(|traced| test(traced.output.text())),
        }
    }

    /// Each text, and how it came about.
    pub fn traced(self) -> Vec<Traced<'a>> {
        let traced = |(output, trace): (&Arc<Source>, &'a Trace)| Traced { output: Arc::clone(output), trace };
        match self {
            Self::Template(rendering) => {
                rendering.output.iter().map(|output| traced((output, rendering.trace()))).collect()
            }
            Self::Chart(manifests) => manifests.traces().map(traced).collect(),
            Self::BrokenChart(error) => error.traces().iter().filter_map(Traced::rebuilt).collect(),
        }
    }
}

pub struct Traced<'a> {
    pub output: Arc<Source>,
    pub trace: &'a Trace,
}

impl<'a> Traced<'a> {
    /// A chart that fails keeps only its traces, which have all that it printed.
    fn rebuilt(trace: &'a Trace) -> Option<Self> {
        let mut text = String::new();
        for write in &trace.writes {
            match &write.printed {
                None => text += write.span.text(),
                // Helm removes what Go prints for it.
                Some(Value::Nil) => text += &" ".repeat(write.output.len()),
                Some(value) => text += &fmt::to_string(value),
            }
        }
        let last = trace.writes.last().filter(|last| last.output.end == text.len())?;
        let name = format!("output of {}", last.span.source().name());
        Some(Self { output: Source::derived(name, text, |_: &Span| None), trace })
    }

    pub fn written_by(&self, write: &Write) -> Span {
        self.output.span(write.output.clone())
    }
}

/// Whether a part of a rendered text lies in a YAML comment, and so in no object.
pub fn is_commented_out(part: &Span) -> bool {
    let (text, start) = (part.source().text(), part.range().start);
    let before = text[..start].rsplit('\n').next().unwrap_or_default();
    let has_mark = before.trim_start().starts_with('#') || (before.contains(" #") && !before.contains(['"', '\'']));
    has_mark && !is_in_block_scalar(&text[..start])
}

/// Whether the last line of `text` is indented under a line that ends in `|` or `>`.
pub fn is_in_block_scalar(text: &str) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut lines = text.rsplit('\n');
    let mut depth = lines.next().map_or(0, indent);
    lines.filter(|line| !line.trim().is_empty()).take_while(|line| !line.starts_with("---")).any(|line| {
        let is_parent = indent(line) < depth;
        depth = depth.min(indent(line));
        is_parent && line.trim_end().trim_end_matches(|c: char| "+-123456789".contains(c)).ends_with(['|', '>'])
    })
}

impl<'a> Context<'a> {
    /// Looks for faults, in parallel, in what the charts among the paths and all instances printed.
    pub fn search_outputs<T: Send>(
        &self,
        search: impl Fn(RenderOutput<'a>, Option<&'a Instance>) -> Vec<T> + Sync,
    ) -> Vec<Occurrence<'a, T>> {
        let charts = self.project.charts.iter().filter_map(RenderOutput::of_installed);
        let mut outputs: Vec<_> = charts.map(|rendered| (None, rendered)).collect();
        for instance in self.outcome.instances() {
            outputs.extend(RenderOutput::of(&instance.reconciliation).map(|rendered| (Some(instance), rendered)));
        }
        let found = |(instance, rendered)| search(rendered, instance).into_iter().map(move |fault| (instance, fault));
        outputs.into_par_iter().flat_map_iter(found).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_a_comment_from_a_hash_in_a_value() {
        let cases = [
            ("# X", true),
            ("a:\n  b: c # X", true),
            ("a: |\n  b\nc:\n  # X", true),
            ("a: X", false),
            ("a: \"b # X\"", false),
            ("a: |-\n  b\n    # X", false),
        ];
        for (text, expected) in cases {
            let at = text.find('X').unwrap();
            assert_eq!(is_commented_out(&Source::file("a", text).span(at..at + 1)), expected, "{text}");
        }
    }
}

//! The text that templates printed, for the rules about how it was printed.
//!
//! A trace renders again, so a rule first looks at the text, and asks for the trace only where that is suspect.

use std::sync::Arc;

use rayon::prelude::*;

use super::Context;
use super::occurrence::Occurrence;
use crate::gotemplate::Trace;
use crate::gotemplate::trace::Write;
use crate::helm::Manifests;
use crate::operator::{Instance, Reconciliation, Rendering};
use crate::source::{Source, Span};

/// What one run of a Go template or of a chart printed.
#[derive(Clone, Copy)]
pub enum RenderOutput<'a> {
    Template(&'a Rendering),
    Chart(&'a Manifests),
}

impl<'a> RenderOutput<'a> {
    pub fn of(reconciliation: &'a Reconciliation) -> impl Iterator<Item = Self> {
        reconciliation.rendering.iter().map(Self::Template).chain(reconciliation.chart.iter().map(Self::Chart))
    }

    /// Whether the whole text, or for a chart any document, passes the test.
    pub fn any_text(self, mut test: impl FnMut(&str) -> bool) -> bool {
        match self {
            Self::Template(rendering) => rendering.output.as_ref().is_ok_and(|output| test(output.text())),
            Self::Chart(manifests) => manifests.documents.iter().any(|document| test(document.span.text())),
        }
    }

    /// Each text, and how it came about.
    pub fn traced(self) -> Vec<Traced<'a>> {
        match self {
            Self::Template(rendering) => {
                rendering.output.iter().map(|output| Traced { output, trace: rendering.trace() }).collect()
            }
            Self::Chart(manifests) => manifests.traces().map(|(output, trace)| Traced { output, trace }).collect(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Traced<'a> {
    pub output: &'a Arc<Source>,
    pub trace: &'a Trace,
}

impl Traced<'_> {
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
        let charts = self.project.charts.iter().flat_map(|chart| &chart.manifests);
        let mut outputs: Vec<_> = charts.map(|manifests| (None, RenderOutput::Chart(manifests))).collect();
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

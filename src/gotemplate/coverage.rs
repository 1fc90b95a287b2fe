//! Which lines and branches of a template ran, over any number of traced renders.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ast::{Definition, Node, NodeKind};
use super::{Template, Trace};
use crate::source::Span;

/// The coverage of one template, its `define`s included.
#[derive(Clone, Debug)]
pub struct Coverage {
    template: Template,
    /// By the bytes of each node that ran.
    counts: FxHashMap<Range<usize>, Counts>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    runs: usize,
    taken: usize,
    skipped: usize,
}

/// A line that has text to print or the start of an action.
#[derive(Clone, Debug)]
pub struct Line {
    /// The first of these on the line.
    pub span: Span,
    /// How often the part of it that ran most did.
    pub runs: usize,
}

/// An `if`, a `with` or a `range`. Each has two arms, whether or not an `else` is written.
#[derive(Clone, Debug)]
pub struct Branch {
    /// The opening tag.
    pub span: Span,
    /// How often it entered its body.
    pub taken: usize,
    /// How often it did not.
    pub skipped: usize,
}

impl Branch {
    pub const ARMS: usize = 2;

    pub fn arms_reached(&self) -> usize {
        usize::from(self.taken > 0) + usize::from(self.skipped > 0)
    }
}

impl Coverage {
    /// Of a template that has not run yet.
    pub fn of(template: &Template) -> Self {
        Self { template: template.clone(), counts: FxHashMap::default() }
    }

    /// Counts the part of `trace` that lies in this template's source.
    pub fn record(&mut self, trace: &Trace) {
        for visit in &trace.visits {
            if Arc::ptr_eq(visit.span.source(), self.template.source()) {
                self.add(visit.span.range(), Counts { runs: visit.count, taken: visit.taken, skipped: visit.skipped });
            }
        }
    }

    /// Adds the counts of `other`, whose template must have the same text.
    pub fn merge(&mut self, other: &Self) {
        other.counts.iter().for_each(|(node, counts)| self.add(node.clone(), *counts));
    }

    fn add(&mut self, node: Range<usize>, more: Counts) {
        let counts = self.counts.entry(node).or_default();
        counts.runs += more.runs;
        counts.taken += more.taken;
        counts.skipped += more.skipped;
    }

    /// In the order of the text.
    pub fn lines(&self) -> Vec<Line> {
        let of_node = |(node, counts): (&Node, Counts)| {
            lines_of(node).into_iter().map(move |span| Line { span, runs: counts.runs })
        };
        let mut lines: Vec<_> = self.nodes().flat_map(of_node).collect();
        lines.sort_by_key(|line| line.span.range().start);
        lines.dedup_by(|next, first| {
            let is_same = next.span.line() == first.span.line();
            first.runs = if is_same { first.runs.max(next.runs) } else { first.runs };
            is_same
        });
        lines
    }

    pub fn branches(&self) -> impl Iterator<Item = Branch> {
        let branches = self.nodes().filter(|(node, _)| node.branch().is_some());
        branches.map(|(node, Counts { taken, skipped, .. })| Branch { span: node.span.clone(), taken, skipped })
    }

    fn nodes(&self) -> impl Iterator<Item = (&Node, Counts)> {
        let nodes = self.template.definitions().flat_map(Definition::nodes);
        nodes.map(|node| (node, self.counts.get(&node.span.range()).copied().unwrap_or_default()))
    }
}

/// What a node has on each line that counts: comments and white space do not.
fn lines_of(node: &Node) -> Vec<Span> {
    match node.kind {
        NodeKind::Comment => Vec::new(),
        NodeKind::Text => {
            let lines = node.span.text().split_inclusive('\n').scan(0, |end, line| {
                *end += line.len();
                let start = *end - line.trim_start().len();
                Some(start..start + line.trim().len())
            });
            lines.filter(|range| !range.is_empty()).map(|range| node.span.part(range)).collect()
        }
        _ => vec![node.span.first_line()],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gotemplate::{Functions, Settings};
    use crate::source::Source;
    use crate::value::Value;

    const TEXT: &str =
        "a\n\n{{/* why */}}\n{{ if . }}\nb {{ 1 }}\n{{ else }}\nc\n{{ end }}\n{{ define `x` }}d{{ end }}";

    fn after(dot: bool) -> Coverage {
        let template = Template::parse("t", &Source::file("t", TEXT), &Arc::new(Functions::builtins())).unwrap();
        let mut coverage = Coverage::of(&template);
        coverage.record(&template.trace(&Value::Bool(dot), &Settings::default()).1);
        coverage
    }

    fn runs(coverage: &Coverage) -> Vec<(usize, usize)> {
        coverage.lines().iter().map(|line| (line.span.line(), line.runs)).collect()
    }

    #[test]
    fn counts_lines_with_text_or_an_action() {
        let coverage = after(true);
        assert_eq!(runs(&coverage), [(1, 1), (4, 1), (5, 1), (7, 0), (9, 0)]);
        assert_eq!(coverage.branches().map(|branch| branch.arms_reached()).collect::<Vec<_>>(), [1]);
    }

    #[test]
    fn adds_up_over_separate_parses_of_one_text() {
        let mut coverage = after(true);
        coverage.merge(&after(false));
        assert_eq!(runs(&coverage), [(1, 2), (4, 2), (5, 1), (7, 1), (9, 0)]);
        assert_eq!(coverage.branches().map(|branch| (branch.taken, branch.skipped)).collect::<Vec<_>>(), [(1, 1)]);
    }
}

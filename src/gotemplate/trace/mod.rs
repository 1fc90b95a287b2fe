//! What a render did: the one source of diagnostics, coverage, probing and masking.

mod origins;
mod recorder;

use std::ops::Range;

pub(super) use recorder::Recorder;
use rustc_hash::FxHashMap;

use super::fmt::offset_in_literal;
use crate::source::Span;
use crate::value::{Map, Origin, Str, Value};

/// The executor's type parameter, so that an ordinary render has no trace of tracing in its code.
pub(super) trait Tracer {
    const IS_ENABLED: bool;
}

pub(super) struct Traced;

pub(super) struct Untraced;

impl Tracer for Traced {
    const IS_ENABLED: bool = true;
}

impl Tracer for Untraced {
    const IS_ENABLED: bool = false;
}

/// The record of an execution, up to its error if it had one.
///
/// So that a runaway template cannot fill memory, writes, lookups and calls stop being recorded at half a million
/// each. Origins are never lost.
#[derive(Debug, Default)]
pub struct Trace {
    /// In the order of the output. What `include` and the like return is one write, by the action that prints it.
    pub writes: Vec<Write>,
    /// Each node that ran, inside `include` too, in the order of their first visits.
    pub visits: Vec<Visit>,
    /// Each key that was looked for in a map, once for each place that did.
    pub lookups: Vec<Lookup>,
    /// Calls with an argument that has an origin: for each place and origin, the first few.
    pub calls: Vec<Call>,
    origins: Vec<(Range<usize>, Origin)>,
    visit_positions: FxHashMap<Span, usize>,
}

/// A stretch of the output.
#[derive(Debug)]
pub struct Write {
    pub output: Range<usize>,
    /// The literal text, or the whole action.
    pub span: Span,
    /// The value that an action printed, with its origin. `None` for literal text.
    pub printed: Option<Value>,
    /// The string literal that is all of the action, if it is such a one.
    pub literal: Option<Span>,
}

/// How often a node ran.
#[derive(Debug)]
pub struct Visit {
    /// The [`super::ast::Node`]'s.
    pub span: Span,
    pub count: usize,
    /// For an `if`, a `with` or a `range`, how often it entered its body.
    pub taken: usize,
    /// How often it did not, and so took its `else` arm if it has one.
    pub skipped: usize,
}

#[derive(Debug)]
pub struct Lookup {
    /// The very map, so its identity says where it came from.
    pub map: Map,
    pub key: Str,
    pub found: bool,
    /// The field, or the call.
    pub span: Span,
}

#[derive(Debug)]
pub struct Call {
    /// The command.
    pub span: Span,
    pub function: &'static str,
    /// A piped value is the last.
    pub arguments: Vec<Value>,
    /// `None` if it failed.
    pub result: Option<Value>,
}

impl Trace {
    /// The write that holds this byte of the output, or the last one for the output's end.
    pub fn write_at(&self, offset: usize) -> Option<&Write> {
        let position = self.writes.partition_point(|write| write.output.end <= offset);
        self.writes.get(position).or(self.writes.last().filter(|last| last.output.end == offset))
    }

    /// What wrote the start of `output`: the very bytes in literal text and in a printed string literal, and
    /// otherwise the action.
    pub fn site_of(&self, output: Range<usize>) -> Option<Span> {
        let write = self.write_at(output.start)?;
        let inside = |offset: usize| offset.clamp(write.output.start, write.output.end) - write.output.start;
        let (start, end) = (inside(output.start), inside(output.end));
        Some(match (&write.printed, &write.literal) {
            (None, _) => write.span.part(start..end),
            (_, Some(literal)) => {
                literal.part(offset_in_literal(literal.text(), start)..offset_in_literal(literal.text(), end))
            }
            (_, None) => write.span.clone(),
        })
    }

    /// The parts of the output that have an origin, in order.
    pub fn origins(&self) -> Vec<(Range<usize>, Origin)> {
        self.origins.clone()
    }

    /// `None` if the node with this span never ran.
    pub fn visit_of(&self, node: &Span) -> Option<&Visit> {
        self.visits.get(*self.visit_positions.get(node)?)
    }
}

//! What a render did: the one source of diagnostics, coverage, probing and masking.

mod origins;
mod recorder;
mod site;
mod watch;

use std::ops::Range;
use std::sync::Arc;

pub(super) use recorder::Recorder;
use rustc_hash::FxHashMap;
pub(super) use watch::Watch;
pub use watch::{Observation, Observations};

use crate::source::Span;
use crate::value::{Map, Origin, Str, Value};

/// The executor's type parameter, so that an ordinary render has no tracing code in it.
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
    /// Calls with an argument that has an origin: for each place and origin the first few, and besides all that
    /// make a string or a number from a secret, or fail on one.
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
    /// The last template that the action ran through a function such as `include`, or else one whose output it
    /// printed from a variable.
    pub included: Option<Arc<Included>>,
}

/// The output of a template that a function ran.
#[derive(Debug)]
pub struct Included {
    pub output: Vec<u8>,
    pub writes: Vec<Write>,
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
    /// The map that was read, and no copy, so its identity says where it came from.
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
        site::write_at(&self.writes, offset)
    }

    /// What wrote the start of `output`: the exact bytes in literal text and in a printed string literal, and
    /// otherwise the action. Lines that an action prints from an included template are followed into that, but a
    /// single computed value, such as a name, is not.
    pub fn site_of(&self, output: Range<usize>) -> Option<Span> {
        site::site_of(&self.writes, output)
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

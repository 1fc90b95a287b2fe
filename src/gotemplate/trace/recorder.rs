//! Builds a trace while the executor runs.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::site::{has_same_lines, is_block};
use super::{Call, Included, Lookup, Trace, Visit, Write};
use crate::gotemplate::ast::{ExpressionKind, Pipeline};
use crate::source::Span;
use crate::value::{Identity, Map, Origin, Str, Value};

const MAX_RECORDS: usize = 500_000;

/// Recorded calls hold on to their arguments, which in a loop would be a copy of a growing list each time.
const MAX_CALLS_PER_SITE: usize = 32;

/// Past this much, the output of included templates is no longer kept.
const MAX_INCLUDED_BYTES: usize = 64 << 20;

/// How many included outputs are remembered for the action that prints one from a variable.
const MAX_UNPRINTED: usize = 32;

#[derive(Default)]
pub(in crate::gotemplate) struct Recorder {
    trace: Trace,
    seen_lookups: FxHashSet<(Identity, Str, Span)>,
    call_counts: FxHashMap<(Span, Origin), usize>,
    write_count: usize,
    included_bytes: usize,
    /// The latest blocks that were included by an action which printed nothing, newest first.
    unprinted: VecDeque<Arc<Included>>,
    execution: Execution,
}

/// What is known of one execution. It is set aside while a function runs another.
#[derive(Default)]
pub(in crate::gotemplate) struct Execution {
    /// Whether it writes to a function's result, and not to the render's output.
    is_nested: bool,
    writes: Vec<Write>,
    printed_origin: Origin,
    /// The call whose function is running.
    running_call: Option<Span>,
    /// The origins of what templates have printed for that function, if it has run any.
    included_origin: Option<Origin>,
    /// The last template that the running action has included.
    included: Option<Arc<Included>>,
}

impl Recorder {
    pub fn finish(self) -> Trace {
        Trace { writes: self.execution.writes, ..self.trace }
    }

    pub fn visit(&mut self, node: &Span) {
        if let Some(included) = self.execution.included.take().filter(|included| is_block(included)) {
            self.unprinted.truncate(MAX_UNPRINTED - 1);
            self.unprinted.push_front(included);
        }
        self.visit_mut(node).count += 1;
    }

    pub fn branch(&mut self, node: &Span, is_taken: bool) {
        let visit = self.visit_mut(node);
        if is_taken {
            visit.taken += 1;
        } else {
            visit.skipped += 1;
        }
    }

    fn visit_mut(&mut self, node: &Span) -> &mut Visit {
        let Trace { visits, visit_positions, .. } = &mut self.trace;
        let position = visit_positions.get(node).copied().unwrap_or_else(|| {
            visit_positions.insert(node.clone(), visits.len());
            visits.push(Visit { span: node.clone(), count: 0, taken: 0, skipped: 0 });
            visits.len() - 1
        });
        &mut visits[position]
    }

    pub fn write(&mut self, output: Range<usize>, span: &Span, action: Option<(&Pipeline, &Value)>) {
        let origin = action.map_or(Origin::NONE, |(_, value)| value.origin());
        self.execution.printed_origin = self.execution.printed_origin.join(origin);
        if !self.execution.is_nested && !origin.is_none() && !output.is_empty() {
            self.add_origin(output.clone(), origin);
        }
        // Nested writes have the lower limit, so that they cannot crowd out those of the output.
        if self.write_count < if self.execution.is_nested { MAX_RECORDS / 2 } else { MAX_RECORDS } {
            self.write_count += 1;
            let sole = action.and_then(|(pipeline, _)| pipeline.sole_expression());
            let literal = sole.filter(|sole| matches!(sole.kind, ExpressionKind::Literal(Value::Str(_))));
            let included = self.execution.included.take().or_else(|| {
                let printed = action?.1.as_string()?;
                self.unprinted.iter().find(|included| has_same_lines(printed, &included.output)).cloned()
            });
            self.execution.writes.push(Write {
                output,
                span: span.clone(),
                printed: action.map(|(_, value)| value.clone()),
                literal: literal.map(|sole| sole.span.clone()),
                included,
            });
        }
    }

    /// When there are too many, the last one grows over the rest: masking too much is the safe mistake.
    fn add_origin(&mut self, output: Range<usize>, origin: Origin) {
        match self.trace.origins.get_mut(MAX_RECORDS) {
            Some((range, last)) => {
                range.end = output.end;
                *last = last.join(origin);
            }
            None => self.trace.origins.push((output, origin)),
        }
    }

    pub fn lookup(&mut self, map: &Map, key: &Str, found: bool, span: &Span) {
        if self.trace.lookups.len() < MAX_RECORDS
            && self.seen_lookups.insert((map.identity(), key.clone(), span.clone()))
        {
            self.trace.lookups.push(Lookup { map: map.clone(), key: key.clone(), found, span: span.clone() });
        }
    }

    pub fn lookup_by_function(&mut self, map: &Map, key: &[u8], found: bool) {
        if let Some(call) = self.execution.running_call.clone() {
            self.lookup(map, &key.into(), found, &call);
        }
    }

    pub(super) fn start_call(&mut self, span: &Span) {
        self.execution.running_call = Some(span.clone());
        self.execution.included_origin = None;
    }

    /// Returns the origins of what templates printed for the function, if it ran any.
    pub(super) fn end_call(&mut self) -> Option<Origin> {
        self.execution.running_call = None;
        self.execution.included_origin.take()
    }

    /// Whether to record another call from this place, whose arguments have this origin.
    pub(super) fn wants_call(&mut self, span: &Span, origin: Origin, only_passed_on: bool) -> bool {
        if origin.is_none() || self.trace.calls.len() == MAX_RECORDS {
            return false;
        }
        let count = self.call_counts.entry((span.clone(), origin)).or_default();
        *count += 1;
        *count <= MAX_CALLS_PER_SITE || (origin.is_secret() && !only_passed_on)
    }

    pub(super) fn call(&mut self, call: Call) {
        self.trace.calls.push(call);
    }

    pub fn enter_nested(&mut self) -> Execution {
        std::mem::replace(&mut self.execution, Execution { is_nested: true, ..Execution::default() })
    }

    pub fn leave_nested(&mut self, outer: Execution, output: &[u8]) {
        let Execution { writes, printed_origin, .. } = std::mem::replace(&mut self.execution, outer);
        self.execution.included_origin = Some(self.execution.included_origin.unwrap_or_default().join(printed_origin));
        self.included_bytes += output.len();
        self.execution.included =
            (self.included_bytes <= MAX_INCLUDED_BYTES).then(|| Arc::new(Included { output: output.into(), writes }));
    }
}

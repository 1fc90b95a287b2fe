//! Runs a definition. This file has the actions, and `eval` the pipelines inside them.

mod arguments;
mod call;
mod diagnostic;
mod error;
mod eval;
mod field;
mod range;
mod shortcut;
mod site;
mod stack;
mod variables;

use std::marker::PhantomData;

pub use error::{ExecError, ExecErrorDetails, ExecErrorKind, FieldRead};
use site::Site;
use stack::Stack;
use variables::Variables;

use super::ast::{Branch, Invocation, Node, NodeKind, Pipeline};
use super::reflect::is_true;
use super::template::BoundDefinition;
use super::trace::{Recorder, Traced, Tracer, Untraced, Watch};
use super::{Context, Operand, TemplateSet, fmt};
use crate::limits::Exceeded;
use crate::source::Span;
use crate::text::nearest;
use crate::value::{Overlay, Value};

const MAX_RESERVED_OUTPUT: usize = 8 << 10;

type Result<T> = std::result::Result<T, ExecError>;

pub(super) fn execute(
    templates: &TemplateSet,
    member: &BoundDefinition,
    dot: &Value,
    context: &mut Context,
) -> Result<Vec<u8>> {
    if context.recorder.is_some() {
        Executor::<Traced>::new(templates, member, context).run(dot)
    } else {
        Executor::<Untraced>::new(templates, member, context).run(dot)
    }
}

/// One execution. The templates and the data outlive it, so operands borrow from them for `'a`.
struct Executor<'a, T> {
    context: &'a mut Context,
    templates: &'a TemplateSet,
    /// The definition that is running.
    member: &'a BoundDefinition,
    /// What was evaluated last, which is where Go reports most errors.
    site: Site<'a>,
    variables: Variables<'a>,
    stack: Stack<'a>,
    output: Vec<u8>,
    tracer: PhantomData<T>,
}

/// How a list of nodes ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Finished,
    Break,
    Continue,
}

impl<'a, T: Tracer> Executor<'a, T> {
    fn new(templates: &'a TemplateSet, member: &'a BoundDefinition, context: &'a mut Context) -> Self {
        let site = Site::Tag(&member.definition.span);
        Self {
            context,
            templates,
            member,
            site,
            variables: Variables::default(),
            stack: Stack::default(),
            // Most templates print about as much as they hold.
            output: Vec::with_capacity(member.definition.span.range().len().min(MAX_RESERVED_OUTPUT)),
            tracer: PhantomData,
        }
    }

    fn run(mut self, dot: &'a Value) -> Result<Vec<u8>> {
        let member = self.member;
        self.walk_definition(member, &dot.into(), &member.definition.span)?;
        Ok(self.output)
    }

    fn walk_definition(&mut self, member: &'a BoundDefinition, dot: &Operand<'a>, caller: &Span) -> Result<()> {
        let outer_member = std::mem::replace(&mut self.member, member);
        self.observe(&member.definition.span, Some(dot));
        let outer_frame = self.variables.enter_frame(dot.clone());
        let result = self.walk_body(&member.definition.body, dot, caller);
        self.variables.leave_frame(outer_frame);
        self.member = outer_member;
        result.map(drop)
    }

    /// Walks the nodes that the tag at `opening` encloses or calls.
    fn walk_body(&mut self, nodes: &'a [Node], dot: &Operand<'a>, opening: &Span) -> Result<Flow> {
        self.context.budget.descend().map_err(|exceeded| self.exceeded(opening, exceeded))?;
        let mut flow = Ok(Flow::Finished);
        for node in nodes {
            flow = self.walk(node, dot);
            if !matches!(flow, Ok(Flow::Finished)) {
                break;
            }
        }
        self.context.budget.ascend();
        flow
    }

    #[inline]
    fn walk(&mut self, node: &'a Node, dot: &Operand<'a>) -> Result<Flow> {
        self.charge_steps(1, &node.span)?;
        self.record(|recorder| recorder.visit(&node.span));
        match &node.kind {
            NodeKind::Text => self.walk_text(&node.span)?,
            NodeKind::Comment => {}
            NodeKind::Action(pipeline) => self.walk_action(node, pipeline, dot)?,
            NodeKind::If(branch) | NodeKind::With(branch) => return self.walk_if_or_with(node, branch, dot),
            NodeKind::Range(branch) => return self.walk_range(&node.span, branch, dot),
            NodeKind::Template(invocation) => self.walk_template(&node.span, invocation, dot)?,
            NodeKind::Break => return Ok(Flow::Break),
            NodeKind::Continue => return Ok(Flow::Continue),
        }
        Ok(Flow::Finished)
    }

    fn walk_text(&mut self, text: &Span) -> Result<()> {
        let start = self.output.len();
        self.write(text.text().as_bytes()).map_err(|exceeded| self.exceeded(text, exceeded))?;
        self.record_write(start, text, None);
        Ok(())
    }

    fn walk_action(&mut self, node: &Node, pipeline: &'a Pipeline, dot: &Operand<'a>) -> Result<()> {
        let value = match self.value_by_shortcut(pipeline, dot) {
            Some(value) => value,
            None => self.eval_pipeline(pipeline, dot).map(|()| self.stack.pop())?,
        };
        match pipeline.variables.first() {
            Some(variable) => self.bind(pipeline, variable, value),
            None => self.print(node, pipeline, &value).map_err(|exceeded| self.exceeded(&node.span, exceeded)),
        }
    }

    fn print(&mut self, node: &Node, pipeline: &Pipeline, value: &Value) -> std::result::Result<(), Exceeded> {
        let start = self.output.len();
        let plain;
        let mut printed = value;
        match value {
            Value::Str(text) => self.write(text)?,
            Value::Int(number) | Value::Int64(number) => self.write(itoa::Buffer::new().format(*number).as_bytes())?,
            _ => {
                plain = self.context.plain(value)?;
                printed = &plain;
                let text = fmt::print_action(self.context, printed)?;
                self.context.budget.end_call(&Value::Nil)?;
                self.write(&text)?;
            }
        }
        self.record_write(start, &node.span, Some((pipeline, printed)));
        Ok(())
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) -> std::result::Result<(), Exceeded> {
        let budget = &mut self.context.budget;
        budget.charge_scan(bytes.len())?;
        budget.keep(bytes.len());
        budget.check_bytes()?;
        self.output.extend_from_slice(bytes);
        Ok(())
    }

    fn walk_if_or_with(&mut self, node: &Node, branch: &'a Branch, dot: &Operand<'a>) -> Result<Flow> {
        let scope = self.variables.mark();
        let position = self.stack.len();
        let is_taken = match self.truth_by_shortcut(&branch.pipeline, dot) {
            Some(is_taken) => is_taken,
            None => {
                self.eval_and_bind(&branch.pipeline, dot)?;
                is_true(&self.stack[position], &self.context.overlay)
            }
        };
        self.record(|recorder| recorder.branch(&node.span, is_taken));
        let flow = match node.kind {
            _ if !is_taken && branch.otherwise.is_empty() => Ok(Flow::Finished),
            _ if !is_taken => self.walk_body(&branch.otherwise, dot, &node.span),
            NodeKind::With(_) => {
                let value = self.stack.pop();
                self.walk_body(&branch.body, &value, &node.span)
            }
            _ => self.walk_body(&branch.body, dot, &node.span),
        };
        self.stack.unwind(position);
        self.variables.unwind(scope);
        flow
    }

    fn walk_template(&mut self, tag: &Span, invocation: &'a Invocation, dot: &Operand<'a>) -> Result<()> {
        let member = self.templates.find(&invocation.name).ok_or_else(|| self.undefined_template(invocation))?;
        let data = invocation.data.as_ref().map(|pipeline| self.value_of(pipeline, dot)).transpose()?;
        self.site = Site::Invocation(invocation);
        self.walk_definition(member, &data.unwrap_or_default(), tag).map_err(|error| error.called_from(tag))
    }

    #[cold]
    fn undefined_template(&self, invocation: &Invocation) -> ExecError {
        let nearest = nearest(&invocation.name.to_str(), self.templates.names()).map(String::from);
        let kind = ExecErrorKind::UndefinedTemplate { name: invocation.name.clone(), nearest };
        self.error_at(Site::Invocation(invocation), &invocation.name_span, kind)
    }

    #[inline]
    fn charge_steps(&mut self, steps: usize, span: &Span) -> Result<()> {
        self.context.budget.charge_steps(steps).map_err(|exceeded| self.exceeded(span, exceeded))
    }

    /// Does nothing, and costs nothing, unless the execution is traced.
    #[inline]
    fn record(&mut self, record: impl FnOnce(&mut Recorder)) {
        if T::IS_ENABLED
            && let Some(recorder) = &mut self.context.recorder
        {
            record(recorder);
        }
    }

    /// Likewise, unless a word is watched.
    #[inline]
    fn watch(&mut self, tell: impl FnOnce(&mut Watch, &Overlay, &Stack)) {
        if T::IS_ENABLED
            && let Some(watch) = &mut self.context.watch
        {
            tell(watch, &self.context.overlay, &self.stack);
        }
    }

    #[inline]
    fn observe(&mut self, word: &Span, value: Option<&Value>) {
        self.watch(|watch, overlay, _| watch.observe(word, value, overlay));
    }

    /// For a word whose value has just been pushed.
    #[inline]
    fn observe_pushed(&mut self, word: &Span) {
        self.watch(|watch, overlay, stack| watch.observe(word, stack.last().map(|operand| &**operand), overlay));
    }

    #[inline]
    fn record_write(&mut self, start: usize, span: &Span, printed: Option<(&Pipeline, &Value)>) {
        let output = start..self.output.len();
        self.record(|recorder| recorder.write(output, span, printed));
    }
}

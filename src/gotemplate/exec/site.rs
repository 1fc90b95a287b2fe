//! Where Go says that an execution failed.

use std::fmt;

use super::{ExecError, ExecErrorKind, Executor};
use crate::gotemplate::ast::{Command, Expression, ExpressionKind, Invocation, Pipeline};
use crate::gotemplate::fmt::quote;
use crate::limits::Exceeded;
use crate::source::Span;

/// The part of a template that Go's message points at and quotes. It is not always the part at fault.
#[derive(Clone, Copy)]
pub(super) enum Site<'a> {
    Expression(&'a Expression),
    Command(&'a Command),
    Pipeline(&'a Pipeline),
    Invocation(&'a Invocation),
    Tag(&'a Span),
}

impl<'a> Site<'a> {
    #[inline]
    pub(super) const fn span(self) -> &'a Span {
        match self {
            Self::Expression(Expression { span, .. })
            | Self::Command(Command { span, .. })
            | Self::Pipeline(Pipeline { span, .. })
            | Self::Invocation(Invocation { name_span: span, .. })
            | Self::Tag(span) => span,
        }
    }

    /// Go places a chain at its second token.
    fn start(self) -> &'a Span {
        let Self::Expression(Expression { kind: ExpressionKind::Chain(chain), .. }) = self else { return self.span() };
        let second_token = usize::from(matches!(chain.receiver.kind, ExpressionKind::Dot));
        chain.fields.get(second_token).map_or(self.span(), |field| &field.span)
    }

    fn quoted(self) -> String {
        match self {
            Self::Expression(expression) => expression.to_string(),
            Self::Command(command) => command.to_string(),
            Self::Pipeline(pipeline) => pipeline.to_string(),
            Self::Invocation(invocation) => invocation.to_string(),
            Self::Tag(span) => span.first_line().text().into(),
        }
    }
}

impl<T> Executor<'_, T> {
    /// An error in `span`, which Go reports at what was evaluated last.
    #[cold]
    pub(super) fn error(&self, span: &Span, kind: ExecErrorKind) -> ExecError {
        self.error_at(self.site, span, kind)
    }

    #[cold]
    pub(super) fn error_at(&self, site: Site, span: &Span, kind: ExecErrorKind) -> ExecError {
        ExecError::new(span.clone(), kind).prefixed(self.position(site))
    }

    #[cold]
    pub(super) fn other_error(&self, span: &Span, message: fmt::Arguments) -> ExecError {
        self.error(span, ExecErrorKind::Other(message.to_string()))
    }

    #[cold]
    pub(super) fn exceeded(&self, span: &Span, exceeded: Exceeded) -> ExecError {
        self.error_at(Site::Tag(span), span, ExecErrorKind::Exceeded(exceeded))
    }

    /// How Go's message starts. Its columns count bytes, from 0.
    pub(super) fn position(&self, site: Site) -> String {
        let start = site.start();
        let definition = &self.member.definition;
        let line = start.line();
        let column = start.range().start - start.enclosing_line().range().start;
        let file = &definition.file_name;
        let name = quote(&definition.name);
        format!("template: {file}:{line}:{column}: executing {name} at <{}>: ", site.quoted())
    }
}

//! The part of an action that the cursor is on.

use std::sync::Arc;

use super::Site;
use super::reference::{Access, Reference, Scope, function_of, last_word, string_of};
use crate::gotemplate::Function;
use crate::gotemplate::ast::{Command, Expression, ExpressionKind, Node, NodeKind, Pipeline, Variable};
use crate::source::Span;
use crate::value::Str;

pub struct Subject {
    pub span: Span,
    pub role: Role,
    /// The word to watch for its values.
    pub word: Option<Span>,
    pub reference: Option<Reference>,
}

pub enum Role {
    /// Dot, or a whole pipeline.
    Value,
    /// A field, or a key that `index` is given.
    Key,
    /// With its declaration, which `$` has not.
    Variable(Option<Span>),
    Function(Arc<Function>),
    /// What `template` or `include` is given.
    TemplateName(Str),
    /// What a method of Helm's `.Files` is given.
    FileName(Str),
}

impl Site<'_> {
    /// The action or text at the cursor, and its scope.
    pub fn node(&self) -> Option<(&Node, Scope<'_>)> {
        let template = self.template.as_ref()?;
        let is_root = |definition| std::ptr::eq(definition, template.root());
        template.definitions().find_map(|definition| Scope::at(self.offset, definition, is_root(definition)))
    }

    /// `None` in text, and in a literal that names nothing.
    pub fn subject(&self) -> Option<Subject> {
        let (node, scope) = self.node()?;
        let search = Search { offset: self.offset, scope: &scope };
        match &node.kind {
            NodeKind::Template(invocation) if search.is_on(&invocation.name_span) => {
                Some(Subject::named(&invocation.name_span, Role::TemplateName(invocation.name.clone())))
            }
            kind => search.in_pipeline(node.pipeline()?, matches!(kind, NodeKind::Range(_))),
        }
    }
}

impl Subject {
    fn named(span: &Span, role: Role) -> Self {
        Self { span: span.clone(), role, word: None, reference: None }
    }

    fn valued(span: &Span, role: Role, word: &Span, reference: Reference) -> Self {
        Self { span: span.clone(), role, word: Some(word.clone()), reference: Some(reference) }
    }
}

struct Search<'s, 't> {
    offset: usize,
    scope: &'s Scope<'t>,
}

impl Search<'_, '_> {
    /// A cursor just after a word is on it too.
    fn is_on(&self, span: &Span) -> bool {
        (span.range().start..=span.range().end).contains(&self.offset)
    }

    fn in_pipeline(&self, pipeline: &Pipeline, is_loop: bool) -> Option<Subject> {
        if let Some(variable) = pipeline.variables.iter().find(|variable| self.is_on(&variable.span)) {
            return self.bound_variable(variable, pipeline, is_loop);
        }
        for command in &pipeline.commands {
            if let Some((position, _)) = command.words().enumerate().find(|(_, word)| self.is_on(&word.span)) {
                return self.in_command(command, position);
            }
        }
        let word = last_word(&pipeline.commands.last()?.head);
        Some(Subject::valued(&pipeline.span, Role::Value, word, self.scope.of_pipeline(pipeline)))
    }

    /// A variable on the left of `:=` or `=`.
    fn bound_variable(&self, variable: &Variable, pipeline: &Pipeline, is_loop: bool) -> Option<Subject> {
        let earlier = self.scope.declaration(variable.span.text()).filter(|_| pipeline.is_assignment);
        let role = Role::Variable(Some(earlier.map_or(variable, |(declared, _)| declared).span.clone()));
        if is_loop {
            return Some(Subject { word: Some(variable.span.clone()), ..Subject::named(&variable.span, role) });
        }
        let word = last_word(&pipeline.commands.last()?.head);
        Some(Subject::valued(&variable.span, role, word, self.scope.of_pipeline(pipeline)))
    }

    /// The word at `position` of a command, whose head is at 0.
    fn in_command(&self, command: &Command, position: usize) -> Option<Subject> {
        let word = command.words().nth(position)?;
        let Some(text) = string_of(word) else { return self.in_expression(word) };
        match function_of(command) {
            Some("include") if position == 1 => Some(Subject::named(&word.span, Role::TemplateName(text.clone()))),
            Some("index" | "get") if position > 1 => {
                let reference = self.scope.of_entry(&command.arguments[..position]);
                let result = Some(command.head.span.clone()).filter(|_| position == command.arguments.len());
                Some(Subject { span: word.span.clone(), role: Role::Key, word: result, reference })
            }
            None if position == 1 && self.scope.of_expression(&command.head).keys_below("Files").is_some() => {
                Some(Subject::named(&word.span, Role::FileName(text.clone())))
            }
            _ => None,
        }
    }

    fn in_expression(&self, expression: &Expression) -> Option<Subject> {
        let role = match &expression.kind {
            ExpressionKind::Dot => Role::Value,
            ExpressionKind::Variable(variable) => {
                Role::Variable(self.scope.declaration(variable.span.text()).map(|(declared, _)| declared.span.clone()))
            }
            ExpressionKind::Function(function) => Role::Function(Arc::clone(function)),
            ExpressionKind::Pipeline(pipeline) if self.offset < pipeline.span.range().end => {
                return self.in_pipeline(pipeline, false);
            }
            ExpressionKind::Pipeline(_) => Role::Value,
            ExpressionKind::Chain(chain) => {
                let Some(last) = chain.fields.iter().rposition(|field| field.span.range().start <= self.offset) else {
                    return self.in_expression(&chain.receiver);
                };
                let keys = chain.fields[..=last].iter().map(|field| Access::Key(field.name.clone()));
                let (field, reference) =
                    (&chain.fields[last].span, self.scope.of_expression(&chain.receiver).then(keys));
                return Some(Subject::valued(field, Role::Key, field, reference));
            }
            ExpressionKind::Nil | ExpressionKind::Literal(_) | ExpressionKind::Number(_) => return None,
        };
        Some(Subject::valued(&expression.span, role, last_word(expression), self.scope.of_expression(expression)))
    }
}

//! Expressions as paths into the data, such as `$tenant.spec` for `.parameters.tenants[*].spec`.
//!
//! A path still has an answer in a branch that no render takes, and it leads to a declaration and a schema.

use crate::gotemplate::ast::{Command, Definition, Expression, ExpressionKind, Node, NodeKind, Pipeline, Variable};
use crate::source::Span;
use crate::value::{Step, Str};

#[derive(Clone)]
pub struct Reference {
    pub base: Base,
    pub path: Vec<Access>,
    /// Whether `default` or an assignment may put another value in its place.
    pub may_be_replaced: bool,
}

#[derive(Clone)]
pub enum Base {
    /// The dot that the render starts with.
    Root,
    /// The dot that the `define` with this span is called with.
    Argument(Span),
    /// What this word computes.
    Word(Span),
}

#[derive(Clone, PartialEq, Eq)]
pub enum Access {
    Key(Str),
    EachItem,
}

impl Reference {
    const fn to(base: Base) -> Self {
        Self { base, path: Vec::new(), may_be_replaced: false }
    }

    #[must_use]
    pub fn then(mut self, steps: impl IntoIterator<Item = Access>) -> Self {
        self.path.extend(steps);
        self
    }

    /// The keys that it reads below `.FIELD` of the root, which is what a `define` is usually given too.
    pub fn keys_below(&self, field: &str) -> Option<Vec<Step>> {
        let (Base::Root | Base::Argument(_), [Access::Key(first), rest @ ..]) = (&self.base, &self.path[..]) else {
            return None;
        };
        let step = |access: &Access| if let Access::Key(key) = access { Some(Step::Key(key.clone())) } else { None };
        rest.iter().map(step).collect::<Option<_>>().filter(|_| *first == field)
    }
}

/// What dot and the variables stand for at one node.
pub struct Scope<'t> {
    root: Reference,
    pub dot: Reference,
    /// Innermost last.
    variables: Vec<(&'t Variable, Reference)>,
    /// The names that the definition assigns to with `=`.
    assigned: Vec<&'t str>,
}

impl<'t> Scope<'t> {
    /// The node of `definition` that holds `offset`, and its scope. An `else` or an `end` is no node.
    pub fn at(offset: usize, definition: &'t Definition, is_root: bool) -> Option<(&'t Node, Self)> {
        let root = Reference::to(if is_root { Base::Root } else { Base::Argument(definition.span.clone()) });
        let assignments = definition.nodes().filter_map(Node::pipeline).filter(|pipeline| pipeline.is_assignment);
        let assigned = assignments.flat_map(|pipeline| &pipeline.variables).map(|it| it.span.text()).collect();
        let mut scope = Self { dot: root.clone(), root, variables: Vec::new(), assigned };
        scope.enter(&definition.body, offset).map(|node| (node, scope))
    }

    fn enter(&mut self, nodes: &'t [Node], offset: usize) -> Option<&'t Node> {
        for node in nodes.iter().take_while(|node| node.span.range().start <= offset) {
            if offset < node.span.range().end {
                return Some(node);
            }
            if let NodeKind::Action(pipeline) = &node.kind {
                self.declare(pipeline, false);
            } else if let Some(branch) = node.branch().filter(|branch| offset < branch.end_tag.range().end) {
                let value = self.declare(&branch.pipeline, matches!(node.kind, NodeKind::Range(_)));
                if branch.else_tag.as_ref().is_some_and(|tag| tag.range().start <= offset) {
                    return self.enter(&branch.otherwise, offset);
                }
                if !matches!(node.kind, NodeKind::If(_)) {
                    self.dot = value;
                }
                return self.enter(&branch.body, offset);
            }
        }
        None
    }

    /// Adds the variables of a pipeline, and gives its value, or each item of that for a loop.
    fn declare(&mut self, pipeline: &'t Pipeline, is_loop: bool) -> Reference {
        let value = self.of_pipeline(pipeline).then(is_loop.then_some(Access::EachItem));
        for (position, variable) in pipeline.variables.iter().enumerate().filter(|_| !pipeline.is_assignment) {
            let is_key = position + 1 < pipeline.variables.len();
            let mut held = if is_key { Reference::to(Base::Word(variable.span.clone())) } else { value.clone() };
            held.may_be_replaced |= self.assigned.contains(&variable.span.text());
            self.variables.push((variable, held));
        }
        value
    }

    /// Those that are visible, `$` aside, innermost first. One that is shadowed comes again.
    pub fn variables(&self) -> impl Iterator<Item = &(&'t Variable, Reference)> {
        self.variables.iter().rev()
    }

    pub fn declaration(&self, name: &str) -> Option<&(&'t Variable, Reference)> {
        self.variables().find(|(variable, _)| variable.span.text() == name)
    }

    pub fn of_pipeline(&self, pipeline: &Pipeline) -> Reference {
        self.of_commands(&pipeline.commands)
    }

    fn of_commands(&self, commands: &[Command]) -> Reference {
        let Some((command, earlier)) = commands.split_last() else { return self.dot.clone() };
        let replaceable = |reference| Reference { may_be_replaced: true, ..reference };
        match (function_of(command), &command.arguments[..], earlier.is_empty()) {
            (None, [], true) => self.of_expression(&command.head),
            (Some("default"), [_, given], true) => replaceable(self.of_expression(given)),
            (Some("default"), [_], false) => replaceable(self.of_commands(earlier)),
            (Some("index" | "get"), arguments, true) if let Some(entry) = self.of_entry(arguments) => entry,
            _ => Reference::to(Base::Word(last_word(&command.head).clone())),
        }
    }

    /// For the arguments of `index`, where every key is a literal.
    pub fn of_entry(&self, arguments: &[Expression]) -> Option<Reference> {
        let (map, keys) = arguments.split_first()?;
        let keys = keys.iter().map(|key| string_of(key).cloned().map(Access::Key)).collect::<Option<Vec<_>>>()?;
        Some(self.of_expression(map).then(keys))
    }

    pub fn of_expression(&self, expression: &Expression) -> Reference {
        match &expression.kind {
            ExpressionKind::Dot => self.dot.clone(),
            ExpressionKind::Variable(variable) => {
                self.declaration(variable.span.text()).map_or(&self.root, |(_, held)| held).clone()
            }
            ExpressionKind::Pipeline(pipeline) => self.of_pipeline(pipeline),
            ExpressionKind::Chain(chain) => {
                self.of_expression(&chain.receiver).then(chain.fields.iter().map(|it| Access::Key(it.name.clone())))
            }
            _ => Reference::to(Base::Word(expression.span.clone())),
        }
    }
}

/// The word whose value is that of the expression, or of the command that it heads.
pub fn last_word(expression: &Expression) -> &Span {
    let inner = match &expression.kind {
        ExpressionKind::Chain(chain) => chain.fields.last().map(|field| &field.span),
        ExpressionKind::Pipeline(pipeline) => pipeline.commands.last().map(|command| last_word(&command.head)),
        _ => None,
    };
    inner.unwrap_or(&expression.span)
}

pub fn function_of(command: &Command) -> Option<&'static str> {
    if let ExpressionKind::Function(function) = &command.head.kind { Some(function.name()) } else { None }
}

pub fn string_of(expression: &Expression) -> Option<&Str> {
    if let ExpressionKind::Literal(value) = &expression.kind { value.as_string() } else { None }
}

//! A parsed template. Functions and variables are already resolved, so the executor runs it as it is.

mod display;

use std::sync::Arc;

use super::Function;
use crate::source::Span;
use crate::value::{Str, Value};

/// A named template: the text of a file, or a `define` or a `block` in it.
#[derive(Debug)]
pub struct Definition {
    pub name: Str,
    /// The name under which its file was parsed, which Go's messages show.
    pub file_name: Arc<str>,
    /// The opening tag, or the whole file.
    pub span: Span,
    pub body: Vec<Node>,
}

impl Definition {
    /// Whether it has only comments and white space, and so never replaces another of its name.
    pub fn is_empty(&self) -> bool {
        self.body.iter().all(|node| match node.kind {
            NodeKind::Text => node.span.text().trim().is_empty(),
            NodeKind::Comment => true,
            _ => false,
        })
    }

    /// Every node at every depth, in the order of the text.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        let mut pending: Vec<_> = self.body.iter().rev().collect();
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            if let Some(branch) = node.branch() {
                pending.extend(branch.body.iter().chain(&branch.otherwise).rev());
            }
            Some(node)
        })
    }
}

/// A stretch of text, or an action.
#[derive(Debug)]
pub struct Node {
    /// Text without what trim markers remove, or a tag from `{{` to `}}`: for a branch, the opening one.
    pub span: Span,
    pub kind: NodeKind,
}

#[derive(Debug)]
pub enum NodeKind {
    Text,
    Comment,
    /// Prints the pipeline's value, unless that goes to a variable.
    Action(Pipeline),
    If(Box<Branch>),
    With(Box<Branch>),
    Range(Box<Branch>),
    /// A `template` action, or the place where a `block` runs.
    Template(Box<Invocation>),
    Break,
    Continue,
}

impl Node {
    pub fn branch(&self) -> Option<&Branch> {
        match &self.kind {
            NodeKind::If(branch) | NodeKind::With(branch) | NodeKind::Range(branch) => Some(branch),
            _ => None,
        }
    }

    /// The pipeline in its tag.
    pub fn pipeline(&self) -> Option<&Pipeline> {
        match &self.kind {
            NodeKind::Action(pipeline) => Some(pipeline),
            NodeKind::Template(invocation) => invocation.data.as_ref(),
            _ => self.branch().map(|branch| &branch.pipeline),
        }
    }
}

/// The parts of an `if`, a `with` or a `range`.
#[derive(Debug)]
pub struct Branch {
    pub pipeline: Pipeline,
    pub body: Vec<Node>,
    pub else_tag: Option<Span>,
    /// After `else if` or `else with`, one node whose span is the `else_tag`.
    pub otherwise: Vec<Node>,
    pub end_tag: Span,
}

#[derive(Debug)]
pub struct Invocation {
    pub name: Str,
    pub name_span: Span,
    pub data: Option<Pipeline>,
}

/// Commands joined by `|`, perhaps after `$x :=`.
#[derive(Debug)]
pub struct Pipeline {
    pub span: Span,
    pub variables: Vec<Variable>,
    /// Whether the variables are assigned with `=`, and not declared with `:=`.
    pub is_assignment: bool,
    /// Never empty.
    pub commands: Vec<Command>,
    /// Only the pipeline of an action or an `if` can have one.
    pub(super) shortcut: Option<Box<Shortcut>>,
}

impl Pipeline {
    /// This pipeline, and all that stand in parentheses inside it.
    pub fn with_nested(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let pipeline = pending.pop()?;
            let words = pipeline.commands.iter().flat_map(Command::words).rev();
            pending.extend(words.filter_map(|word| match &word.receiver().kind {
                ExpressionKind::Pipeline(nested) => Some(nested.as_ref()),
                _ => None,
            }));
            Some(pipeline)
        })
    }

    /// The heads and the arguments of its commands, and of those in parentheses.
    pub fn words(&self) -> impl Iterator<Item = &Expression> {
        self.with_nested().flat_map(|pipeline| &pipeline.commands).flat_map(Command::words)
    }

    /// The expression that is all of it.
    pub fn sole_expression(&self) -> Option<&Expression> {
        match self.commands.as_slice() {
            [command] if command.arguments.is_empty() => Some(&command.head),
            _ => None,
        }
    }
}

/// A value, or a function or a method with its arguments.
#[derive(Debug)]
pub struct Command {
    pub span: Span,
    pub head: Expression,
    pub arguments: Vec<Expression>,
}

impl Command {
    /// The head, then the arguments.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = &Expression> {
        std::iter::once(&self.head).chain(&self.arguments)
    }
}

#[derive(Debug)]
pub struct Expression {
    pub span: Span,
    pub kind: ExpressionKind,
}

#[derive(Debug)]
pub enum ExpressionKind {
    Nil,
    /// A string or a boolean.
    Literal(Value),
    Number(Box<Number>),
    Dot,
    Variable(Variable),
    /// A function's name. As an argument, it is called with none of its own.
    Function(Arc<Function>),
    Pipeline(Box<Pipeline>),
    Chain(Box<Chain>),
}

impl Expression {
    /// What a chain starts from. Anything else is itself.
    pub fn receiver(&self) -> &Self {
        if let ExpressionKind::Chain(chain) = &self.kind { &chain.receiver } else { self }
    }
}

/// `.a.b`, `$x.a.b` or `(pipeline).a.b`.
#[derive(Debug)]
pub struct Chain {
    /// In `.a.b`, a dot with an empty span.
    pub receiver: Expression,
    /// Never empty.
    pub fields: Vec<Field>,
}

/// A key, a struct field or a method.
#[derive(Clone, Debug)]
pub struct Field {
    /// Includes the dot.
    pub span: Span,
    pub name: Str,
}

/// A numeric or character constant. As in Go it has no type until it is used, and serves as any that holds it exactly.
#[derive(Debug)]
pub struct Number {
    /// What it is where any type will do; `None` for an integer too large for `int`.
    pub value: Option<Value>,
    pub as_int: Option<i64>,
    pub as_uint: Option<u64>,
    pub as_float: Option<f64>,
}

/// A use or a declaration of a variable. Its span's text is its name.
#[derive(Debug)]
pub struct Variable {
    pub span: Span,
    pub binding: Binding,
}

/// Where a variable is kept while its template runs.
#[derive(Clone, Debug)]
pub struct Binding {
    /// `$` has slot 0. Scopes that are never open together share slots.
    pub slot: usize,
    /// The variable of the same name in an outer scope. That one is used while this one's declaration has not run: in
    /// `$x := $x`, in the `else` of the branch that declares it, or after a short circuit.
    pub shadowed: Option<Arc<Binding>>,
}

/// How deep the terms of a shortcut nest at most, which bounds its recursion.
pub(super) const MAX_SHORTCUT_DEPTH: usize = 16;

/// A second form of a pipeline that only reads, such as `index (default dict .labels) "team" | eq "a"`.
///
/// Loops over a whole cluster spend their time in these. They create nothing and change nothing, so the executor can
/// evaluate them with references alone, and start again the ordinary way when it meets anything unusual.
#[derive(Debug)]
pub(super) enum Shortcut {
    Constant(Value),
    /// What `dict` or `list` makes of no arguments. All renders share it, so it must not reach a variable.
    Empty(Value),
    Dot,
    Variable(Binding),
    Fields(Box<Self>, Vec<Field>),
    Not(Box<Self>),
    Index(Box<[Self; 2]>),
    HasKey(Box<[Self; 2]>),
    Fallback(Box<[Self; 2]>),
    Compare {
        operands: Box<[Self; 2]>,
        wants_equal: bool,
    },
    ShortCircuit {
        operands: Vec<Self>,
        stops_at: bool,
    },
}

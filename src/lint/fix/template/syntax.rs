//! Finding the part of a syntax tree that a finding is about.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::gotemplate::Template;
use crate::gotemplate::ast::{Command, Expression, ExpressionKind, Node, Pipeline, Variable};
use crate::helm;
use crate::operator::Definition;
use crate::source::Span;

/// The templates that some spans lie in, by their whole text.
pub struct Templates(FxHashMap<Span, Option<Template>>);

impl Templates {
    /// A span does not say who ran its template, so each table of functions is tried.
    pub fn parse<'s>(spans: impl Iterator<Item = &'s Span>, definitions: &[Arc<Definition>]) -> Self {
        let mut tables: Vec<&Arc<_>> = definitions.iter().map(|it| &**it.controller.profile().functions).collect();
        tables.dedup_by(|one, other| Arc::ptr_eq(one, other));
        tables.push(helm::functions());
        let mut parsed = FxHashMap::default();
        for span in spans {
            let parse = || tables.iter().find_map(|functions| Template::parse("", span.source(), functions).ok());
            parsed.entry(span.source().whole()).or_insert_with(parse);
        }
        Self(parsed)
    }

    pub fn syntax(&self) -> Syntaxes<'_> {
        Syntaxes(self.0.iter().filter_map(|(text, template)| Some((text, Syntax::of(template.as_ref()?)))).collect())
    }
}

pub struct Syntaxes<'t>(FxHashMap<&'t Span, Syntax<'t>>);

impl<'t> Syntaxes<'t> {
    pub fn of(&self, span: &Span) -> Option<&Syntax<'t>> {
        self.0.get(&span.source().whole())
    }
}

/// One template, indexed.
pub struct Syntax<'t> {
    /// Every stretch of text and every tag but `else` and `end`, in order.
    nodes: Vec<&'t Node>,
    /// By name and in order: the node that declares a variable, or a word that reads it.
    variables: FxHashMap<&'t str, Vec<Mention<'t>>>,
}

enum Mention<'t> {
    Declared(&'t Node),
    Read(Word<'t>),
}

/// One word of a command, with all that it stands in.
#[derive(Clone, Copy)]
pub struct Word<'t> {
    pub node: &'t Node,
    pub pipeline: &'t Pipeline,
    /// The position of the command in the pipeline.
    pub stage: usize,
    /// 0 for the head of the command.
    pub position: usize,
    pub expression: &'t Expression,
}

impl<'t> Word<'t> {
    pub fn command(&self) -> &'t Command {
        &self.pipeline.commands[self.stage]
    }

    /// Every word of a tag, those in parentheses after the word that holds them.
    pub fn all_in(node: &'t Node) -> impl Iterator<Item = Self> {
        node.pipeline().into_iter().flat_map(Pipeline::with_nested).flat_map(move |pipeline| {
            pipeline.commands.iter().enumerate().flat_map(move |(stage, command)| {
                let words = command.words().enumerate();
                words.map(move |(position, expression)| Word { node, pipeline, stage, position, expression })
            })
        })
    }
}

impl<'t> Syntax<'t> {
    fn of(template: &'t Template) -> Self {
        let mut nodes: Vec<_> = template.definitions().flat_map(|definition| definition.nodes()).collect();
        nodes.sort_by_key(|node| node.span.range().start);
        let mut variables: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for &node in &nodes {
            for word in Word::all_in(node) {
                if let ExpressionKind::Variable(variable) = &word.expression.receiver().kind {
                    variables.entry(variable.span.text()).or_default().push(Mention::Read(word));
                }
            }
            for variable in node.pipeline().filter(|it| !it.is_assignment).iter().flat_map(|it| &it.variables) {
                variables.entry(variable.span.text()).or_default().push(Mention::Declared(node));
            }
        }
        Self { nodes, variables }
    }

    /// The nodes that share a byte with `span`.
    pub fn nodes_in(&self, span: &Span) -> &[&'t Node] {
        let first = self.nodes.partition_point(|node| node.span.range().end <= span.range().start);
        let end = self.nodes.partition_point(|node| node.span.range().start < span.range().end);
        self.nodes.get(first..end).unwrap_or_default()
    }

    pub fn node_at(&self, span: &Span) -> Option<&'t Node> {
        self.nodes_in(span).first().copied()
    }

    pub fn find_word(&self, near: &Span, is_wanted: impl FnMut(&Word<'t>) -> bool) -> Option<Word<'t>> {
        Word::all_in(self.node_at(near)?).find(is_wanted)
    }

    /// The latest `:=` of this name before it.
    pub fn declaration(&self, variable: &Variable) -> Option<&'t Node> {
        let (earlier, _) = self.mentions(variable);
        earlier.iter().rev().find_map(|mention| if let Mention::Declared(node) = mention { Some(*node) } else { None })
    }

    /// The words that read a variable after the tag that sets it, up to the next `:=` of its name.
    pub fn reads(&self, variable: &Variable) -> impl Iterator<Item = Word<'t>> {
        let (_, later) = self.mentions(variable);
        later.iter().map_while(|mention| if let Mention::Read(word) = mention { Some(*word) } else { None })
    }

    /// Those in the tags before that of `variable`, and those in the tags after it.
    fn mentions(&self, variable: &Variable) -> (&[Mention<'t>], &[Mention<'t>]) {
        let all = self.variables.get(variable.span.text()).map_or(&[][..], Vec::as_slice);
        let tag = |mention: &Mention| match mention {
            Mention::Declared(node) | Mention::Read(Word { node, .. }) => node.span.range(),
        };
        let at = variable.span.range().start;
        (&all[..all.partition_point(|it| tag(it).end <= at)], &all[all.partition_point(|it| tag(it).start <= at)..])
    }
}

//! The nodes of one document with their places, built from libyaml's events.
//!
//! What libyaml accepts and Go does not (`[a?b]`, `"\/"`) is refused here as it passes.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::libyaml::{Event, EventKind, Parser, Problem, Scalar, Style};
use super::rewrite::{Rewritten, UNENDED_TAG, UNKNOWN_ESCAPE};
use crate::limits::Exceeded;
use crate::source::Span;
use crate::yaml::scalar::escape;
use crate::yaml::{Error, ErrorKind};

/// How much text may be parsed again in all, so that a long document full of rewrites ends in good time.
const REPARSE_BYTES: usize = 64 << 20;

/// An index into [`Tree::nodes`].
pub type NodeId = usize;

/// Parents come before their children, so the root, if there is one, is first.
#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
}

pub struct Node {
    pub kind: NodeKind,
    /// Offsets from the start of the document.
    pub range: Range<usize>,
    pub has_anchor: bool,
}

pub enum NodeKind {
    Scalar(Scalar),
    Alias(NodeId),
    Sequence(Vec<NodeId>),
    /// Keys and values, alternating.
    Mapping(Vec<NodeId>),
}

impl Tree {
    /// Parses `text`, which has the offsets of `document`. After an error, the tree holds what came before it.
    pub fn parse(text: &str, document: &Span, depth_limit: Exceeded) -> (Self, Result<(), Error>) {
        let mut rewritten = Rewritten::new(text);
        let mut reparsed = 0;
        loop {
            let mut builder = TreeBuilder {
                text,
                document,
                depth_limit,
                rewritten: &rewritten,
                tree: Self::default(),
                open: Vec::new(),
                anchors: FxHashMap::default(),
            };
            let outcome = builder.run();
            let tree = builder.tree;
            let problem = match outcome {
                Ok(()) => return (tree, Ok(())),
                Err(BuildError::Refused(error)) => return (tree, Err(error)),
                Err(BuildError::Libyaml(problem)) => problem,
            };
            reparsed += problem.offset;
            if reparsed > REPARSE_BYTES || !rewritten.work_around(&problem) {
                return (tree, Err(syntax_error(document, rewritten.original_problem(problem))));
            }
        }
    }

    /// The node itself, or the one that it is an alias of.
    pub fn target(&self, id: NodeId) -> NodeId {
        if let NodeKind::Alias(target) = self.nodes[id].kind { target } else { id }
    }

    pub fn is_merge_key(&self, id: NodeId) -> bool {
        let NodeKind::Scalar(Scalar { text, tag, style }) = &self.nodes[id].kind else { return false };
        text == "<<"
            && tag.as_deref().map_or(*style == Style::Plain, |tag| matches!(tag, "!" | "tag:yaml.org,2002:merge"))
    }

    /// What the value of a `<<` key names, in the order of precedence.
    pub fn merged<'a>(&'a self, value: &'a NodeId) -> &'a [NodeId] {
        if let NodeKind::Sequence(items) = &self.nodes[*value].kind { items } else { std::slice::from_ref(value) }
    }
}

fn syntax_error(document: &Span, Problem { message, offset, opened_at, go_line }: Problem) -> Error {
    let opened = opened_at.map(|at| document.part(at..at + 1));
    Error::new(document, offset..offset + 1, ErrorKind::Syntax { problem: message, go_line, opened })
}

enum BuildError {
    Libyaml(Problem),
    Refused(Error),
}

struct OpenCollection {
    id: NodeId,
    /// The offset of the innermost `[` or `{` that is open.
    bracket: Option<usize>,
}

struct TreeBuilder<'a> {
    text: &'a str,
    document: &'a Span,
    depth_limit: Exceeded,
    rewritten: &'a Rewritten<'a>,
    tree: Tree,
    open: Vec<OpenCollection>,
    anchors: FxHashMap<String, NodeId>,
}

impl TreeBuilder<'_> {
    fn run(&mut self) -> Result<(), BuildError> {
        let mut parser = Parser::new(self.rewritten.text());
        loop {
            let Event { kind, range, anchor } = parser.next_event().map_err(BuildError::Libyaml)?;
            if self.is_tag_cut_at_comma(&kind, &range) {
                let message = UNENDED_TAG.into();
                let offset = range.end;
                return Err(BuildError::Libyaml(Problem { message, offset, opened_at: None, go_line: 0 }));
            }
            let range = self.rewritten.original_offset(range.start)..self.rewritten.original_offset(range.end);
            let added = match kind {
                EventKind::DocumentStart => continue,
                EventKind::DocumentEnd => return Ok(()),
                EventKind::CollectionEnd => {
                    self.close(range);
                    continue;
                }
                EventKind::Scalar(scalar) => self.scalar(scalar, &range),
                EventKind::Alias(name) => self.alias(name, &range),
                EventKind::SequenceStart { is_flow } => self.collection(NodeKind::Sequence, is_flow, &range),
                EventKind::MappingStart { is_flow } => self.collection(NodeKind::Mapping, is_flow, &range),
            };
            let id = added.map_err(BuildError::Refused)?;
            if let Some(name) = anchor {
                self.tree.nodes[id].has_anchor = true;
                self.anchors.insert(name, id);
            }
        }
    }

    /// In `[!!str, a]`, Go takes the comma as part of the tag.
    fn is_tag_cut_at_comma(&self, kind: &EventKind, range: &Range<usize>) -> bool {
        let text = self.rewritten.text();
        let last_word = || text.get(range.clone()).and_then(|written| written.split_whitespace().next_back());
        matches!(kind, EventKind::Scalar(Scalar { tag: Some(_), text, style: Style::Plain }) if text.is_empty())
            && text.as_bytes().get(range.end) == Some(&b',')
            && last_word().is_some_and(|word| word.starts_with('!'))
    }

    fn add(&mut self, kind: NodeKind, range: &Range<usize>) -> NodeId {
        let id = self.tree.nodes.len();
        self.tree.nodes.push(Node { kind, range: range.clone(), has_anchor: false });
        if let Some(parent) = self.open.last()
            && let NodeKind::Sequence(children) | NodeKind::Mapping(children) = &mut self.tree.nodes[parent.id].kind
        {
            children.push(id);
        }
        id
    }

    fn bracket(&self) -> Option<usize> {
        self.open.last()?.bracket
    }

    fn collection(
        &mut self,
        kind: fn(Vec<NodeId>) -> NodeKind,
        is_flow: bool,
        range: &Range<usize>,
    ) -> Result<NodeId, Error> {
        if self.open.len() as u64 >= self.depth_limit.allowed {
            return Err(Error::new(self.document, range.clone(), ErrorKind::Exceeded(self.depth_limit)));
        }
        // The mapping in `[a: b]` is in flow style, but has no bracket of its own.
        let has_bracket = is_flow && self.text.get(range.clone()).is_some_and(|text| text.ends_with(['[', '{']));
        let bracket = if has_bracket { Some(range.end - 1) } else { self.bracket() };
        let id = self.add(kind(Vec::new()), range);
        self.open.push(OpenCollection { id, bracket });
        Ok(id)
    }

    /// With no closing bracket, libyaml's mark is at whatever comes next, so the last member is the end.
    fn close(&mut self, closing: Range<usize>) {
        let Some(OpenCollection { id, .. }) = self.open.pop() else { return };
        let nodes = &mut self.tree.nodes;
        nodes[id].range.end = match &nodes[id].kind {
            NodeKind::Sequence(children) | NodeKind::Mapping(children) if closing.is_empty() => {
                children.last().map_or(closing.end, |&last| nodes[last].range.end)
            }
            _ => closing.end,
        };
    }

    fn alias(&mut self, name: String, range: &Range<usize>) -> Result<NodeId, Error> {
        match self.anchors.get(&name) {
            Some(&target) => Ok(self.add(NodeKind::Alias(target), range)),
            None => Err(Error::new(self.document, range.clone(), ErrorKind::UnknownAnchor(name))),
        }
    }

    fn scalar(&mut self, mut scalar: Scalar, range: &Range<usize>) -> Result<NodeId, Error> {
        let written = self.text.get(range.clone()).unwrap_or_default();
        let body = without_properties(written);
        let body_start = range.end - body.len();
        let plain_in_flow = self.bracket().filter(|_| scalar.style == Style::Plain);
        self.rewritten.restore(&mut scalar, body);
        let is_double_quoted = scalar.style == Style::DoubleQuoted;
        let id = self.add(NodeKind::Scalar(scalar), range);
        if let Some(bracket) = plain_in_flow
            && let Some(at) = body.find('?')
        {
            let closing = if self.text[bracket..].starts_with('[') { ']' } else { '}' };
            return Err(self.refuse(format!("did not find expected ',' or '{closing}'"), body_start + at, bracket));
        }
        if is_double_quoted && let Some(at) = escaped_slash(body) {
            return Err(self.refuse(UNKNOWN_ESCAPE.into(), body_start + at, body_start));
        }
        Ok(id)
    }

    fn refuse(&self, message: String, offset: usize, opened_at: usize) -> Error {
        let before = self.text[..offset].replace("\r\n", "\n");
        let lines_before = before.chars().filter(|&character| escape::is_line_break(character)).count();
        let go_line = lines_before + usize::from(lines_before > 0 && message == UNKNOWN_ESCAPE);
        syntax_error(self.document, Problem { message, offset, opened_at: Some(opened_at), go_line })
    }
}

/// A scalar as written, from its first character on: past its anchor, its tag and any comment after them.
pub fn without_properties(mut written: &str) -> &str {
    while let Some(first @ ('&' | '!' | '#')) = written.chars().next() {
        let is_end =
            |character: char| escape::is_line_break(character) || (first != '#' && matches!(character, ' ' | '\t'));
        written = written.split_once(is_end).map_or("", |(_, rest)| rest.trim_start());
    }
    written
}

fn escaped_slash(quoted: &str) -> Option<usize> {
    let mut characters = quoted.char_indices();
    loop {
        let (at, _) = characters.find(|&(_, character)| character == '\\')?;
        if characters.next()?.1 == '/' {
            return Some(at);
        }
    }
}

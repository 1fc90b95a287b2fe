//! From text to definitions. This file has the grammar of tags, and `pipeline` that of what is inside them.

mod cursor;
mod error;
mod lexer;
mod number;
mod pipeline;
mod scope;
mod shortcut;

use std::sync::Arc;

use cursor::Cursor;
pub use error::{ParseError, ParseErrorDetails, ParseErrorKind};
use lexer::{Keyword, Token, TokenKind};
use rustc_hash::FxHashMap;
use scope::Scopes;

use super::Functions;
use super::ast::{Branch, Definition, Invocation, Node, NodeKind};
use super::fmt::{quote, unquote};
use crate::limits::DEEPEST;
use crate::source::{Source, Span};
use crate::value::Str;

type Result<T> = std::result::Result<T, ParseError>;

/// What one file defines.
pub(super) struct ParsedFile {
    /// The file's own text.
    pub root: Arc<Definition>,
    /// Its `define`s and `block`s in the order in which they end, and then the root.
    pub definitions: Vec<Arc<Definition>>,
    /// The one that counts for each name: that which is not empty, or else the last.
    pub by_name: FxHashMap<Str, Arc<Definition>>,
}

pub(super) fn parse(name: &str, source: &Arc<Source>, functions: &Functions) -> Result<ParsedFile> {
    let mut parser = Parser {
        cursor: Cursor::new(name, source),
        functions,
        definitions: Vec::new(),
        by_name: FxHashMap::default(),
        scopes: Scopes::new(),
        open_ranges: 0,
        open_bodies: 0,
        open_parens: 0,
    };
    let body = parser.top_level()?;
    let root = parser.add_definition(name.into(), source.whole(), body)?;
    Ok(ParsedFile { root, definitions: parser.definitions, by_name: parser.by_name })
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    functions: &'a Functions,
    definitions: Vec<Arc<Definition>>,
    by_name: FxHashMap<Str, Arc<Definition>>,
    scopes: Scopes<'a>,
    open_ranges: usize,
    open_bodies: u64,
    open_parens: usize,
}

enum Item {
    Node(Node),
    Terminator(Terminator),
}

/// A tag that ends a body.
struct Terminator {
    is_else: bool,
    open: Token,
    span: Span,
}

impl Terminator {
    const fn name(&self) -> &'static str {
        if self.is_else { "{{else}}" } else { "{{end}}" }
    }
}

impl Parser<'_> {
    fn top_level(&mut self) -> Result<Vec<Node>> {
        let mut nodes = Vec::new();
        while self.cursor.peek().kind != TokenKind::End {
            if let Some(open) = self.eat_define() {
                self.define(open)?;
                continue;
            }
            match self.item()? {
                Item::Node(node) => nodes.push(node),
                Item::Terminator(stray) => {
                    let message = format!("unexpected {}", stray.name());
                    let help = "no `if`, `with` or `range` is open here: remove this tag, or an earlier `{{ end }}`";
                    return Err(self.cursor.syntax_error(stray.span, message).with_help(help));
                }
            }
        }
        Ok(nodes)
    }

    /// Reads `{{ define`, and returns its first token.
    fn eat_define(&mut self) -> Option<Token> {
        let start = self.cursor.position;
        let open = self.cursor.eat(TokenKind::Open)?;
        if self.cursor.eat_past_space(TokenKind::Keyword(Keyword::Define)).is_none() {
            self.cursor.position = start;
            return None;
        }
        Some(open)
    }

    fn define(&mut self, open: Token) -> Result<()> {
        const CONTEXT: &str = "define clause";
        let (name, _) = self.template_name(CONTEXT)?;
        self.cursor.expect(TokenKind::Close, CONTEXT)?;
        self.definition_body(name, self.cursor.span_from(open), CONTEXT)
    }

    /// A definition sees neither the variables nor the loops around it.
    fn definition_body(&mut self, name: Str, tag: Span, context: &str) -> Result<()> {
        let outer_scopes = std::mem::replace(&mut self.scopes, Scopes::new());
        let outer_ranges = std::mem::take(&mut self.open_ranges);
        self.cursor.open_action = None;
        let (body, end) = self.body(&tag)?;
        if end.is_else {
            let error = self.cursor.syntax_error(end.span, format!("unexpected {{{{else}}}} in {context}"));
            return Err(error.with_help("only `if`, `with` and `range` have an `else`"));
        }
        self.scopes = outer_scopes;
        self.open_ranges = outer_ranges;
        self.add_definition(name, tag, body).map(drop)
    }

    fn add_definition(&mut self, name: Str, span: Span, body: Vec<Node>) -> Result<Arc<Definition>> {
        let definition = Arc::new(Definition { name, file_name: Arc::clone(&self.cursor.file_name), span, body });
        match self.by_name.get(&definition.name).filter(|earlier| !earlier.is_empty()) {
            None => _ = self.by_name.insert(definition.name.clone(), Arc::clone(&definition)),
            Some(_) if definition.is_empty() => {}
            Some(earlier) => {
                let message = format!("template: multiple definition of template {}", quote(&definition.name));
                let error = self.cursor.syntax_error(definition.span.first_line(), message);
                return Err(error
                    .with_related(earlier.span.clone(), "also defined here")
                    .with_help("rename one of them"));
            }
        }
        self.definitions.push(Arc::clone(&definition));
        Ok(definition)
    }

    /// The nodes after the tag `opening`, and the `else` or `end` that follows them.
    fn body(&mut self, opening: &Span) -> Result<(Vec<Node>, Terminator)> {
        self.nested(opening, |parser| {
            let mut nodes = Vec::new();
            while parser.cursor.peek().kind != TokenKind::End {
                match parser.item()? {
                    Item::Node(node) => nodes.push(node),
                    Item::Terminator(terminator) => return Ok((nodes, terminator)),
                }
            }
            let help = "this tag, or one inside it, lacks its `{{ end }}`";
            Err(parser.cursor.syntax_error(opening.clone(), "unexpected EOF").with_help(help))
        })
    }

    /// Bounds the recursion, which Go leaves to its growing stack.
    fn nested<T>(&mut self, opening: &Span, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.open_bodies == DEEPEST {
            let error = self.cursor.syntax_error(opening.clone(), format!("more than {DEEPEST} levels of nesting"));
            return Err(error.with_help("no flag raises this limit: nest fewer actions"));
        }
        self.open_bodies += 1;
        let result = parse(self);
        self.open_bodies -= 1;
        result
    }

    fn item(&mut self) -> Result<Item> {
        let token = self.cursor.next_past_space();
        let kind = match token.kind {
            TokenKind::Text => NodeKind::Text,
            TokenKind::Comment => NodeKind::Comment,
            TokenKind::Open => {
                self.cursor.open_action = Some(token);
                let item = self.action(token);
                self.cursor.open_action = None;
                return item;
            }
            _ => return Err(self.cursor.unexpected(token, "input")),
        };
        Ok(Item::Node(Node { span: self.cursor.span(token), kind }))
    }

    fn action(&mut self, open: Token) -> Result<Item> {
        let keyword = match self.cursor.peek_past_space().kind {
            TokenKind::Keyword(keyword) if keyword != Keyword::Define => keyword,
            _ => {
                let kind = NodeKind::Action(self.pipeline("command", TokenKind::Close)?.with_shortcut());
                return Ok(Item::Node(Node { span: self.cursor.span_from(open), kind }));
            }
        };
        self.cursor.next();
        match keyword {
            Keyword::Else | Keyword::End => self.terminator(open, keyword == Keyword::Else).map(Item::Terminator),
            Keyword::Break => self.loop_exit(open, "{{break}}", NodeKind::Break).map(Item::Node),
            Keyword::Continue => self.loop_exit(open, "{{continue}}", NodeKind::Continue).map(Item::Node),
            Keyword::Template | Keyword::Block => self.invocation(open, keyword == Keyword::Block).map(Item::Node),
            _ => self.branch(open, keyword).map(Item::Node),
        }
    }

    /// Of `else if` and `else with`, the second keyword is left to be read.
    fn terminator(&mut self, open: Token, is_else: bool) -> Result<Terminator> {
        if !(is_else && matches!(self.cursor.peek_past_space().kind, TokenKind::Keyword(Keyword::If | Keyword::With))) {
            self.cursor.expect(TokenKind::Close, if is_else { "else" } else { "end" })?;
        }
        Ok(Terminator { is_else, open, span: self.cursor.span_from(open) })
    }

    fn loop_exit(&mut self, open: Token, name: &str, kind: NodeKind) -> Result<Node> {
        self.cursor.expect(TokenKind::Close, name)?;
        let span = self.cursor.span_from(open);
        if self.open_ranges == 0 {
            let error = self.cursor.syntax_error(span, format!("{name} outside {{{{range}}}}"));
            return Err(error.with_help("it must stand in the body of a `range`, within the same `define`"));
        }
        Ok(Node { span, kind })
    }

    fn invocation(&mut self, open: Token, is_block: bool) -> Result<Node> {
        let context = if is_block { "block clause" } else { "template clause" };
        let (name, name_span) = self.template_name(context)?;
        let has_data = is_block || self.cursor.eat_past_space(TokenKind::Close).is_none();
        let data = if has_data { Some(self.pipeline(context, TokenKind::Close)?) } else { None };
        let span = self.cursor.span_from(open);
        if is_block {
            self.definition_body(name.clone(), span.clone(), context)?;
        }
        Ok(Node { span, kind: NodeKind::Template(Box::new(Invocation { name, name_span, data })) })
    }

    fn template_name(&mut self, context: &str) -> Result<(Str, Span)> {
        let token = self.cursor.expect(TokenKind::String, context)?;
        Ok((self.string(token)?, self.cursor.span(token)))
    }

    fn string(&self, token: Token) -> Result<Str> {
        unquote(self.cursor.text(token)).map(Str::from).ok_or_else(|| {
            let help = "the string has an unknown escape: double the backslash, or use `backquotes`";
            self.cursor.syntax_error(self.cursor.span(token), "invalid syntax").with_help(help)
        })
    }

    fn branch(&mut self, open: Token, keyword: Keyword) -> Result<Node> {
        let (context, make_kind): (_, fn(_) -> _) = match keyword {
            Keyword::If => ("if", NodeKind::If),
            Keyword::With => ("with", NodeKind::With),
            _ => ("range", NodeKind::Range),
        };
        let outside = self.scopes.enter();
        let pipeline = self.pipeline(context, TokenKind::Close)?;
        // `with` and `range` need the value on the stack, and only `if` does not.
        let pipeline = if keyword == Keyword::If { pipeline.with_shortcut() } else { pipeline };
        let span = self.cursor.span_from(open);

        self.scopes.enter();
        let loops = usize::from(keyword == Keyword::Range);
        self.open_ranges += loops;
        let (body, terminator) = self.body(&span)?;
        self.open_ranges -= loops;

        let end_tag = terminator.span.clone();
        let mut branch = Box::new(Branch { pipeline, body, else_tag: None, otherwise: Vec::new(), end_tag });
        if terminator.is_else {
            self.else_arm(&mut branch, keyword, &span, terminator)?;
        }
        self.scopes.leave(outside);
        Ok(Node { span, kind: make_kind(branch) })
    }

    fn else_arm(&mut self, branch: &mut Branch, keyword: Keyword, opening: &Span, tag: Terminator) -> Result<()> {
        if self.cursor.eat(TokenKind::Keyword(keyword)).is_some() {
            let chained = self.nested(opening, |parser| parser.branch(tag.open, keyword))?;
            branch.else_tag = Some(chained.span.clone());
            branch.end_tag = chained.branch().map_or(tag.span, |last| last.end_tag.clone());
            branch.otherwise = vec![chained];
            return Ok(());
        }
        let (otherwise, end) = self.body(opening)?;
        if end.is_else {
            let error = self.cursor.syntax_error(end.span, "expected end; found {{else}}");
            return Err(error.with_related(tag.span, "the first `else`").with_help("a plain `else` must come last"));
        }
        branch.else_tag = Some(tag.span);
        branch.otherwise = otherwise;
        branch.end_tag = end.span;
        Ok(())
    }
}

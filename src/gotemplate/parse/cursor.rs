//! The parser's place among the tokens, and errors that are reported from there.

use std::sync::Arc;

use super::error::{LexError, ParseError, ParseErrorDetails, ParseErrorKind};
use super::lexer::{Token, TokenKind, tokenize};
use crate::gotemplate::fmt::quote;
use crate::gotemplate::unicode::runes;
use crate::source::{Source, Span};

pub(super) struct Cursor<'a> {
    pub file_name: Arc<str>,
    pub source: &'a Arc<Source>,
    /// The `{{` of the action that is being read.
    pub open_action: Option<Token>,
    /// The index of the next token. Set it back to read tokens again.
    pub position: usize,
    tokens: Vec<Token>,
    /// The index of the last token looked at.
    furthest: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(file_name: &str, source: &'a Arc<Source>) -> Self {
        let tokens = tokenize(source.text());
        Self { file_name: file_name.into(), source, open_action: None, position: 0, tokens, furthest: 0 }
    }

    pub(super) fn peek(&mut self) -> Token {
        self.furthest = self.furthest.max(self.position);
        self.tokens[self.position]
    }

    /// The last token is never passed.
    pub(super) fn next(&mut self) -> Token {
        let token = self.peek();
        self.position = (self.position + 1).min(self.tokens.len() - 1);
        token
    }

    pub(super) fn peek_past_space(&mut self) -> Token {
        self.eat(TokenKind::Space);
        self.peek()
    }

    pub(super) fn next_past_space(&mut self) -> Token {
        self.eat(TokenKind::Space);
        self.next()
    }

    pub(super) fn eat(&mut self, kind: TokenKind) -> Option<Token> {
        (self.peek().kind == kind).then(|| self.next())
    }

    pub(super) fn eat_past_space(&mut self, kind: TokenKind) -> Option<Token> {
        self.eat(TokenKind::Space);
        self.eat(kind)
    }

    pub(super) fn expect(&mut self, kind: TokenKind, context: &str) -> Result<Token, ParseError> {
        let token = self.next_past_space();
        if token.kind == kind { Ok(token) } else { Err(self.unexpected(token, context)) }
    }

    pub(super) fn text(&self, token: Token) -> &'a str {
        &self.source.text()[token.start..token.end]
    }

    pub(super) fn span(&self, token: Token) -> Span {
        self.source.span(token.start..token.end)
    }

    /// From the start of `first` to the end of the last token that was read.
    pub(super) fn span_from(&self, first: Token) -> Span {
        self.source.span(first.start..self.tokens[self.position.saturating_sub(1)].end)
    }

    pub(super) fn error(&self, span: Span, kind: ParseErrorKind) -> ParseError {
        let location = self.location(self.tokens[self.furthest]);
        let unclosed =
            self.open_action.filter(|&open| self.lacks_its_end(open) && span.line() > self.span(open).line());
        let error = ParseError(Box::new(ParseErrorDetails { span, kind, related: None, help: None, location }));
        match unclosed {
            Some(open) => error.with_related(self.span(open), "this action never ends").with_help("add its `}}`"),
            None => error,
        }
    }

    /// An action without its `}}` takes the text after it for code, and fails there.
    fn lacks_its_end(&self, open: Token) -> bool {
        self.source.text()[open.end..].split_once("}}").is_none_or(|(inside, _)| inside.contains("{{"))
    }

    pub(super) fn syntax_error(&self, span: Span, message: impl Into<String>) -> ParseError {
        self.error(span, ParseErrorKind::Syntax(message.into()))
    }

    pub(super) fn unexpected(&self, token: Token, context: &str) -> ParseError {
        if let TokenKind::Error(error) = token.kind {
            return self.lexical_error(token, error);
        }
        let error = self.syntax_error(self.span(token), format!("unexpected {} in {context}", self.describe(token)));
        error.with_help(match (token.kind, self.text(token)) {
            (_, "}") => "end the action with `}}`",
            (_, "{") => "actions do not nest: inside one, use parentheses in place of `{{ }}`",
            (_, "/") => "a comment is written `{{/* ... */}}` or `{{- /* ... */ -}}`, with exactly that spacing",
            (_, "\\") => "quotes inside an action need no backslash",
            (_, "=" | "!" | "<" | ">" | "&" | "*" | "%") => {
                "templates have no operators: call a function, as in `eq .a .b`, `not .a` or `and .a .b`"
            }
            (TokenKind::Comma, _) => "separate arguments with spaces",
            (TokenKind::LeftParen, _) => "a call is written `name a b`, or `(name a b)` as an argument",
            _ if context.ends_with("clause") => "a template's name is one string in double quotes",
            _ => "remove it, or check the action for a missing space or `}}`",
        })
    }

    fn lexical_error(&self, token: Token, error: LexError) -> ParseError {
        let mut message = error.message(self.text(token));
        let earlier_line = self.open_action.filter(|&open| self.location(open) != self.location(token));
        if let Some(open) = earlier_line {
            let subject = if error == LexError::UnclosedAction { "" } else { " in action" };
            message = format!("{message}{subject} started at {}", self.location(open));
        }
        let span = match (error, self.open_action) {
            (LexError::BadCharacter(_), _) => self.source.span(token.end..token.end + 1),
            (LexError::UnclosedAction, Some(open)) => self.span(open),
            (LexError::UnclosedParen, Some(open)) => self.source.span(open.start..token.end),
            _ => self.span(token).first_line(),
        };
        self.syntax_error(span, message).with_help(error.help(self.text(token)))
    }

    fn location(&self, token: Token) -> String {
        format!("{}:{}", self.file_name, self.source.line_of(token.start))
    }

    fn describe(&self, token: Token) -> String {
        const MAX_SHOWN: usize = 10;
        let text = self.text(token).as_bytes();
        match token.kind {
            TokenKind::End => "EOF".into(),
            TokenKind::Keyword(_) | TokenKind::Dot | TokenKind::Nil => format!("<{}>", self.text(token)),
            _ if text.len() <= MAX_SHOWN => quote(text),
            _ => quote(&text[..runes(text).take(MAX_SHOWN).map(|(_, bytes)| bytes.len()).sum()]) + "...",
        }
    }
}

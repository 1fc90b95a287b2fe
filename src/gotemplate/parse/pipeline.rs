//! The grammar of pipelines, commands and expressions.

use std::sync::Arc;

use super::lexer::{Token, TokenKind};
use super::{ParseErrorKind, Parser, Result, number};
use crate::gotemplate::ast::{Chain, Command, Expression, ExpressionKind, Field, Number, Pipeline, Variable};
use crate::gotemplate::fmt::quote;
use crate::text::nearest;
use crate::value::Value;

/// Go's own bound on parentheses.
const MAX_PAREN_DEPTH: usize = 10_000;

impl Parser<'_> {
    /// Reads a pipeline and the `terminator` after it. `context` names it in messages.
    pub(super) fn pipeline(&mut self, context: &str, terminator: TokenKind) -> Result<Pipeline> {
        let first = self.cursor.peek_past_space();
        let (names, is_assignment) = self.declared_names(context)?;
        let variables = names.into_iter().map(|name| self.bind(name, is_assignment)).collect();
        let mut commands = Vec::with_capacity(1);
        while self.cursor.eat_past_space(terminator).is_none() {
            commands.push(self.command(context)?);
        }
        let Some(last) = commands.last() else {
            let error = self.cursor.syntax_error(self.cursor.span_from(first), format!("missing value for {context}"));
            return Err(error.with_help("write a value here, such as `.` or a function call"));
        };
        if let Some(stage) = commands.iter().skip(1).position(|command| is_constant(&command.head)) {
            let message = format!("non executable command in pipeline stage {}", stage + 2);
            let error = self.cursor.syntax_error(commands[stage + 1].head.span.clone(), message);
            return Err(error.with_help("only a function can follow `|`"));
        }
        let span = self.cursor.source.span(first.start..last.span.range().end);
        Ok(Pipeline { span, variables, is_assignment, commands, shortcut: None })
    }

    /// Reads `$x :=`, `$x =` or `$key, $value :=`, and says whether it assigns.
    fn declared_names(&mut self, context: &str) -> Result<(Vec<Token>, bool)> {
        let mut names = Vec::new();
        loop {
            let start = self.cursor.position;
            let Some(name) = self.cursor.eat_past_space(TokenKind::Variable) else { return Ok((names, false)) };
            let after = self.cursor.next_past_space();
            if !matches!(after.kind, TokenKind::Declare | TokenKind::Assign | TokenKind::Comma) {
                self.cursor.position = start;
                return Ok((names, false));
            }
            names.push(name);
            if after.kind != TokenKind::Comma {
                return Ok((names, after.kind == TokenKind::Assign));
            }
            let message = if context != "range" || names.len() > 1 {
                format!("too many declarations in {context}")
            } else if matches!(
                self.cursor.peek_past_space().kind,
                TokenKind::Variable | TokenKind::Close | TokenKind::RightParen
            ) {
                continue;
            } else {
                "range can only initialize variables".into()
            };
            let help = "only `range` declares more than one variable: `range $key, $value := ...`";
            return Err(self.cursor.syntax_error(self.cursor.span(after), message).with_help(help));
        }
    }

    /// Go lets an unknown variable be assigned until that runs, so it gets a slot, which stays empty.
    fn bind(&mut self, name: Token, is_assignment: bool) -> Variable {
        let text = self.cursor.text(name);
        let binding = self.scopes.find(text).filter(|_| is_assignment).unwrap_or_else(|| self.scopes.declare(text));
        Variable { span: self.cursor.span(name), binding }
    }

    /// Reads a command, and the `|` after it.
    fn command(&mut self, context: &str) -> Result<Command> {
        let first = self.cursor.peek();
        let head = self.operand()?.ok_or_else(|| self.cursor.unexpected(first, context))?;
        let mut arguments = Vec::new();
        while self.cursor.eat(TokenKind::Space).is_some() {
            arguments.extend(self.operand()?);
        }
        let next = self.cursor.peek();
        if !matches!(next.kind, TokenKind::Close | TokenKind::RightParen) && self.cursor.eat(TokenKind::Pipe).is_none()
        {
            return Err(self.cursor.unexpected(next, "operand"));
        }
        let span = self.cursor.source.span(first.start..arguments.last().unwrap_or(&head).span.range().end);
        Ok(Command { span, head, arguments })
    }

    /// A term with the fields that follow it, if one starts here.
    fn operand(&mut self) -> Result<Option<Expression>> {
        let first = self.cursor.peek();
        let Some(receiver) = self.term(first)? else { return Ok(None) };
        let mut fields = Vec::new();
        while let Some(field) = self.cursor.eat(TokenKind::Field) {
            fields.push(Field { span: self.cursor.span(field), name: self.cursor.text(field)[1..].into() });
        }
        if fields.is_empty() {
            return Ok(Some(receiver));
        }
        let span = self.cursor.span_from(first);
        if first.kind != TokenKind::Field && is_constant(&receiver) {
            let message = format!("unexpected . after term {}", quote(receiver.span.text().as_bytes()));
            return Err(self
                .cursor
                .syntax_error(span, message)
                .with_help("put a space before the field, or drop a dot"));
        }
        Ok(Some(Expression { span, kind: ExpressionKind::Chain(Box::new(Chain { receiver, fields })) }))
    }

    fn term(&mut self, token: Token) -> Result<Option<Expression>> {
        let kind = match token.kind {
            TokenKind::Field => {
                let span = self.cursor.source.span(token.start..token.start);
                return Ok(Some(Expression { span, kind: ExpressionKind::Dot }));
            }
            TokenKind::LeftParen => return self.parenthesized(token).map(Some),
            TokenKind::Dot => ExpressionKind::Dot,
            TokenKind::Nil => ExpressionKind::Nil,
            TokenKind::Bool => ExpressionKind::Literal(Value::Bool(self.cursor.text(token) == "true")),
            TokenKind::String => ExpressionKind::Literal(self.string(token)?.into()),
            TokenKind::Character => self.number(token, number::character, "strings take double quotes")?,
            TokenKind::Complex => {
                self.number(token, number::complex, "templates have no operators: use `add` or `sub`")?
            }
            TokenKind::Number => {
                self.number(token, number::simple, "quote it if it is text; `{{-` and `-}}` need a space")?
            }
            TokenKind::Variable => self.variable(token)?,
            TokenKind::Identifier => self.function(token)?,
            _ => return Ok(None),
        };
        self.cursor.next();
        Ok(Some(Expression { span: self.cursor.span(token), kind }))
    }

    fn parenthesized(&mut self, open: Token) -> Result<Expression> {
        if self.open_parens == MAX_PAREN_DEPTH {
            let error = self.cursor.syntax_error(self.cursor.span(open), "max expression depth exceeded");
            return Err(error.with_help("keep intermediate results in variables"));
        }
        self.cursor.next();
        self.open_parens += 1;
        let pipeline = self.pipeline("parenthesized pipeline", TokenKind::RightParen)?;
        self.open_parens -= 1;
        Ok(Expression { span: self.cursor.span_from(open), kind: ExpressionKind::Pipeline(Box::new(pipeline)) })
    }

    fn number(
        &self,
        token: Token,
        read: fn(&str) -> std::result::Result<Number, String>,
        help: &str,
    ) -> Result<ExpressionKind> {
        match read(self.cursor.text(token)) {
            Ok(number) => Ok(ExpressionKind::Number(Box::new(number))),
            Err(message) => Err(self.cursor.syntax_error(self.cursor.span(token), message).with_help(help)),
        }
    }

    fn variable(&self, token: Token) -> Result<ExpressionKind> {
        let name = self.cursor.text(token);
        let span = self.cursor.span(token);
        match self.scopes.find(name) {
            Some(binding) => Ok(ExpressionKind::Variable(Variable { span, binding })),
            None => Err(self.cursor.error(span, ParseErrorKind::UndefinedVariable(name.into())).with_suggestion(
                nearest(name, self.scopes.names().iter().copied().skip(1)),
                &format!("declare it first with `{name} := ...`; a variable ends at the `end` of its block"),
            )),
        }
    }

    fn function(&self, token: Token) -> Result<ExpressionKind> {
        let name = self.cursor.text(token);
        self.functions.get(name).map(|function| ExpressionKind::Function(Arc::clone(function))).ok_or_else(|| {
            self.cursor.error(self.cursor.span(token), ParseErrorKind::UndefinedFunction(name.into())).with_suggestion(
                nearest(name, self.functions.names().into_iter().chain(["if", "else", "end", "range", "with"])),
                &format!("a field is written `.{name}`, a variable `${name}` and a string `\"{name}\"`"),
            )
        })
    }
}

/// Whether it can neither be called nor have fields.
const fn is_constant(expression: &Expression) -> bool {
    use ExpressionKind::{Dot, Literal, Nil, Number};
    matches!(expression.kind, Nil | Literal(_) | Number(_) | Dot)
}

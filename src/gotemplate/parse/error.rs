//! Why a template does not parse.

use std::fmt;

use crate::gotemplate::fmt::quote;
use crate::gotemplate::unicode::is_print;
use crate::source::{Diagnostic, Help, Span};

/// A syntax error. It displays as Go's whole message.
#[derive(Clone, Debug)]
pub struct ParseError(pub(super) Box<ParseErrorDetails>);

/// The parts of a [`ParseError`], boxed so that a `Result` which holds one stays small.
#[derive(Clone, Debug)]
pub struct ParseErrorDetails {
    pub span: Span,
    pub kind: ParseErrorKind,
    /// Another place that explains it, such as the tag that was never closed.
    pub related: Option<(Span, &'static str)>,
    pub help: Option<Help>,
    /// `NAME:LINE`, where the line is Go's: that of the last token read.
    pub(super) location: String,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseErrorKind {
    #[error("function {} not defined", quote(.0.as_bytes()))]
    UndefinedFunction(String),
    #[error("undefined variable {}", quote(.0.as_bytes()))]
    UndefinedVariable(String),
    #[error("{0}")]
    Syntax(String),
}

impl ParseError {
    pub fn to_diagnostic(&self) -> Diagnostic {
        let mut diagnostic = Diagnostic::error(self.kind.to_string()).at(&self.span);
        if let Some((span, text)) = &self.related {
            diagnostic = diagnostic.related(span.in_file(), *text);
        }
        self.help.iter().cloned().fold(diagnostic, Diagnostic::help)
    }

    /// Keeps any help that it has already, which is nearer the cause.
    pub(super) fn with_help(mut self, help: impl Into<Help>) -> Self {
        self.0.help.get_or_insert_with(|| help.into());
        self
    }

    /// Adds "did you mean" if there is a suggestion, and `otherwise` if not.
    pub(super) fn with_suggestion(self, nearest: Option<&str>, otherwise: &str) -> Self {
        self.with_help(nearest.map_or_else(|| otherwise.into(), |name| Help::Suggestion(name.into())))
    }

    pub(super) fn with_related(mut self, span: Span, text: &'static str) -> Self {
        self.0.related = Some((span, text));
        self
    }
}

impl std::ops::Deref for ParseError {
    type Target = ParseErrorDetails;

    fn deref(&self) -> &ParseErrorDetails {
        &self.0
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "template: {}: {}", self.location, self.kind)
    }
}

impl std::error::Error for ParseError {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LexError {
    UnclosedAction,
    UnclosedComment,
    TextAfterComment,
    UnclosedParen,
    UnopenedParen,
    UnclosedString,
    UnclosedRawString,
    UnclosedCharacter,
    LoneColon,
    BadNumber,
    /// One that may not follow a name.
    BadCharacter(char),
    Unrecognized(char),
}

impl LexError {
    /// Go's message, given the text of the token so far.
    pub(super) fn message(self, token: &str) -> String {
        match self {
            Self::UnclosedAction => "unclosed action".into(),
            Self::UnclosedComment => "unclosed comment".into(),
            Self::TextAfterComment => "comment ends before closing delimiter".into(),
            Self::UnclosedParen => "unclosed left paren".into(),
            Self::UnopenedParen => "unexpected right paren".into(),
            Self::UnclosedString => "unterminated quoted string".into(),
            Self::UnclosedRawString => "unterminated raw quoted string".into(),
            Self::UnclosedCharacter => "unterminated character constant".into(),
            Self::LoneColon => "expected :=".into(),
            Self::BadNumber => format!("bad number syntax: {}", quote(token.as_bytes())),
            Self::BadCharacter(character) => format!("bad character {}", code_point(character)),
            Self::Unrecognized(character) => format!("unrecognized character in action: {}", code_point(character)),
        }
    }

    pub(super) fn help(self, token: &str) -> &'static str {
        match self {
            Self::UnclosedAction | Self::BadCharacter('}') => "end the action with `}}`",
            Self::UnclosedComment => "end the comment with `*/}}`",
            Self::TextAfterComment => "write `*/}}` or `*/ -}}`, with exactly that spacing",
            Self::UnclosedParen => "add the missing `)`",
            Self::UnopenedParen => "remove this `)`, or add the missing `(`",
            Self::UnclosedString => "close the string on the same line; only one in `backquotes` may span lines",
            Self::UnclosedRawString => "add the closing backquote",
            Self::UnclosedCharacter => "strings take double quotes; single quotes hold one character",
            Self::LoneColon => "declare a variable with `:=`",
            Self::BadNumber if token.starts_with('-') => "a trim marker needs a space after it: `{{- `",
            Self::BadNumber => "put text in double quotes; a key that starts with a digit is read with `index`",
            Self::BadCharacter('-' | '/') => {
                "a name has only letters, digits and `_`: read other keys with `index .map \"my-key\"`, and put a \
                 space before `-}}`"
            }
            Self::BadCharacter('[') => "templates have no brackets: write `index .list 0` or `index .map \"key\"`",
            Self::BadCharacter('“' | '”' | '‘' | '’') | Self::Unrecognized('“' | '”' | '‘' | '’') => {
                "replace the curly quote with a straight `\"`"
            }
            Self::BadCharacter(_) => "put a space between the name and what follows it",
            Self::Unrecognized(_) => "remove the character, or put it in a string",
        }
    }
}

/// What `%#U` prints.
fn code_point(character: char) -> String {
    let code = u32::from(character);
    if is_print(character) { format!("U+{code:04X} '{character}'") } else { format!("U+{code:04X}") }
}

//! Splits a template into tokens.

use super::error::LexError;
use crate::gotemplate::unicode::{is_digit, is_letter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Text,
    /// A whole tag that holds a comment.
    Comment,
    /// `{{`
    Open,
    /// `}}`
    Close,
    Space,
    /// `=`
    Assign,
    /// `:=`
    Declare,
    Pipe,
    Comma,
    LeftParen,
    RightParen,
    /// Any other printable ASCII character, which the grammar has no use for.
    Symbol,
    String,
    Character,
    Number,
    /// `1+2i`
    Complex,
    Bool,
    Nil,
    Dot,
    Field,
    Variable,
    Identifier,
    Keyword(Keyword),
    /// The last token of a text that has a lexical error.
    Error(LexError),
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keyword {
    Block,
    Break,
    Continue,
    Define,
    Else,
    End,
    If,
    Range,
    Template,
    With,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub start: usize,
    pub end: usize,
}

const SPACES: [char; 4] = [' ', '\t', '\r', '\n'];

/// The `-` and the space beside it.
const TRIM_MARKER_LENGTH: usize = 2;

/// The tokens of `text`, of which the last is [`TokenKind::End`] or [`TokenKind::Error`].
///
/// A lexical error is a token because Go reports a syntax error that comes before it first.
pub(super) fn tokenize(text: &str) -> Vec<Token> {
    let mut lexer = Lexer { text, start: 0, position: 0, tokens: Vec::new() };
    let last = lexer.read_all().map_or_else(TokenKind::Error, |()| TokenKind::End);
    lexer.emit(last);
    lexer.tokens
}

struct Lexer<'a> {
    text: &'a str,
    /// Where the token that is being read starts.
    start: usize,
    position: usize,
    tokens: Vec<Token>,
}

impl<'a> Lexer<'a> {
    fn read_all(&mut self) -> Result<(), LexError> {
        while let Some(length) = self.rest().find("{{") {
            let (before, tag) = self.rest().split_at(length);
            let trims = tag.strip_prefix("{{-").is_some_and(|inside| inside.starts_with(SPACES));
            self.emit_text(if trims { before.trim_end_matches(SPACES) } else { before });
            self.skip_to(self.text.len() - tag.len());
            self.read_tag(if trims { TRIM_MARKER_LENGTH } else { 0 })?;
        }
        self.emit_text(self.rest());
        Ok(())
    }

    fn emit_text(&mut self, text: &str) {
        if !text.is_empty() {
            self.position += text.len();
            self.emit(TokenKind::Text);
        }
    }

    fn read_tag(&mut self, marker_length: usize) -> Result<(), LexError> {
        let tag_start = self.position;
        self.skip_to(tag_start + "{{".len() + marker_length);
        let trims = if self.eat("/*") {
            self.read_comment(tag_start)?
        } else {
            self.tokens.push(Token { kind: TokenKind::Open, start: tag_start, end: tag_start + "{{".len() });
            self.read_action()?
        };
        if trims {
            self.skip_to(self.text.len() - self.rest().trim_start_matches(SPACES).len());
        }
        Ok(())
    }

    /// Returns whether the tag ends with a trim marker.
    fn read_comment(&mut self, tag_start: usize) -> Result<bool, LexError> {
        self.position += self.rest().find("*/").ok_or(LexError::UnclosedComment)? + "*/".len();
        let marker_length = self.closing_marker_length().ok_or(LexError::TextAfterComment)?;
        self.start = tag_start;
        self.position += marker_length + "}}".len();
        self.emit(TokenKind::Comment);
        Ok(marker_length > 0)
    }

    /// Returns whether the tag ends with a trim marker.
    fn read_action(&mut self) -> Result<bool, LexError> {
        let mut open_parens = 0_usize;
        loop {
            if let Some(marker_length) = self.closing_marker_length() {
                if open_parens > 0 {
                    return Err(LexError::UnclosedParen);
                }
                self.skip_to(self.position + marker_length);
                self.position += "}}".len();
                self.emit(TokenKind::Close);
                return Ok(marker_length > 0);
            }
            let kind = self.read_token()?;
            match kind {
                TokenKind::LeftParen => open_parens += 1,
                TokenKind::RightParen => open_parens = open_parens.checked_sub(1).ok_or(LexError::UnopenedParen)?,
                _ => {}
            }
            self.emit(kind);
        }
    }

    /// If the tag ends here, the length of its trim marker.
    fn closing_marker_length(&self) -> Option<usize> {
        if self.rest().starts_with("}}") {
            return Some(0);
        }
        self.rest().strip_prefix(SPACES)?.starts_with("-}}").then_some(TRIM_MARKER_LENGTH)
    }

    fn read_token(&mut self) -> Result<TokenKind, LexError> {
        let first = self.advance().ok_or(LexError::UnclosedAction)?;
        Ok(match first {
            _ if SPACES.contains(&first) => {
                while self.closing_marker_length().is_none() && self.eat_one_of(" \t\r\n") {}
                TokenKind::Space
            }
            '=' => TokenKind::Assign,
            ':' if self.eat("=") => TokenKind::Declare,
            ':' => return Err(LexError::LoneColon),
            '|' => TokenKind::Pipe,
            ',' => TokenKind::Comma,
            '(' => TokenKind::LeftParen,
            ')' => TokenKind::RightParen,
            '"' => self.read_quoted('"').map(|()| TokenKind::String).ok_or(LexError::UnclosedString)?,
            '\'' => self.read_quoted('\'').map(|()| TokenKind::Character).ok_or(LexError::UnclosedCharacter)?,
            '`' => {
                self.position += self.rest().find('`').ok_or(LexError::UnclosedRawString)? + 1;
                TokenKind::String
            }
            '$' => self.read_word().map(|_| TokenKind::Variable)?,
            '.' if self.rest().starts_with(|next: char| !next.is_ascii_digit()) => {
                if self.read_word()? == "." {
                    TokenKind::Dot
                } else {
                    TokenKind::Field
                }
            }
            '.' | '+' | '-' | '0'..='9' => self.read_number()?,
            _ if is_word_character(first) => kind_of_word(self.read_word()?),
            '!'..='~' => TokenKind::Symbol,
            _ => return Err(LexError::Unrecognized(first)),
        })
    }

    fn read_quoted(&mut self, delimiter: char) -> Option<()> {
        let mut advance_in_line = || self.advance().filter(|&character| character != '\n');
        loop {
            match advance_in_line()? {
                '\\' => _ = advance_in_line()?,
                character if character == delimiter => return Some(()),
                _ => {}
            }
        }
    }

    fn read_word(&mut self) -> Result<&'a str, LexError> {
        self.eat_while(is_word_character);
        let may_follow = |next| SPACES.contains(&next) || ".,|:()".contains(next) || self.rest().starts_with("}}");
        match self.rest().chars().next() {
            Some(next) if !may_follow(next) => Err(LexError::BadCharacter(next)),
            _ => Ok(&self.text[self.start..self.position]),
        }
    }

    fn read_number(&mut self) -> Result<TokenKind, LexError> {
        self.position = self.start;
        self.read_real_or_imaginary()?;
        if !self.rest().starts_with(['+', '-']) {
            return Ok(TokenKind::Number);
        }
        self.read_real_or_imaginary()?;
        if self.text[..self.position].ends_with('i') { Ok(TokenKind::Complex) } else { Err(LexError::BadNumber) }
    }

    /// Reads all that looks like a number. The parser finds out whether it is one.
    fn read_real_or_imaginary(&mut self) -> Result<(), LexError> {
        self.eat_one_of("+-");
        let (radix, exponent_marks) = match self.eat("0") {
            true if self.eat_one_of("xX") => (16, "pP"),
            true if self.eat_one_of("oO") => (8, ""),
            true if self.eat_one_of("bB") => (2, ""),
            _ => (10, "eE"),
        };
        self.eat_digits(radix);
        if self.eat(".") {
            self.eat_digits(radix);
        }
        if self.eat_one_of(exponent_marks) {
            self.eat_one_of("+-");
            self.eat_digits(10);
        }
        self.eat("i");
        if self.rest().starts_with(is_word_character) {
            self.advance();
            return Err(LexError::BadNumber);
        }
        Ok(())
    }

    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    fn advance(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|character| self.position += character.len_utf8())
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let is_next = self.rest().starts_with(prefix);
        if is_next {
            self.position += prefix.len();
        }
        is_next
    }

    fn eat_one_of(&mut self, characters: &str) -> bool {
        self.rest().starts_with(|next| characters.contains(next)) && self.advance().is_some()
    }

    fn eat_while(&mut self, belongs: impl Fn(char) -> bool) {
        self.position = self.text.len() - self.rest().trim_start_matches(belongs).len();
    }

    fn eat_digits(&mut self, radix: u32) {
        self.eat_while(|character| character == '_' || character.is_digit(radix));
    }

    const fn skip_to(&mut self, position: usize) {
        self.start = position;
        self.position = position;
    }

    fn emit(&mut self, kind: TokenKind) {
        self.tokens.push(Token { kind, start: self.start, end: self.position });
        self.start = self.position;
    }
}

fn is_word_character(character: char) -> bool {
    character == '_' || is_letter(character) || is_digit(character)
}

fn kind_of_word(word: &str) -> TokenKind {
    TokenKind::Keyword(match word {
        "block" => Keyword::Block,
        "break" => Keyword::Break,
        "continue" => Keyword::Continue,
        "define" => Keyword::Define,
        "else" => Keyword::Else,
        "end" => Keyword::End,
        "if" => Keyword::If,
        "range" => Keyword::Range,
        "template" => Keyword::Template,
        "with" => Keyword::With,
        "true" | "false" => return TokenKind::Bool,
        "nil" => return TokenKind::Nil,
        _ => return TokenKind::Identifier,
    })
}

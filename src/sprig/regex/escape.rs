//! Reads the tokens of a Go pattern that are longer than one character: escapes, named classes and counts.

use super::error::{Error, ErrorCode};

/// A class without members.
pub(super) const NOTHING: &str = r"[^\x00-\x{10FFFF}]";

const POSIX_CLASSES: [&str; 14] = [
    "alnum", "alpha", "ascii", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "word",
    "xdigit",
];

/// A place in a pattern.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    pub const fn new(rest: &'a str) -> Self {
        Self(rest)
    }

    pub const fn rest(self) -> &'a str {
        self.0
    }

    pub fn next(&mut self) -> Option<char> {
        let mut characters = self.0.chars();
        let next = characters.next();
        self.0 = characters.as_str();
        next
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        self.0.strip_prefix(prefix).map(|rest| self.0 = rest).is_some()
    }

    fn since(self, start: Self) -> &'a str {
        start.0.strip_suffix(self.0).unwrap_or(start.0)
    }

    pub fn error_since(self, start: Self, code: ErrorCode) -> Error {
        Error::new(code, self.since(start))
    }

    /// The minimum and maximum of the repetition operator here, if there is one. A `{` that starts no count is a literal.
    pub fn repeat_counts(&mut self) -> Option<(u32, Option<u32>)> {
        let mut ahead = *self;
        let counts = match ahead.next()? {
            '*' => (0, None),
            '+' => (1, None),
            '?' => (0, Some(1)),
            '{' => {
                let min = ahead.count()?;
                let max = if ahead.eat(",") { ahead.count() } else { Some(min) };
                if !ahead.eat("}") {
                    return None;
                }
                (min, max)
            }
            _ => return None,
        };
        *self = ahead;
        Some(counts)
    }

    fn count(&mut self) -> Option<u32> {
        let (digits, rest) = self.0.split_at(self.0.bytes().take_while(u8::is_ascii_digit).count());
        if let [] | [b'0', _, ..] = digits.as_bytes() {
            return None;
        }
        self.0 = rest;
        Some(digits.parse().unwrap_or(u32::MAX))
    }

    /// `[:alpha:]` or `[:^alpha:]`, which the crate writes the same way.
    pub fn posix_class(&mut self) -> Result<Option<&'a str>, Error> {
        let start = *self;
        let Some((name, rest)) = self.0.strip_prefix("[:").and_then(|rest| rest.split_once(":]")) else {
            return Ok(None);
        };
        self.0 = rest;
        if POSIX_CLASSES.contains(&name.strip_prefix('^').unwrap_or(name)) {
            Ok(Some(self.since(start)))
        } else {
            Err(self.error_since(start, ErrorCode::InvalidRange))
        }
    }

    /// `\d`, `\S`, `\pL` and the like, as a member of a bracketed class. Only `\p` reaches beyond ASCII.
    pub fn escaped_class(&mut self) -> Result<Option<String>, Error> {
        let start = *self;
        let [b'\\', letter @ (b'd' | b'D' | b's' | b'S' | b'w' | b'W' | b'p' | b'P'), ..] = *self.0.as_bytes() else {
            return Ok(None);
        };
        self.0 = &self.0[2..];
        let mut is_negated = letter.is_ascii_uppercase();
        let members = match letter.to_ascii_lowercase() {
            b'd' => "0-9".into(),
            b's' => r"\t\n\f\r\x20".into(),
            b'w' => "0-9A-Za-z_".into(),
            _ => {
                let name = self.property_name().ok_or_else(|| Error::new(ErrorCode::InvalidRange, start.0))?;
                let positive = name.strip_prefix('^');
                is_negated ^= positive.is_some();
                unicode_class(positive.unwrap_or(name))
                    .ok_or_else(|| self.error_since(start, ErrorCode::InvalidRange))?
            }
        };
        Ok(Some(format!("[{}{members}]", if is_negated { "^" } else { "" })))
    }

    fn property_name(&mut self) -> Option<&'a str> {
        let start = *self;
        if self.next()? != '{' {
            return Some(self.since(start));
        }
        let (name, rest) = self.0.split_once('}')?;
        self.0 = rest;
        Some(name)
    }

    /// The code of one character, plain or escaped. The end of the pattern leaves `class` unclosed.
    pub fn character(&mut self, class: Self) -> Result<u32, Error> {
        let start = *self;
        match self.next() {
            None => Err(Error::new(ErrorCode::MissingBracket, class.0)),
            Some('\\') if self.0.is_empty() => Err(Error::new(ErrorCode::TrailingBackslash, "")),
            Some('\\') => self.escaped_code().ok_or_else(|| self.error_since(start, ErrorCode::InvalidEscape)),
            Some(plain) => Ok(plain.into()),
        }
    }

    fn escaped_code(&mut self) -> Option<u32> {
        Some(match self.next()? {
            'a' => 0x07,
            't' => 0x09,
            'n' => 0x0a,
            'v' => 0x0b,
            'f' => 0x0c,
            'r' => 0x0d,
            'x' if self.eat("{") => self.braced_code()?,
            'x' => {
                let high = self.next()?;
                let low = self.next()?;
                high.to_digit(16)? * 16 + low.to_digit(16)?
            }
            first @ '0'..='7' => self.octal_code(first)?,
            mark if mark.is_ascii() && !mark.is_ascii_alphanumeric() => mark.into(),
            _ => return None,
        })
    }

    /// A lone `\1` would be a backreference, which Go lacks.
    fn octal_code(&mut self, first: char) -> Option<u32> {
        let (more, rest) = self.0.split_at(self.0.chars().take(2).take_while(|digit| digit.is_digit(8)).count());
        self.0 = rest;
        let code =
            [first].into_iter().chain(more.chars()).try_fold(0, |code, digit| Some(code * 8 + digit.to_digit(8)?));
        code.filter(|_| first == '0' || !more.is_empty())
    }

    fn braced_code(&mut self) -> Option<u32> {
        let mut code = self.next()?.to_digit(16)?;
        while !self.eat("}") {
            code = Some(code * 16 + self.next()?.to_digit(16)?).filter(|&code| code <= char::MAX.into())?;
        }
        Some(code)
    }
}

/// Go knows general categories and scripts, and ignores case, spaces, `_` and `-` in their names.
fn unicode_class(name: &str) -> Option<String> {
    let name = name.replace([' ', '_', '-'], "").to_ascii_lowercase();
    match name.as_str() {
        "cs" | "surrogate" => Some(NOTHING.into()),
        _ if !name.bytes().all(|byte| byte.is_ascii_alphabetic()) => None,
        _ => ["gc", "sc"]
            .map(|property| format!(r"\p{{{property}={name}}}"))
            .into_iter()
            .find(|class| regex_syntax::parse(class).is_ok()),
    }
}

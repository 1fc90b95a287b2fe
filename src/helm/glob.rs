//! The two kinds of file pattern that charts use.

use std::iter::Peekable;
use std::ops::RangeInclusive;
use std::str::Chars;

/// Nobody nests alternatives this deep, and the parser recurses on them.
const MAX_BRACE_DEPTH: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// Go's `filepath.Match`, for `.helmignore`: `*`, `?` and `[^a-z]`.
    Ignore,
    /// For `.Files.Glob`: also `**` and `{a,b}`, and a class is negated as `[!a-z]`.
    Files,
}

#[derive(Clone, Debug)]
pub(super) struct Glob(Vec<Part>);

#[derive(Clone, Debug)]
enum Part {
    One(Class),
    Star { crosses_folders: bool },
    Alternatives(Vec<Glob>),
}

#[derive(Clone, Debug)]
struct Class {
    ranges: Vec<RangeInclusive<char>>,
    is_negated: bool,
}

impl Class {
    fn of(character: char) -> Self {
        Self { ranges: vec![character..=character], is_negated: false }
    }

    fn contains(&self, character: char) -> bool {
        self.ranges.iter().any(|range| range.contains(&character)) != self.is_negated
    }
}

impl Glob {
    /// `None` when the pattern is malformed.
    pub fn parse(pattern: &str, dialect: Dialect) -> Option<Self> {
        let parse = |pattern: &str| Parser { rest: pattern.chars().peekable(), dialect }.sequence(0);
        let is_literal = |text: &str| !text.contains(['*', '?', '[', '{']);
        match pattern.split_once("/**/") {
            // Helm checks only how the path starts and ends here, so one slash can serve for both.
            Some((start, end)) if is_literal(start) && is_literal(end) => {
                Some(Self(vec![Part::Alternatives(vec![parse(pattern)?, parse(&format!("{start}/{end}"))?])]))
            }
            _ => parse(pattern),
        }
    }

    pub fn matches(&self, path: &str) -> bool {
        let path: Vec<char> = path.chars().collect();
        let start = (0..=path.len()).map(|offset| offset == 0).collect();
        self.advance(&path, start).last() == Some(&true)
    }

    /// Takes the offsets at which a match may start, and gives those at which it may end. Nothing backtracks.
    fn advance(&self, path: &[char], mut reached: Vec<bool>) -> Vec<bool> {
        for part in &self.0 {
            match part {
                Part::One(class) => {
                    for (offset, &character) in path.iter().enumerate().rev() {
                        reached[offset + 1] = reached[offset] && class.contains(character);
                    }
                    reached[0] = false;
                }
                Part::Star { crosses_folders } => {
                    for (offset, &character) in path.iter().enumerate() {
                        reached[offset + 1] |= reached[offset] && (*crosses_folders || character != '/');
                    }
                }
                Part::Alternatives(choices) => {
                    let ends: Vec<_> = choices.iter().map(|choice| choice.advance(path, reached.clone())).collect();
                    reached = (0..reached.len()).map(|offset| ends.iter().any(|end| end[offset])).collect();
                }
            }
        }
        reached
    }
}

struct Parser<'a> {
    rest: Peekable<Chars<'a>>,
    dialect: Dialect,
}

impl Parser<'_> {
    fn eat(&mut self, wanted: char) -> bool {
        self.rest.next_if_eq(&wanted).is_some()
    }

    fn sequence(&mut self, depth: usize) -> Option<Glob> {
        let is_extended = self.dialect == Dialect::Files;
        let mut parts = Vec::new();
        while let Some(character) = self.rest.next_if(|next| depth == 0 || !matches!(next, ',' | '}')) {
            parts.push(match character {
                '*' => Part::Star { crosses_folders: is_extended && self.eat('*') },
                '?' => Part::One(Class { is_negated: true, ..Class::of('/') }),
                '[' => Part::One(self.class()?),
                '{' if is_extended => Part::Alternatives(self.choices(depth + 1)?),
                '\\' => Part::One(Class::of(self.rest.next()?)),
                _ => Part::One(Class::of(character)),
            });
        }
        Some(Glob(parts))
    }

    fn choices(&mut self, depth: usize) -> Option<Vec<Glob>> {
        if depth > MAX_BRACE_DEPTH {
            return None;
        }
        let mut choices = vec![self.sequence(depth)?];
        while self.rest.next() == Some(',') {
            choices.push(self.sequence(depth)?);
        }
        Some(choices)
    }

    fn class(&mut self) -> Option<Class> {
        let is_negated = self.eat(if self.dialect == Dialect::Files { '!' } else { '^' });
        let mut ranges = Vec::new();
        while ranges.is_empty() || !self.eat(']') {
            let low = self.class_member()?;
            ranges.push(low..=if self.eat('-') { self.class_member()? } else { low });
        }
        Some(Class { ranges, is_negated })
    }

    fn class_member(&mut self) -> Option<char> {
        match self.rest.next()? {
            '\\' => self.rest.next(),
            ']' => None,
            character => Some(character),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Dialect::{Files, Ignore};
    use super::*;

    #[test]
    fn matches_by_dialect() {
        for (dialect, pattern, path, expected) in [
            (Files, "files/*", "files/a.txt", true),
            (Files, "files/*", "files/sub/a.txt", false),
            (Files, "**.txt", "files/sub/a.txt", true),
            (Files, "files/**/*.txt", "files/a.txt", false),
            (Files, "{a,b/{c,d}}.y?ml", "b/d.yaml", true),
            (Files, "[!a-c]", "b", false),
            (Ignore, "[^a-c]", "d", true),
            (Ignore, "{a,b}", "a", false),
            (Ignore, r"\*", "*", true),
            (Ignore, "a?b", "a/b", false),
        ] {
            assert_eq!(Glob::parse(pattern, dialect).unwrap().matches(path), expected, "{pattern} on {path}");
        }
    }

    #[test]
    fn malformed_patterns_are_refused() {
        for pattern in ["[a", "[]", "[a-]", "a\\"] {
            assert!(Glob::parse(pattern, Ignore).is_none(), "{pattern}");
        }
    }
}

//! Checks a pattern as Go's `regexp` does, and rewrites it so that the `regex` crate reads it the same way.
//!
//! Each atom is written with the flags that apply to it, and each literal as an escape, so none of the places where
//! the two syntaxes differ is left in the result.

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::error::{Error, ErrorCode};
use super::escape::{Cursor, NOTHING};

const MAX_REPEATS: u32 = 1000;
pub(super) const MAX_NESTING: usize = 1000;

pub(super) struct Translation {
    pub pattern: String,
    /// The names of groups with their numbers. Unlike the crate, Go allows `1st`, and one name twice.
    pub names: Vec<(String, usize)>,
}

pub(super) fn translate(pattern: &str) -> Result<Translation, Error> {
    let mut translator = Translator { whole: pattern, cursor: Cursor::new(pattern), ..Translator::default() };
    let mut previous_repeat = None;
    while !translator.cursor.rest().is_empty() {
        let start = translator.cursor;
        let is_repeat = translator.repeat(previous_repeat)?;
        if !is_repeat {
            translator.term()?;
        }
        previous_repeat = is_repeat.then_some(start);
    }
    if !translator.open_groups.is_empty() {
        return Err(Error::new(ErrorCode::MissingParenthesis, pattern));
    }
    Ok(Translation { pattern: translator.output, names: translator.names })
}

#[derive(Clone, Copy, Default)]
struct Flags {
    ignores_case: bool,
    is_multiline: bool,
    dot_takes_newline: bool,
    is_lazy: bool,
}

/// What a repetition operator would apply to.
#[derive(Clone, Copy)]
struct Atom {
    start: usize,
    /// The largest product of nested counts in it.
    copies: u32,
    is_repeated: bool,
}

struct OpenGroup {
    start: usize,
    outer_flags: Flags,
    outer_copies: u32,
}

#[derive(Default)]
struct Translator<'a> {
    whole: &'a str,
    cursor: Cursor<'a>,
    output: String,
    flags: Flags,
    last_atom: Option<Atom>,
    /// The largest `copies` of the earlier atoms in the innermost open group.
    copies: u32,
    open_groups: Vec<OpenGroup>,
    groups: usize,
    names: Vec<(String, usize)>,
}

impl<'a> Translator<'a> {
    fn term(&mut self) -> Result<(), Error> {
        let start = self.cursor;
        let Some(character) = self.cursor.next() else { return Ok(()) };
        match character {
            '(' => self.group(start)?,
            ')' => self.close_group()?,
            '|' => {
                self.end_atom();
                self.output.push('|');
            }
            '^' => self.atom(if self.flags.is_multiline { "(?m:^)" } else { r"\A" }),
            '$' => self.atom(if self.flags.is_multiline { "(?m:$)" } else { r"\z" }),
            '.' => self.atom(if self.flags.dot_takes_newline { "(?s:.)" } else { "." }),
            '[' => self.bracketed_class(start)?,
            '\\' => self.escape(start)?,
            _ => self.literal(character.into()),
        }
        Ok(())
    }

    fn end_atom(&mut self) {
        self.copies = self.copies.max(self.last_atom.take().map_or(0, |atom| atom.copies));
    }

    fn atom(&mut self, text: &str) {
        self.end_atom();
        self.last_atom = Some(Atom { start: self.output.len(), copies: 1, is_repeated: false });
        self.output.push_str(text);
    }

    fn class(&mut self, members: &str) {
        let flags = if self.flags.ignores_case { "i" } else { "" };
        self.atom(&format!("(?{flags}:[{members}])"));
    }

    fn literal(&mut self, code: u32) {
        self.class(&class_range(code..=code));
    }

    fn escape(&mut self, start: Cursor<'a>) -> Result<(), Error> {
        let assertions = [("A", r"\A"), ("z", r"\z"), ("b", r"(?-u:\b)"), ("B", r"(?-u:\B)")];
        if let Some((_, assertion)) = assertions.iter().find(|(letter, _)| self.cursor.eat(letter)) {
            self.atom(assertion);
        } else if self.cursor.eat("Q") {
            let (quoted, rest) = self.cursor.rest().split_once(r"\E").unwrap_or((self.cursor.rest(), ""));
            quoted.chars().for_each(|character| self.literal(character.into()));
            self.cursor = Cursor::new(rest);
        } else {
            self.cursor = start;
            match self.cursor.escaped_class()? {
                Some(members) => self.class(&members),
                None => {
                    let code = self.cursor.character(start)?;
                    self.literal(code);
                }
            }
        }
        Ok(())
    }

    fn bracketed_class(&mut self, start: Cursor<'a>) -> Result<(), Error> {
        let mut members = String::from(if self.cursor.eat("^") { "^" } else { "" });
        // The first member may be a `]`.
        loop {
            members += &self.class_member(start)?;
            if self.cursor.eat("]") {
                self.class(&members);
                return Ok(());
            }
        }
    }

    fn class_member(&mut self, class: Cursor<'a>) -> Result<String, Error> {
        if let Some(members) = self.cursor.posix_class()? {
            return Ok(members.into());
        }
        if let Some(members) = self.cursor.escaped_class()? {
            return Ok(members);
        }
        let start = self.cursor;
        let low = self.cursor.character(class)?;
        let is_range = !matches!(self.cursor.rest().as_bytes(), [b'-'] | [b'-', b']', ..]) && self.cursor.eat("-");
        let high = if is_range { self.cursor.character(class)? } else { low };
        if high < low {
            return Err(self.cursor.error_since(start, ErrorCode::InvalidRange));
        }
        Ok(class_range(low..=high))
    }

    fn group(&mut self, start: Cursor<'a>) -> Result<(), Error> {
        let rest = self.cursor.rest();
        match rest.strip_prefix("?P<").or_else(|| rest.strip_prefix("?<")) {
            Some(named) if !named.is_empty() => self.group_name(start, named)?,
            _ if self.cursor.eat("?") => return self.flag_group(start),
            _ => {}
        }
        self.groups += 1;
        self.open_group("(")
    }

    fn group_name(&mut self, start: Cursor<'a>, named: &'a str) -> Result<(), Error> {
        let (name, rest) = named.split_once('>').ok_or_else(|| Error::new(ErrorCode::InvalidName, start.rest()))?;
        self.cursor = Cursor::new(rest);
        if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            return Err(self.cursor.error_since(start, ErrorCode::InvalidName));
        }
        self.names.push((name.into(), self.groups + 1));
        Ok(())
    }

    /// `(?flags)` or `(?flags:`.
    fn flag_group(&mut self, start: Cursor<'a>) -> Result<(), Error> {
        let mut flags = self.flags;
        let mut turns_on = true;
        let mut previous = '?';
        while let Some(character) = self.cursor.next() {
            match character {
                'i' => flags.ignores_case = turns_on,
                'm' => flags.is_multiline = turns_on,
                's' => flags.dot_takes_newline = turns_on,
                'U' => flags.is_lazy = turns_on,
                '-' if turns_on => turns_on = false,
                ':' | ')' if previous != '-' => {
                    if character == ':' {
                        self.open_group("(?:")?;
                    }
                    self.flags = flags;
                    return Ok(());
                }
                _ => break,
            }
            previous = character;
        }
        Err(self.cursor.error_since(start, ErrorCode::UnsupportedSyntax))
    }

    fn open_group(&mut self, opening: &str) -> Result<(), Error> {
        if self.open_groups.len() + 1 >= MAX_NESTING {
            return Err(Error::new(ErrorCode::TooDeep, self.whole));
        }
        self.end_atom();
        let outer_copies = std::mem::take(&mut self.copies);
        self.open_groups.push(OpenGroup { start: self.output.len(), outer_flags: self.flags, outer_copies });
        self.output.push_str(opening);
        Ok(())
    }

    fn close_group(&mut self) -> Result<(), Error> {
        let group = self.open_groups.pop().ok_or_else(|| Error::new(ErrorCode::UnexpectedParenthesis, self.whole))?;
        self.end_atom();
        let copies = std::mem::replace(&mut self.copies, group.outer_copies).max(1);
        self.last_atom = Some(Atom { start: group.start, copies, is_repeated: false });
        self.flags = group.outer_flags;
        self.output.push(')');
        Ok(())
    }

    /// Reads a repetition operator, if one is next.
    fn repeat(&mut self, previous: Option<Cursor<'a>>) -> Result<bool, Error> {
        let start = self.cursor;
        let Some((min, max)) = self.cursor.repeat_counts() else { return Ok(false) };
        let count = max.unwrap_or(min.max(1));
        if min > count || count > MAX_REPEATS {
            return Err(self.cursor.error_since(start, ErrorCode::InvalidCount));
        }
        let laziness = if self.cursor.eat("?") == self.flags.is_lazy { "" } else { "?" };
        if let Some(previous) = previous {
            return Err(self.cursor.error_since(previous, ErrorCode::NestedRepeat));
        }
        let atom = self.last_atom.ok_or_else(|| self.cursor.error_since(start, ErrorCode::NothingToRepeat))?;
        if atom.copies * count > MAX_REPEATS {
            return Err(self.cursor.error_since(start, ErrorCode::InvalidCount));
        }
        // As in `a*(?i)+`.
        if atom.is_repeated {
            self.output.insert_str(atom.start, "(?:");
            self.output.push(')');
        }
        let max = max.map(|max| max.to_string()).unwrap_or_default();
        let _ = write!(self.output, "{{{min},{max}}}{laziness}");
        self.last_atom = Some(Atom { copies: atom.copies * count, is_repeated: true, ..atom });
        Ok(true)
    }
}

/// Go accepts surrogates, which no text holds.
fn class_range(codes: RangeInclusive<u32>) -> String {
    let low = char::from_u32(*codes.start()).unwrap_or('\u{e000}');
    let high = char::from_u32(*codes.end()).unwrap_or('\u{d7ff}');
    if low <= high { format!("{}-{}", low.escape_unicode(), high.escape_unicode()) } else { NOTHING.into() }
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn reads_what_the_two_syntaxes_spell_differently() {
        assert_answers(&[
            (r#"regexFindAll `\w+|\d` "é٣a_1" -1"#, "[a_1]"),
            (r#"regexFind `\Q.*\E+a{,2}` ".**a{,2}""#, ".**a{,2}"),
            (r#"regexFind `[[a&&~~-]+` "x[a&~-]""#, "[a&~-"),
            (
                r#"regexFind `[]\b]` "x""#,
                r"error: regexp: Compile(`[]\b]`): error parsing regexp: invalid escape sequence: `\b`",
            ),
            (r#"regexFind `\<a\101\x{e9}` "<aAé""#, "<aAé"),
            (r#"regexFind `(?i)k(?-i:a)*(?U)b+` "\u212aaBB""#, "KaB"),
            (r#"regexFind `a*(?i)+b` "aaB""#, "aaB"),
            (r#"regexFind `\bé|\p{greek}\P{^Lu}` " éαB""#, "αB"),
            (r#"regexMatch `\x{d800}|\p{Cs}` "a""#, "false"),
        ]);
    }

    #[test]
    fn refuses_what_go_refuses() {
        assert_answers(&[
            (r#"mustRegexMatch `(a{40}){40}` """#, "error: error parsing regexp: invalid repeat count: `{40}`"),
            (r#"mustRegexMatch `a*?*` """#, "error: error parsing regexp: invalid nested repetition operator: `*?*`"),
            (r#"mustRegexMatch `a)` """#, "error: error parsing regexp: unexpected ): `a)`"),
            (r#"mustRegexMatch `(?P<a-b>x)` """#, "error: error parsing regexp: invalid named capture: `(?P<a-b>`"),
            (
                r#"mustRegexMatch `(?i-)` """#,
                "error: error parsing regexp: invalid or unsupported Perl syntax: `(?i-)`",
            ),
            (r#"mustRegexMatch `[z-a]` """#, "error: error parsing regexp: invalid character class range: `z-a`"),
            (
                r#"mustRegexMatch `[[:nope:]]` """#,
                "error: error parsing regexp: invalid character class range: `[:nope:]`",
            ),
            (r#"regexFind "`(" """#, r#"error: regexp: Compile("`("): error parsing regexp: missing closing ): ``(`"#),
        ]);
    }
}

//! What is being typed at the cursor, and texts in which that action parses.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::lsp::template::{Access, is_word_character};
use crate::source::Span;

/// How many `{{ end }}` may be missing around the cursor.
const MAX_MISSING_ENDS: usize = 2;

/// What stands between `{{` and a pipeline. It is kept, as later actions rely on its block and its variables.
static HEAD: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"\A(?:-\s)?\s*((?:(?:else\s+)?(?:if|with|range)\s+)?(?:\$\w*(?:\s*,\s*\$\w*)?\s*:?=)?)\s*").ok()
});

pub struct Typing {
    pub wanted: Wanted,
    /// What a completion replaces.
    pub partial_word: Span,
    /// What the fields are read from: `.`, a variable, or a pipeline in parentheses. `$` where none are wanted.
    receiver: String,
    /// The receiver and its fields, or the function's name, on both sides of the cursor.
    operand: Range<usize>,
    /// Just past the `{{`. `None` where the delimiters are themselves printed by Helm, as in `{{ "{{" }}`.
    action_start: Option<usize>,
}

pub enum Wanted {
    /// A field of what this path leads to from the receiver.
    Field(Vec<Access>),
    Variable,
    Function {
        may_be_keyword: bool,
    },
    TemplateName,
}

pub struct Repair {
    pub text: String,
    /// The offset of the receiver's last character.
    pub receiver: usize,
}

impl Typing {
    /// `None` outside an action, and in a comment or a string.
    pub fn at(cursor: &Span) -> Option<Self> {
        let (source, offset) = (cursor.source(), cursor.range().start);
        let (before, after) = source.text().split_at(offset);
        let action_start = before.rfind("{{").map(|open| open + 2).filter(|&start| !before[start..].contains("}}"));
        let line = &before[cursor.enclosing_line().range().start..];
        if action_start.is_none() && line.matches("{{").count() <= line.matches("}}").count() {
            return None;
        }
        let inside = action_start.map_or("", |start| &before[start..]);
        if inside.trim_start_matches(['-', ' ']).starts_with("/*") {
            return None;
        }

        let is_operand = |character| is_word_character(character) || character == '.' || character == '$';
        let start = before.trim_end_matches(is_operand).len();
        let mut operand = start..source.text().len() - after.trim_start_matches(is_operand).len();
        let typed = &before[start..];
        let (wanted, partial, receiver) = if let Some((call, partial)) = unclosed_string(inside) {
            ["include", "template"].iter().find(|name| call.trim_end().ends_with(*name))?;
            (Wanted::TemplateName, partial, "$")
        } else if let Some((chain, partial)) = typed.rsplit_once('.') {
            let mut names = chain.split('.');
            let receiver = match names.next()? {
                "" => parenthesized(&before[..start]).inspect(|group| operand.start -= group.len()).unwrap_or("."),
                variable => Some(variable).filter(|variable| variable.starts_with('$'))?,
            };
            (Wanted::Field(names.map(|name| Access::Key(name.into())).collect()), partial, receiver)
        } else if typed.starts_with('$') {
            (Wanted::Variable, typed, "$")
        } else {
            let first_word = inside.trim_start_matches('-').trim_start();
            let may_be_keyword = first_word.trim_start_matches("else ") == typed;
            (Wanted::Function { may_be_keyword }, typed, "$")
        };
        let partial_word = source.span(offset - partial.len()..offset);
        Some(Self { wanted, partial_word, receiver: receiver.into(), operand, action_start })
    }

    /// The likeliest first.
    pub fn repairs(&self) -> impl Iterator<Item = Repair> {
        let extents = self.action_start.map(|start| self.extents(start)).unwrap_or_default();
        let attempts =
            (0..=MAX_MISSING_ENDS).flat_map(move |ends| extents.clone().into_iter().map(move |it| (it, ends)));
        let of_action = attempts.map(|(action, ends)| {
            let typed = &self.text()[action.start..self.operand.start.max(action.start)];
            let head = HEAD.as_ref().and_then(|head| head.captures(typed)?.get(1)).map_or("", |head| head.as_str());
            // `and` reads the receiver and gives nothing, so that this action prints nothing and cannot fail.
            let opening = format!(" {} and ", if head.is_empty() { "$_ :=" } else { head });
            self.replacing(action, &opening, &format!(" nil }}}}{}", "{{ end }}".repeat(ends)))
        });
        of_action.chain(std::iter::once_with(|| self.replacing(self.operand.clone(), "", "")))
    }

    /// Where the action may end: at the next `}}`, if that can be its own, and at the cursor.
    fn extents(&self, start: usize) -> Vec<Range<usize>> {
        let rest = &self.text()[self.operand.end..];
        let closed = rest.split_once("}}").map(|(inside, _)| inside);
        let closed = closed.filter(|inside| !inside.contains("{{") && inside.matches('`').count() % 2 == 0);
        let ends = closed.map(|inside| inside.len() + 2).into_iter().chain([0]);
        ends.map(|end| start..self.operand.end + end).collect()
    }

    fn replacing(&self, replaced: Range<usize>, opening: &str, closing: &str) -> Repair {
        let up_to_receiver = [&self.text()[..replaced.start], opening, &self.receiver].concat();
        Repair { receiver: up_to_receiver.len() - 1, text: up_to_receiver + closing + &self.text()[replaced.end..] }
    }

    fn text(&self) -> &str {
        self.partial_word.source().text()
    }
}

/// The text before and after the quote of a string that is still open at the end of `text`.
fn unclosed_string(text: &str) -> Option<(&str, &str)> {
    let quotes = text.matches('"').count() - text.matches("\\\"").count();
    text.rsplit_once('"').filter(|_| quotes % 2 == 1)
}

/// The `( ... )` that `text` ends with.
fn parenthesized(text: &str) -> Option<&str> {
    let mut depth = 0;
    let mut parentheses = text.strip_suffix(')')?.rmatch_indices(['(', ')']);
    let (start, _) = parentheses.find(|(_, parenthesis)| {
        depth += if *parenthesis == ")" { 1 } else { -1 };
        depth < 0
    })?;
    Some(&text[start..])
}

//! Fixes for a string that a call puts into YAML text.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::rewrite::{Rewrite, fix, function_name, is_literal};
use super::scalar::{FILLER, Scalar, printf};
use super::syntax::Syntax;
use crate::gotemplate::ast::{Command, Expression, ExpressionKind};
use crate::gotemplate::fmt::quote;
use crate::source::{Fix, Span};

const QUOTE: &str = "quote the argument";

static VERB: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"%[-+# 0-9.]*[a-zA-Z%]").ok());

/// For a call such as `printf "owner: %s" $name`, which builds YAML. It is not known which argument is at fault, so
/// all are quoted first, and then each alone.
pub fn fixes(syntax: &Syntax, span: &Span) -> Option<Vec<Fix>> {
    let word = syntax.find_word(span, |word| word.command().span == *span)?;
    let command = word.command();
    if let Some(fixes) = Format::of(command).map(|format| format.fixes()) {
        return Some(fixes);
    }
    let values: Vec<_> = command.arguments.iter().filter(|argument| !is_literal(argument)).collect();
    let mut fixes: Vec<_> = values.iter().filter_map(|value| fix(QUOTE, [Rewrite::wrap(value, "quote")])).collect();
    if word.stage > 0 {
        fixes.splice(0..0, fix(QUOTE, [Rewrite::Before(span.clone(), "quote | ".to_owned())]));
    }
    Some(fixes)
}

/// A call of `printf` with a literal format, and one argument for each verb.
struct Format<'t> {
    literal: &'t Expression,
    text: &'t str,
    verbs: Vec<Range<usize>>,
    arguments: &'t [Expression],
}

/// A scalar in a format.
#[derive(PartialEq)]
struct Part {
    range: Range<usize>,
    /// The positions of its verbs, and the texts around them.
    verbs: Range<usize>,
    texts: Vec<String>,
}

impl<'t> Format<'t> {
    fn of(command: &'t Command) -> Option<Self> {
        let ("printf", [literal, arguments @ ..]) = (function_name(&command.head)?, &command.arguments[..]) else {
            return None;
        };
        let ExpressionKind::Literal(value) = &literal.kind else { return None };
        let text = value.as_str()?;
        let verbs = VERB.as_ref()?.find_iter(text).filter(|verb| verb.as_str() != "%%").map(|verb| verb.range());
        Some(Self { literal, text, verbs: verbs.collect(), arguments }).filter(|it| it.verbs.len() == arguments.len())
    }

    fn fixes(&self) -> Vec<Fix> {
        let mut filled = self.text.to_owned();
        self.verbs.iter().for_each(|verb| filled.replace_range(verb.clone(), &FILLER.repeat(verb.len())));
        let is_text = |verb: &&Range<usize>| self.text[(*verb).clone()].ends_with(['s', 'v']);
        let mut parts: Vec<_> = self.verbs.iter().filter(is_text).filter_map(|it| self.part_at(&filled, it)).collect();
        parts.dedup();
        let each = parts.chunks(1).filter(|_| parts.len() > 1);
        std::iter::once(&parts[..]).chain(each).filter_map(|parts| self.quoting(parts)).collect()
    }

    fn part_at(&self, filled: &str, verb: &Range<usize>) -> Option<Part> {
        let start = filled[..verb.start].rfind('\n').map_or(0, |end| end + 1);
        let in_line = |range: &Range<usize>| range.start - start..range.end - start;
        let scalar = Scalar::around(filled[start..].lines().next()?, in_line(verb))?;
        let range = start + scalar.span.range().start..start + scalar.span.range().end;
        let position = |offset: usize| self.verbs.partition_point(|verb| verb.start < offset);
        let verbs = position(range.start)..position(range.end);
        let texts = scalar.texts_around(&self.verbs[verbs.clone()].iter().map(in_line).collect::<Vec<_>>())?;
        Some(Part { range, verbs, texts })
    }

    fn quoting(&self, parts: &[Part]) -> Option<Fix> {
        let (mut format, mut rewrites) = (self.text.to_owned(), Vec::new());
        for Part { range, verbs, texts } in parts.iter().rev() {
            let arguments = &self.arguments[verbs.clone()];
            format.replace_range(range.clone(), "%s");
            if let ([only], true) = (arguments, texts.iter().all(String::is_empty)) {
                rewrites.push(Rewrite::wrap(only, "quote"));
                continue;
            }
            let verbs = self.verbs[verbs.clone()].iter().map(|verb| &self.text[verb.clone()]);
            let values: Vec<_> = verbs.zip(arguments.iter().map(|it| it.span.text().to_owned())).collect();
            let (first, last) = (&arguments.first()?.span, &arguments.last()?.span);
            let all = first.source().span(first.range().start..last.range().end);
            rewrites.push(Rewrite::Replace(all, format!("({} | quote)", printf(texts, &values))));
        }
        if format != self.text {
            rewrites.push(Rewrite::Replace(self.literal.span.clone(), quote(format.as_bytes())));
        }
        fix(QUOTE, rewrites)
    }
}

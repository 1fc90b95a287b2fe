//! Fixes for a call that fails as one of its arguments is nil.

use super::rewrite::{Rewrite, fix, function_name, is_literal};
use super::syntax::{Syntax, Word};
use super::usage::{self, Usage};
use crate::gotemplate::ast::{ExpressionKind, NodeKind};
use crate::source::{Fix, Span};

/// Gives a stand-in to what a call needs. `expression` is the call, or one argument of it.
pub fn fixes(syntax: &Syntax, expression: &Span) -> Option<Vec<Fix>> {
    let is_call = |word: &Word| {
        word.position == 0 && function_name(word.expression).is_some() && word.command().span == *expression
    };
    let is_argument = |word: &Word| word.position > 0 && word.expression.span == *expression;
    let found = syntax.find_word(expression, |word| is_call(word) || is_argument(word))?;
    let (command, function) = (found.command(), function_name(&found.command().head)?);

    let is_suspect = |word: &Word| {
        std::ptr::eq(word.command(), command) && word.position > 0 && (is_call(&found) || is_argument(word))
    };
    let mut suspects: Vec<_> =
        Word::all_in(found.node).filter(|it| is_suspect(it) && !is_literal(it.expression)).collect();
    suspects.sort_by_key(|&word| usage::of_word(syntax, word) == Usage::Text);
    let mut fixes: Vec<_> = suspects.into_iter().flat_map(|word| stand_ins(syntax, word)).flatten().collect();

    let count = command.arguments.len();
    let piped =
        Usage::of_argument(function, count, count + 1).stand_in().filter(|_| found.stage > 0 && is_call(&found));
    if let Some(stand_in) = piped {
        let rewrite = Rewrite::Before(command.span.clone(), format!("default {stand_in} | "));
        fixes.splice(0..0, fix(format!("fall back to `{stand_in}`"), [rewrite]));
    }
    fixes.extend(level_by_level(found));
    Some(fixes)
}

/// At the declaration, if the word is a variable, as that mends every use. Then at the word itself.
fn stand_ins<'t>(syntax: &Syntax<'t>, word: Word<'t>) -> [Option<Fix>; 2] {
    let usage = usage::of_word(syntax, word);
    let Some(stand_in) = usage.stand_in() else { return [None, None] };
    let (description, function) = (format!("fall back to `{stand_in}`"), format!("default {stand_in}"));
    let at_declaration = || {
        let ExpressionKind::Variable(variable) = &word.expression.kind else { return None };
        let NodeKind::Action(pipeline) = &syntax.declaration(variable)?.kind else { return None };
        let rewrite = match &pipeline.commands[..] {
            [only] if only.arguments.is_empty() => Rewrite::Before(only.span.clone(), format!("{function} ")),
            [only] => Rewrite::Replace(only.span.clone(), format!("{function} ({})", only.span.text())),
            _ => Rewrite::append(pipeline, &function),
        };
        // Elsewhere the variable may be a number or a boolean, whose zero `default` would replace.
        fix(&description, std::iter::once(rewrite).chain(printing_nothing(syntax, word)))
            .filter(|_| usage != Usage::Text)
    };
    let here = std::iter::once(Rewrite::wrap(word.expression, &function)).chain(printing_nothing(syntax, word));
    [at_declaration(), fix(&description, here)]
}

/// `index` with several keys stops at one that is absent, and `dig` at one that is null.
fn level_by_level(call: Word) -> Option<Fix> {
    let command = call.command();
    let texts: Vec<_> = command.arguments.iter().map(|argument| argument.span.text()).collect();
    let level = |map: String, key: &&str| format!("(default dict (index {map} {key}))");
    let text = match (function_name(&command.head)?, &texts[..], call.stage) {
        ("index", [map, keys @ .., last], 0) if !keys.is_empty() => {
            format!("index {} {last}", keys.iter().fold((*map).to_owned(), level))
        }
        ("dig", [keys @ .., last, fallback, map], 0) if !keys.is_empty() => {
            format!("dig {last} {fallback} {}", keys.iter().fold((*map).to_owned(), level))
        }
        _ => return None,
    };
    fix("let each level be absent or null", [Rewrite::Replace(command.span.clone(), text)])
}

/// Where `index MAP KEY` is printed and the map may now be empty, `get` prints nothing in place of `<no value>`.
pub(super) fn printing_nothing<'t>(syntax: &Syntax<'t>, map: Word<'t>) -> Option<Rewrite> {
    let command = map.command();
    let is_lookup = function_name(&command.head)? == "index" && command.arguments.len() == 2 && map.position == 1;
    (is_lookup && usage::of_result(syntax, map) == Usage::Text)
        .then(|| Rewrite::Replace(command.head.span.clone(), "get".to_owned()))
}

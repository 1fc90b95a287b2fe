//! Fixes for a value that is printed in Go's own notation.

use super::rewrite::{Rewrite, fix, function_name, is_literal};
use super::syntax::{Syntax, Word};
use crate::gotemplate::ast::{Command, Node, Pipeline};
use crate::lint::Notation;
use crate::source::{Fix, Span};

/// The functions that turn any value into text, in Go's notation.
const PRINTERS: [&str; 7] = ["quote", "squote", "toString", "printf", "print", "println", "cat"];

pub fn fixes(syntax: &Syntax, action: &Span, notation: Notation) -> Option<Vec<Fix>> {
    let node = syntax.node_at(action)?;
    let pipeline = node.pipeline()?;
    Some(match notation {
        Notation::Map | Notation::List => {
            let description = "print it as JSON";
            let mut fixes = converting(node, pipeline, "toJson", description);
            // For a field that takes a string.
            if !pipeline.commands.iter().any(prints) {
                fixes.extend(fix(description, [Rewrite::append(pipeline, "toJson | quote")]));
            }
            fixes
        }
        Notation::Exponent => converting(node, pipeline, "int64", "print it as an integer"),
        Notation::Nil => converting(node, pipeline, "default \"\"", "print nothing for a null"),
        Notation::FormatError => Word::all_in(node).flat_map(any_type).collect(),
    })
}

fn prints(command: &Command) -> bool {
    function_name(&command.head).is_some_and(|name| PRINTERS.contains(&name))
}

/// Passes each value that may be at fault through `function`, just before it becomes text.
fn converting(node: &Node, pipeline: &Pipeline, function: &str, description: &str) -> Vec<Fix> {
    let printed = Word::all_in(node).filter(|word| prints(word.command()));
    let mut rewrites: Vec<_> = printed
        .filter_map(|word| match (word.position, word.stage) {
            (0, 0) => None,
            (0, _) => Some(Rewrite::Before(word.command().span.clone(), format!("{function} | "))),
            _ if is_literal(word.expression) => None,
            _ => Some(Rewrite::wrap(word.expression, function)),
        })
        .collect();
    if !pipeline.commands.iter().any(prints) {
        rewrites.insert(0, Rewrite::append(pipeline, function));
    }
    rewrites.into_iter().filter_map(|rewrite| fix(description, [rewrite])).collect()
}

/// Gives the format of a `printf` the verb that takes any type: for one kind of verb, and then for both.
fn any_type(word: Word) -> Vec<Fix> {
    if word.position != 1 || !is_literal(word.expression) || function_name(&word.command().head) != Some("printf") {
        return Vec::new();
    }
    let format = word.expression.span.text();
    let without = |verbs: &[&str]| {
        let in_piece = |piece: &str| verbs.iter().fold(piece.to_owned(), |piece, verb| piece.replace(verb, "%v"));
        format.split("%%").map(in_piece).collect::<Vec<_>>().join("%%")
    };
    let formats = [&["%d"][..], &["%s"], &["%d", "%s"]].map(without).into_iter().filter(|changed| changed != format);
    let rewrites = formats.map(|changed| Rewrite::Replace(word.expression.span.clone(), changed));
    rewrites.filter_map(|rewrite| fix("use `%v`, which takes any type", [rewrite])).collect()
}

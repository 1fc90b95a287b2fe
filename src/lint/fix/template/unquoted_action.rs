//! Fixes that make YAML read a printed string as that string.

use super::rewrite::{Rewrite, fix, function_name, operand};
use super::scalar::{FILLER, Scalar, printf};
use super::syntax::Syntax;
use crate::gotemplate::ast::{Command, Expression, ExpressionKind, Node, NodeKind, Pipeline};
use crate::lint::Placement;
use crate::source::{Fix, Span};

const QUOTE: &str = "quote the value";

/// For the action `tag`.
pub fn fixes(syntax: &Syntax, tag: &Span, placement: Placement) -> Option<Vec<Fix>> {
    let node = syntax.node_at(tag)?;
    let pipeline = printed_by(node)?;
    let appended = |description: &str, command: &str| fix(description, [Rewrite::append(pipeline, command)]);
    let fixes = match placement {
        Placement::Whole => vec![appended(QUOTE, "quote")],
        Placement::Indented => vec![before_indenting(pipeline)],
        Placement::Quoted | Placement::Part => vec![whole_scalar(syntax, node)],
        Placement::Fragment => vec![appended("parse the text and print it again", "mustFromJson | toJson")],
        Placement::BlockScalar => {
            let line = tag.enclosing_line();
            let margin = &line.text()[..line.text().len() - line.text().trim_start().len()];
            let commands = [format!("indent {} | trim", margin.len()), format!(r#"replace "\n" "\n{margin}""#)];
            commands.iter().map(|command| appended("indent every line of the value", command)).collect()
        }
    };
    Some(fixes.into_iter().flatten().collect())
}

fn printed_by(node: &Node) -> Option<&Pipeline> {
    if let NodeKind::Action(pipeline) = &node.kind { Some(pipeline).filter(|it| it.variables.is_empty()) } else { None }
}

fn before_indenting(pipeline: &Pipeline) -> Option<Fix> {
    let indents = |command: &Command| matches!(function_name(&command.head), Some("indent" | "nindent"));
    let rewrite = match pipeline.commands.iter().position(indents)? {
        0 => Rewrite::wrap(pipeline.commands[0].arguments.last()?, "quote"),
        stage => Rewrite::Before(pipeline.commands[stage].span.clone(), "quote | ".to_owned()),
    };
    fix(QUOTE, [rewrite])
}

/// Moves all of the scalar around an action into that action, and quotes it there.
fn whole_scalar(syntax: &Syntax, action: &Node) -> Option<Fix> {
    let (source, tag) = (action.span.source(), action.span.range());
    let last_line = source.span(tag.end..tag.end).enclosing_line();
    let line = source.span(action.span.enclosing_line().range().start..last_line.range().end);
    let in_line = |span: &Span| {
        let offset = |at: usize| at.clamp(line.range().start, line.range().end) - line.range().start;
        offset(span.range().start)..offset(span.range().end)
    };
    // What no node covers is white space that is trimmed, an `else` or an `end`.
    let mut outline = " ".repeat(line.text().len());
    for node in syntax.nodes_in(&line) {
        let range = in_line(&node.span);
        match (&node.kind, printed_by(node)) {
            (NodeKind::Text, _) => outline.replace_range(range.clone(), &line.text()[range]),
            (_, Some(_)) => outline.replace_range(range.clone(), &FILLER.repeat(range.len())),
            _ => {}
        }
    }
    let scalar = Scalar::around(&outline, in_line(&action.span))?;
    let whole = line.part(scalar.span.range());
    let nodes = syntax.nodes_in(&whole);
    let actions: Vec<_> = nodes.iter().filter_map(|node| Some((&node.span, printed_by(node)?))).collect();
    let is_text = |node: &&&Node| matches!(node.kind, NodeKind::Text);
    let is_unbroken = nodes.array_windows().all(|[one, next]| one.span.range().end == next.span.range().start);
    if !is_unbroken || nodes.iter().filter(is_text).count() + actions.len() < nodes.len() {
        return None;
    }

    let pipeline = printed_by(action)?;
    let texts = scalar.texts_around(&actions.iter().map(|(tag, _)| in_line(tag)).collect::<Vec<_>>())?;
    let mut rewrites = vec![Rewrite::append(pipeline, "quote")];
    if texts.len() > 2 || texts.iter().any(|text| !text.is_empty()) {
        let values: Vec<_> = actions.iter().map(|(_, it)| (verb_for(syntax, it), operand(it))).collect();
        let texts: Vec<_> = texts.iter().map(|text| text.replace('%', "%%")).collect();
        rewrites.push(Rewrite::Replace(pipeline.span.clone(), printf(&texts, &values)));
    }
    // Each is deleted by itself, as Helm's backticks may stand between them.
    let others = nodes.iter().filter(|node| node.span != action.span).map(|node| node.span.range());
    let parts = others.map(|part| source.span(part.start.max(whole.range().start)..part.end.min(whole.range().end)));
    rewrites.extend(parts.map(|part| Rewrite::Replace(part, String::new())));
    fix(QUOTE, rewrites)
}

/// `%s` prints an error for a number, so it is only for what is surely a string.
fn verb_for(syntax: &Syntax, pipeline: &Pipeline) -> &'static str {
    let is_name = |expression: &Expression| match &expression.kind {
        ExpressionKind::Chain(chain) => {
            chain.fields.last().is_some_and(|it| it.name == "name" || it.name == "namespace")
        }
        _ => false,
    };
    let declared = |expression: &Expression| match &expression.kind {
        ExpressionKind::Variable(variable) => syntax.declaration(variable)?.pipeline()?.sole_expression(),
        _ => None,
    };
    let is_string = pipeline.sole_expression().is_some_and(|sole| is_name(sole) || declared(sole).is_some_and(is_name));
    if is_string { "%s" } else { "%v" }
}

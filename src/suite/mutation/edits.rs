//! The small edits by which a template is broken.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::gotemplate::Template;
use crate::gotemplate::ast::{Command, Definition, Expression, ExpressionKind, Node, NodeKind, Pipeline};
use crate::source::Span;
use crate::suite::coverage::trimmed;
use crate::value::Value;

/// The functions that pass their last argument on, each with the number of arguments before that one.
const DROPPED_FUNCTIONS: [(&str, usize); 4] = [("quote", 0), ("squote", 0), ("default", 1), ("required", 1)];

/// Their first argument is a message, an indentation or the name of a template, whose change would show nothing.
const FUNCTIONS_WITH_FIXED_ARGUMENT: [&str; 5] = ["fail", "required", "indent", "nindent", "include"];

/// A line of YAML that ends in a word or a number, perhaps in quotes.
static SCALAR_LINE: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"^(?:- |(?:- )?[\w./-]+: +)([\w./-]+|"[^"{]*"|'[^'{]*')$"#).ok());

/// New text for a part of a template.
pub struct TemplateEdit {
    pub span: Span,
    pub text: String,
    pub description: String,
    /// The line of the template that has to run for the edit to matter.
    pub line: usize,
}

pub fn edits_of(template: &Template) -> Vec<TemplateEdit> {
    let mut finder = Finder::default();
    let mut output_lines = BTreeSet::new();
    for node in template.definitions().flat_map(Definition::nodes) {
        finder.line = node.span.line();
        finder.in_node(node);
        output_lines.extend(printed_lines(node));
    }
    for line in output_lines.into_iter().filter_map(|number| template.source().line(number)) {
        finder.line = line.line();
        finder.in_output_line(&trimmed(&line));
    }
    finder.edits
}

/// The numbers of the lines on which a node prints something.
fn printed_lines(node: &Node) -> Vec<usize> {
    let first = node.span.line();
    match &node.kind {
        NodeKind::Text => {
            let lines = (first..).zip(node.span.text().split('\n'));
            lines.filter(|(_, text)| !text.trim().is_empty()).map(|(number, _)| number).collect()
        }
        NodeKind::Action(pipeline) if pipeline.variables.is_empty() && !ends_in_fail(pipeline) => vec![first],
        NodeKind::Template(_) => vec![first],
        _ => Vec::new(),
    }
}

#[derive(Default)]
struct Finder {
    edits: Vec<TemplateEdit>,
    line: usize,
}

impl Finder {
    fn add(&mut self, span: Span, text: impl Into<String>, description: impl Into<String>) {
        self.edits.push(TemplateEdit { span, text: text.into(), description: description.into(), line: self.line });
    }

    fn in_node(&mut self, node: &Node) {
        let Some(pipeline) = node.pipeline() else { return };
        let Some(commands) = commands_of(pipeline) else { return };
        if ends_in_fail(pipeline) {
            return self.add(commands, r#""""#, "drop `fail`");
        }
        if let NodeKind::If(_) | NodeKind::With(_) = node.kind {
            let words: Vec<_> = commands.text().lines().map(str::trim).collect();
            self.add(commands.clone(), format!("not ({})", words.join(" ")), "negate the condition");
        }
        if matches!(node.kind, NodeKind::If(_)) && pipeline.variables.is_empty() {
            self.add(commands, "true", "make the condition always true");
        }
        self.in_pipeline(pipeline);
    }

    fn in_pipeline(&mut self, pipeline: &Pipeline) {
        let mut previous = None;
        for command in &pipeline.commands {
            self.drop_function(command, previous);
            self.drop_operands(command);
            let is_fixed = function_of(command).is_some_and(|name| FUNCTIONS_WITH_FIXED_ARGUMENT.contains(&name));
            // The first word is the function.
            command.words().skip(if is_fixed { 2 } else { 0 }).for_each(|word| self.in_word(word.receiver()));
            previous = Some(command);
        }
    }

    fn in_word(&mut self, word: &Expression) {
        match &word.kind {
            ExpressionKind::Pipeline(nested) => self.in_pipeline(nested),
            // Helm leaves such a string for the operator, whose template has edits of its own.
            ExpressionKind::Literal(Value::Str(_)) if word.span.text().contains("{{") => {}
            ExpressionKind::Literal(_) | ExpressionKind::Number(_) => self.change_literal(&word.span),
            _ => {}
        }
    }

    /// Both `x | default y` and `default y x` become `x`.
    fn drop_function(&mut self, command: &Command, previous: Option<&Command>) {
        let Some((name, own)) = DROPPED_FUNCTIONS.into_iter().find(|(name, _)| function_of(command) == Some(name))
        else {
            return;
        };
        let dropped = match (previous, command.arguments.get(own..)) {
            (Some(previous), Some([])) => previous.span.range().end..command.span.range().end,
            (None, Some([value])) => command.span.range().start..value.span.range().start,
            _ => return,
        };
        self.add(command.span.source().span(dropped), "", format!("drop `{name}`"));
    }

    /// Each operand of `and` or `or` becomes the value that leaves the others to decide.
    fn drop_operands(&mut self, command: &Command) {
        let (name, neutral) = match function_of(command) {
            Some(name @ "and") => (name, "true"),
            Some(name @ "or") => (name, "false"),
            _ => return,
        };
        for operand in &command.arguments {
            self.add(operand.span.clone(), neutral, format!("drop an operand of `{name}`"));
        }
    }

    fn in_output_line(&mut self, line: &Span) {
        if line.text().starts_with('#') || line.text() == "---" {
            return;
        }
        self.add(line.clone(), "", "drop the line");
        if let Some(scalar) = SCALAR_LINE.as_ref().and_then(|pattern| pattern.captures(line.text())?.get(1)) {
            self.change_literal(&line.part(scalar.range()));
        }
    }

    fn change_literal(&mut self, literal: &Span) {
        let old = literal.text();
        if !old.contains('\n') {
            let new = changed(old);
            self.add(literal.clone(), &new, format!("change `{old}` to `{new}`"));
        }
    }
}

/// Another literal of the same type, in Go's syntax and in YAML's.
fn changed(literal: &str) -> String {
    if let Some(quote) = literal.chars().next_back().filter(|last| ['"', '\'', '`'].contains(last)) {
        return format!("{}x{quote}", &literal[..literal.len() - 1]);
    }
    match (literal.parse::<bool>(), literal.parse::<i64>(), literal.parse::<f64>()) {
        (Ok(flag), ..) => (!flag).to_string(),
        (_, Ok(whole), _) => whole.wrapping_add(1).to_string(),
        (.., Ok(fraction)) if fraction.is_finite() => format!("{:?}", fraction + 1.0),
        _ => format!("{literal}x"),
    }
}

fn function_of(command: &Command) -> Option<&str> {
    matches!(command.head.kind, ExpressionKind::Function(_)).then(|| command.head.span.text())
}

fn ends_in_fail(pipeline: &Pipeline) -> bool {
    pipeline.commands.last().and_then(function_of) == Some("fail")
}

/// A pipeline without the variables that it declares.
fn commands_of(pipeline: &Pipeline) -> Option<Span> {
    let (first, last) = (&pipeline.commands.first()?.span, &pipeline.commands.last()?.span);
    Some(first.source().span(first.range().start..last.range().end))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::helm;
    use crate::source::Source;

    fn mutants(text: &str) -> Vec<String> {
        let template = Template::parse("t", &Source::file("t", text), helm::functions()).unwrap();
        let edited = |edit: TemplateEdit| {
            let mut mutant = text.to_owned();
            mutant.replace_range(edit.span.range(), &edit.text);
            mutant
        };
        edits_of(&template).into_iter().map(edited).collect()
    }

    #[test]
    fn makes_each_kind_of_edit() {
        let cases: [(&str, &[&str]); 12] = [
            ("{{ if .a }}{{ end }}", &["{{ if not (.a) }}{{ end }}", "{{ if true }}{{ end }}"]),
            ("{{ with $x := .a }}{{ end }}", &["{{ with $x := not (.a) }}{{ end }}"]),
            ("{{ $x := and .a (not .b) }}", &["{{ $x := and true (not .b) }}", "{{ $x := and .a true }}"]),
            ("{{ $x := .a | default .b | quote }}", &["{{ $x := .a | quote }}", "{{ $x := .a | default .b }}"]),
            ("{{ $x := required `why` (squote .a) }}", &["{{ $x := (squote .a) }}", "{{ $x := required `why` (.a) }}"]),
            ("{{ printf `no %s` .a | fail }}", &[r#"{{ "" }}"#]),
            ("{{ $x := list 1 `a` }}", &["{{ $x := list 2 `a` }}", "{{ $x := list 1 `ax` }}"]),
            ("{{ include `name` . | nindent 2 }}", &[""]),
            ("a:\n  - b: true", &["\n  - b: true", "a:\n  ", "a:\n  - b: false"]),
            ("a: '1'", &["", "a: '1x'"]),
            ("a: 0.5", &["", "a: 1.5"]),
            ("---\n# why\n{{/* why */}}\n", &[]),
        ];
        for (text, expected) in cases {
            assert_eq!(mutants(text), expected, "{text}");
        }
    }
}

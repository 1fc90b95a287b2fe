//! `unformatted-value`: a value in Go's own notation, in an object.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::gotemplate::ast::{Expression, ExpressionKind, Pipeline};
use crate::gotemplate::trace::Write;
use crate::gotemplate::{Trace, fmt};
use crate::json::{self, Numbers};
use crate::lint::context::{RenderOutput, is_commented_out};
use crate::lint::probe::Sample;
use crate::lint::{Check, Context, Defect, Finding, Notation, Rule};
use crate::operator::Instance;
use crate::source::{Diagnostic, Severity, Span};
use crate::value::Value;

pub const RULE: Rule = Rule {
    id: "unformatted-value",
    severity: Severity::Warning,
    text: include_str!("unformatted_value.md"),
    checks: &[Check::Outcome(check)],
    samples: &[Sample::Typical],
    ..Rule::DEFAULTS
};

/// By what a notation is recognised in a string. A list has no such mark.
static MARKS: LazyLock<Vec<(Notation, Regex)>> = LazyLock::new(|| {
    let patterns = [
        (Notation::Map, r"(?-u:\b)map\["),
        (Notation::Nil, "<nil>"),
        (Notation::FormatError, r"%![a-zA-Z]?\("),
        (Notation::Exponent, r"(?-u:\b)[0-9](\.[0-9]+)?e\+(0[6-9]|1[0-9]|20)([^0-9a-zA-Z+/]|[KMGT]i?(?-u:\b)|$)"),
    ];
    patterns.into_iter().filter_map(|(notation, pattern)| Some((notation, Regex::new(pattern).ok()?))).collect()
});

/// Functions that give a list.
const LIST_MAKERS: [&str; 10] =
    ["list", "splitList", "regexSplit", "keys", "values", "sortAlpha", "uniq", "append", "concat", "until"];

struct Misformat {
    notation: Notation,
    action: Span,
    output: Span,
}

fn check(context: &Context) -> Vec<Finding> {
    let mut found = context.search_outputs(|rendered, instance| misformats(rendered, instance, context));
    // A synthetic value of the wrong type makes `printf` print an error too.
    found.retain(|(_, misformat)| !context.is_synthetic() || misformat.notation != Notation::FormatError);
    context.report(found, |misformat| misformat.action.clone(), describe)
}

fn misformats(rendered: RenderOutput, instance: Option<&Instance>, context: &Context) -> Vec<Misformat> {
    let program = instance.and_then(|instance| instance.reconciliation.definition.as_ref()?.program.as_ref());
    if !rendered.any_text(|text| is_suspect(text, program.map_or("", |program| program.source.text()))) {
        return Vec::new();
    }
    let mut misformats = Vec::new();
    for traced in rendered.traced() {
        let mut data = Data::of(traced.trace, context);
        for write in &traced.trace.writes {
            let Some((notation, action)) = notation_of(write, &mut data) else { continue };
            misformats.push(Misformat { notation, action: action.clone(), output: traced.written_by(write) });
        }
    }
    misformats.retain(|misformat| !is_commented_out(&misformat.output));
    misformats
}

/// Whether the text has a mark, or brackets that are neither JSON nor copied from `template`.
fn is_suspect(text: &str, template: &str) -> bool {
    let may_be_list = |start: usize| {
        let bracketed = text[start..].split_inclusive([']', '\n']).next().unwrap_or_default();
        !bracketed[1..].starts_with(['"', '\\', '{', ']', '\n']) && !template.contains(bracketed)
    };
    ["map[", "<nil>", "%!", "e+"].iter().any(|mark| text.contains(mark))
        || memchr::memchr_iter(b'[', text.as_bytes()).any(may_be_list)
}

/// The notation that a write used, and the action that chose it.
fn notation_of<'a>(write: &'a Write, data: &mut Data) -> Option<(Notation, &'a Span)> {
    if let Some(included) = &write.included {
        return included.writes.iter().find_map(|inner| notation_of(inner, data));
    }
    let notation = match write.printed.as_ref()? {
        Value::Map(_) => Notation::Map,
        // `[]` means the same in YAML.
        Value::List(list) if !list.is_empty() => Notation::List,
        number @ Value::Float(_) => marks_in(&fmt::to_string(number)).next()?.0,
        Value::Str(text) if write.literal.is_none() => made_by_a_function(&text.to_str(), &write.span, data)?,
        _ => return None,
    };
    Some((notation, &write.span))
}

fn marks_in(text: &str) -> impl Iterator<Item = (Notation, &str)> {
    MARKS.iter().filter_map(move |(notation, pattern)| Some((*notation, pattern.find(text)?.as_str())))
}

/// The notation that `quote`, `printf` or the like put into a string.
fn made_by_a_function(text: &str, action: &Span, data: &mut Data) -> Option<Notation> {
    if !text.contains('[') && marks_in(text).next().is_none() {
        return None;
    }
    let words: Vec<_> = data.context.pipeline_of(action).into_iter().flat_map(Pipeline::words).collect();
    // An embedded file, such as a dashboard or another template, may hold anything.
    if words.iter().any(|word| reads_files(word)) || text.contains("{{") {
        return None;
    }
    let mut marks = marks_in(text).map(|(notation, mark)| (notation, mark.trim_end_matches(['"', '\''])));
    if let Some((notation, _)) = marks.find(|(_, mark)| !data.was_given(mark, action)) {
        return Some(notation);
    }
    let (start, end) = (text.find('[')?, text.rfind(']')?);
    let bracketed = text.get(start..=end).filter(|list| json::parse(list.as_bytes(), Numbers::Float).is_err())?;
    let calls = |wanted: &dyn Fn(&str) -> bool| {
        words.iter().any(|word| matches!(&word.kind, ExpressionKind::Function(function) if wanted(function.name())))
    };
    let has_own_bracket = words
        .iter()
        .any(|word| matches!(&word.kind, ExpressionKind::Literal(Value::Str(literal)) if literal.contains(&b'[')));
    let makes_list =
        calls(&|name| LIST_MAKERS.contains(&name)) && !calls(&|name| name.ends_with("Json") || name == "join");
    let is_list = !has_own_bracket && (data.lists.contains(bracketed) || makes_list);
    (is_list && !data.was_given(bracketed, action)).then_some(Notation::List)
}

fn reads_files(word: &Expression) -> bool {
    matches!(&word.kind, ExpressionKind::Chain(chain) if chain.fields.iter().any(|field| field.name == "Files"))
}

/// What a render read.
struct Data<'a, 'c> {
    context: &'a Context<'c>,
    values: Vec<&'a Value>,
    /// The lists of scalars among them, in Go's notation.
    lists: FxHashSet<String>,
    searched: FxHashMap<String, bool>,
}

impl<'a, 'c> Data<'a, 'c> {
    fn of(trace: &'a Trace, context: &'a Context<'c>) -> Self {
        let values: Vec<_> = trace.lookups.iter().filter_map(|lookup| lookup.map.get(&lookup.key)).collect();
        let lists = values.iter().filter(|value| value.as_list().is_some() && value.depth() <= 1);
        Self {
            context,
            lists: lists.map(|list| fmt::to_string(list)).collect(),
            values,
            searched: FxHashMap::default(),
        }
    }

    /// Whether the text stands in the template or in its data, so that printing it is no mistake.
    fn was_given(&mut self, text: &str, action: &Span) -> bool {
        let search = || self.values.iter().any(|value| has_string_with(value, text));
        action.source().text().contains(text) || *self.searched.entry(text.to_owned()).or_insert_with(search)
    }
}

fn has_string_with(value: &Value, part: &str) -> bool {
    value.as_str().is_some_and(|text| text.contains(part))
        || value.items().iter().any(|item| has_string_with(item, part))
        || value.entries().iter().any(|(_, entry)| has_string_with(entry, part))
}

fn describe(misformat: &Misformat) -> Finding {
    let (what, help) = match misformat.notation {
        Notation::Map => {
            ("a map is printed as `map[key:value]`", "pipe it to `toJson`, and for a string then to `quote`")
        }
        Notation::List => (
            "a list is printed as `[a b]`, which YAML reads as one item",
            "pipe it to `toJson`, or for a string to `join \",\"`",
        ),
        Notation::Nil => ("a null is printed as `<nil>`", "give it a value with `default` before it is formatted"),
        Notation::FormatError => (
            "`printf` prints an error that starts with `%!`",
            "give it one argument for each verb, and use `%v` where the type may vary",
        ),
        Notation::Exponent => ("a whole number is printed with an exponent", "pipe it to `int64` first"),
    };
    let warning = Diagnostic::warning(what)
        .related(misformat.output.first_line(), "rendered as this")
        .note("that is Go's own notation, and it is sent to the API server as it stands")
        .help(help)
        .caused_by(Defect::Unformatted { action: misformat.action.clone(), notation: misformat.notation });
    RULE.finding(warning)
}

//! From a change in a template's own text to edits of the file in which that text is written.

use std::sync::LazyLock;

use regex::Regex;

use crate::gotemplate::ast::{Expression, ExpressionKind, Pipeline};
use crate::source::{Applicability, Edit, Fix, Span};

/// The start of a Helm action that only prints a raw string, at the end of a text; and the end of one, at the start.
static RAW_STRING: LazyLock<Option<(Regex, Regex)>> =
    LazyLock::new(|| Regex::new(r"\{\{ *`\z").ok().zip(Regex::new(r"\A` *\}\}").ok()));

/// A change to a template. No span starts inside one of the template's string literals.
pub enum Rewrite {
    Replace(Span, String),
    Before(Span, String),
    After(Span, String),
}

impl Rewrite {
    /// Adds a command to the end of a pipeline.
    pub fn append(pipeline: &Pipeline, command: &str) -> Self {
        Self::After(pipeline.span.clone(), format!(" | {command}"))
    }

    /// Passes an argument through a function, such as `quote` or `default dict`.
    pub fn wrap(argument: &Expression, function: &str) -> Self {
        Self::Replace(argument.span.clone(), format!("({function} {})", argument.span.text()))
    }

    fn in_file(&self) -> Option<(Span, String)> {
        let (Self::Replace(span, text) | Self::Before(span, text) | Self::After(span, text)) = self;
        let (place, quoting) = match self {
            Self::Replace(..) if text.is_empty() => written(span).map(|(place, it)| (with_raw_string(&place), it))?,
            Self::Replace(..) => written(span)?,
            Self::Before(..) => {
                let (place, quoting) = written(&span.first_line()).or_else(|| written(&span.part(0..1)))?;
                (place.part(0..0), quoting)
            }
            Self::After(..) => {
                let (place, quoting) = written(span).or_else(|| written(&last_word(span)))?;
                (place.part(usize::MAX..usize::MAX), quoting)
            }
        };
        Some((place, quoting.escape(text)))
    }
}

/// The fix that makes these changes, unless a file does not hold the text of one as it stands.
pub fn fix(description: impl Into<String>, rewrites: impl IntoIterator<Item = Rewrite>) -> Option<Fix> {
    let mut placed: Vec<_> = rewrites.into_iter().map(|rewrite| rewrite.in_file()).collect::<Option<_>>()?;
    placed.sort_by_key(|(span, _)| (span.range().start, span.range().end));
    placed.dedup_by(|(next, next_text), (last, last_text)| {
        let follows = last.source().id() == next.source().id() && last.range().end == next.range().start;
        if follows {
            *last = last.source().span(last.range().start..next.range().end);
            last_text.push_str(next_text);
        }
        follows
    });
    let edits: Vec<_> = placed.into_iter().map(|(span, text)| Edit::new(&span, text)).collect::<Option<_>>()?;
    (!edits.is_empty()).then(|| Fix { description: description.into(), applicability: Applicability::Safe, edits })
}

/// A pipeline as the argument of a function.
pub fn operand(pipeline: &Pipeline) -> String {
    match pipeline.sole_expression() {
        Some(sole) => sole.span.text().to_owned(),
        None => format!("({})", pipeline.span.text()),
    }
}

/// The name of the function that this word is.
pub fn function_name(word: &Expression) -> Option<&'static str> {
    if let ExpressionKind::Function(function) = &word.kind { Some(function.name()) } else { None }
}

pub fn is_literal(word: &Expression) -> bool {
    matches!(word.kind, ExpressionKind::Literal(_) | ExpressionKind::Number(_))
}

/// The end of a text that is not written in one piece: a string literal as a whole, or else what follows the last space.
fn last_word(span: &Span) -> Span {
    let text = span.text();
    let start = match text.trim_end_matches(')').strip_suffix('"') {
        Some(open) => open.rfind('"'),
        None => text.rfind(char::is_whitespace).map(|space| space + 1),
    };
    span.part(start.unwrap_or_default()..usize::MAX)
}

/// The place in a file that holds this text, and how it is escaped there.
fn written(span: &Span) -> Option<(Span, Quoting)> {
    let place = span.in_file();
    place.source().id()?;
    let quoting = Quoting::at(span, &place);
    // A quoted scalar may be folded at any space.
    let unfolded = |text: &str| text.replace("\\\n", " ").replace("\\ ", " ").split_whitespace().collect::<String>();
    (unfolded(place.text()) == unfolded(&quoting.escape(span.text()))).then_some((place, quoting))
}

/// Deleting all that Helm prints from a raw string deletes that action too.
fn with_raw_string(place: &Span) -> Span {
    let (line, range) = (place.enclosing_line(), place.range());
    let before = &line.text()[..range.start - line.range().start];
    let after = &place.source().text()[range.end..];
    match RAW_STRING.as_ref().and_then(|(opening, closing)| opening.find(before).zip(closing.find(after))) {
        Some((opening, closing)) => place.source().span(range.start - opening.len()..range.end + closing.len()),
        None => place.clone(),
    }
}

/// What stands around a template's text in its file.
#[derive(Clone, Copy)]
enum Quoting {
    /// A block scalar, a file of its own, or Helm's backticks.
    None,
    /// A scalar in double quotes, or such a string literal of Helm's.
    Double,
    Single,
}

impl Quoting {
    /// `place` is where `span` is written.
    fn at(span: &Span, place: &Span) -> Self {
        if span.source().is_file() {
            return Self::None;
        }
        if is_in_string_literal(place) {
            return Self::Double;
        }
        let start = span.source().span(0..1).in_file();
        let is_same_scalar = start.source().id() == place.source().id() && start.range().start <= place.range().start;
        if !is_same_scalar || is_in_string_literal(&start) {
            return Self::None;
        }
        let before = &start.source().text()[..start.range().start];
        let opening = before.trim_end().strip_suffix('\\').unwrap_or(before);
        match opening.chars().next_back() {
            Some('"') => Self::Double,
            Some('\'') => Self::Single,
            _ => Self::None,
        }
    }

    fn escape(self, text: &str) -> String {
        match self {
            Self::None => text.to_owned(),
            Self::Double => text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"),
            Self::Single => text.replace('\'', "''"),
        }
    }
}

/// Whether a place is between the double quotes of an action. The file as a whole need not be a template.
fn is_in_string_literal(place: &Span) -> bool {
    let line = place.enclosing_line();
    let mut rest = &line.text().as_bytes()[..place.range().start - line.range().start];
    let (mut is_in_action, mut quote) = (false, None);
    loop {
        rest = match (rest, quote) {
            ([], _) => return quote == Some(b'"'),
            ([b'\\', _, rest @ ..], None | Some(b'"')) => rest,
            ([first, rest @ ..], Some(open)) if *first == open => {
                quote = None;
                rest
            }
            ([brace @ (b'{' | b'}'), second, rest @ ..], None) if brace == second => {
                is_in_action = *brace == b'{';
                rest
            }
            ([open @ (b'"' | b'`'), rest @ ..], None) if is_in_action => {
                quote = Some(*open);
                rest
            }
            ([_, rest @ ..], _) => rest,
        };
    }
}

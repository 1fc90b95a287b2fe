//! What to tell a person about a failed execution.

use super::{ExecError, ExecErrorKind, FieldRead};
use crate::gotemplate::fmt::quote;
use crate::gotemplate::{CallError, GoType};
use crate::source::{Diagnostic, Span};
use crate::text::{nearest, some_of};
use crate::value::{Str, Value};

const MAX_SHOWN_NAMES: usize = 12;
const MAX_SHOWN_CALLERS: usize = 3;

impl ExecError {
    /// Go's message at the exact place, with what was found there and what to write instead.
    pub fn to_diagnostic(&self) -> Diagnostic {
        let mut diagnostic = match &self.kind {
            ExecErrorKind::Parse(error) => error.to_diagnostic(),
            kind => advise(kind, Diagnostic::error(kind.to_string()).labelled(&self.span, label(kind))),
        };
        if let Some(exceeded) = self.exceeded() {
            diagnostic = diagnostic.help(exceeded.help());
        }
        self.with_callers(diagnostic)
    }

    /// Text that was computed cannot be edited, so a fault in it is shown at the call that ran it.
    fn with_callers(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let mut callers: Vec<Span> = Vec::new();
        for caller in &self.callers {
            if callers.len() < MAX_SHOWN_CALLERS && *caller != self.span && !callers.contains(caller) {
                callers.push(caller.clone());
            }
        }
        let is_editable = |span: &Span| span.in_file().source().is_file();
        if !is_editable(&self.span)
            && let Some(call) = self.callers.iter().find(|caller| is_editable(caller))
        {
            callers.retain(|caller| caller != call);
            let fault = diagnostic.primary.take();
            diagnostic.related.extend(fault);
            diagnostic = diagnostic.labelled(call, "in the text that this runs");
        }
        callers.iter().fold(diagnostic, |diagnostic, caller| diagnostic.related(caller.in_file(), "called from here"))
    }
}

/// The words beside the span. They give types and never values, which may be secret.
fn label(kind: &ExecErrorKind) -> String {
    match kind {
        ExecErrorKind::MissingKey { read, .. } => format!("`{}` has no key `{}`", read.receiver, read.key),
        ExecErrorKind::NilData(read) => format!("`{}` has no value", read.receiver),
        ExecErrorKind::NilField(read) => format!("`{}` is missing or null", read.receiver),
        ExecErrorKind::NoSuchField { read, receiver, .. } => format!("`{}` is {}", read.receiver, described(receiver)),
        ExecErrorKind::WrongType { found: Some(found), .. } => format!("given {}", described(found)),
        _ => String::new(),
    }
}

fn described(value: &Value) -> String {
    match value {
        Value::Nil => "no value, or null".into(),
        Value::Native(_) => format!("a `{}`", value.type_name()),
        _ => value.described().into(),
    }
}

fn advise(kind: &ExecErrorKind, diagnostic: Diagnostic) -> Diagnostic {
    match kind {
        ExecErrorKind::MissingKey { read, keys, .. } => advise_on_missing_key(diagnostic, read, keys),
        ExecErrorKind::NilData(read) if read.receiver == "." => {
            diagnostic.help("give the template its data, as in `{{ template \"name\" . }}`")
        }
        ExecErrorKind::NilData(read) | ExecErrorKind::NilField(read) => diagnostic.help(format!(
            "give `{0}` a value, or read it only where it has one: `{{{{ with {0} }}}}{{{{ .{1}{2} }}}}{{{{ end }}}}`",
            read.receiver, read.key, read.rest
        )),
        ExecErrorKind::NoSuchField { read, receiver, members, .. } => {
            advise_on_field(diagnostic, read, receiver, members)
        }
        ExecErrorKind::Call { function, cause } => advise_on_call(diagnostic, function, cause),
        ExecErrorKind::ArgumentCount { signature, .. } => diagnostic
            .note(format!("the signature is `{signature}`, and a piped value is the last argument"))
            .help("a call that is an argument needs parentheses: `f (g x)`"),
        ExecErrorKind::WrongType { expected, found, .. } => diagnostic.help(conversion(*expected, found.as_ref())),
        ExecErrorKind::NotCallable(_) => {
            diagnostic.help("only a function takes arguments, and its name comes first: `eq .a .b`, not `.a eq .b`")
        }
        ExecErrorKind::UndefinedVariable(name) => {
            diagnostic.help(format!("declare it with `{name} := ...` before this, outside any branch that may not run"))
        }
        ExecErrorKind::UndefinedTemplate { nearest: None, name } => {
            diagnostic.help(format!("define it with `{{{{ define {} }}}}`", quote(name)))
        }
        ExecErrorKind::UndefinedTemplate { nearest, .. } => diagnostic.suggest(nearest.as_ref()),
        ExecErrorKind::Parse(_) | ExecErrorKind::Exceeded(_) | ExecErrorKind::Other(_) => diagnostic,
    }
}

fn advise_on_missing_key(diagnostic: Diagnostic, read: &FieldRead, keys: &[Str]) -> Diagnostic {
    let note = match keys {
        [] => format!("`{}` is empty", read.receiver),
        _ => format!("the keys of `{}` are {}", read.receiver, some_of(keys, MAX_SHOWN_NAMES)),
    };
    let lookup = format!("index {} {}", read.receiver, quote(&read.key));
    let optional = match read.rest.as_str() {
        "" => format!("`{lookup}`; if it holds a mapping, `default dict ({lookup})`"),
        rest => format!("`{{{{ with {lookup} }}}}{{{{ {rest} }}}}{{{{ end }}}}`"),
    };
    diagnostic
        .note(note)
        .suggest(nearest(&read.key.to_str(), keys.iter().filter_map(Str::as_str)))
        .help(format!("if the key is optional, write {optional}"))
}

fn advise_on_field(diagnostic: Diagnostic, read: &FieldRead, receiver: &Value, members: &[&str]) -> Diagnostic {
    let FieldRead { receiver: text, key, rest } = read;
    match receiver {
        _ if !members.is_empty() => diagnostic
            .note(format!("its fields and methods are {}", some_of(members, MAX_SHOWN_NAMES)))
            .suggest(nearest(&key.to_str(), members)),
        Value::List(_) => diagnostic.help(format!("`range` over it, or read one item: `(index {text} 0).{key}{rest}`")),
        _ if text == "." => {
            diagnostic.help(format!("`range` and `with` change the dot; `$.{key}{rest}` reads from the top"))
        }
        _ => diagnostic.help("only a mapping has fields; text that holds one must be parsed first"),
    }
}

fn advise_on_call(diagnostic: Diagnostic, function: &str, cause: &CallError) -> Diagnostic {
    match (function, cause) {
        (_, CallError::NoTemplate(missing)) => diagnostic.suggest(missing.nearest.as_ref()),
        ("eq" | "ne" | "lt" | "le" | "gt" | "ge", CallError::Other(_)) => diagnostic
            .help("both sides must be strings, integers or floats alike: convert with `toString`, `int` or `float64`"),
        ("index", CallError::Other(_)) => diagnostic.help(
            "index a mapping by a string and a list by a position; `default dict` stands in for a missing mapping",
        ),
        _ => diagnostic,
    }
}

fn conversion(expected: GoType, found: Option<&Value>) -> String {
    let advice = match (expected, found) {
        (_, Some(Value::Nil)) => "give it a fallback with `default`, or guard the action with `if`",
        (GoType::String, None) => "put it in double quotes",
        (_, None) => return format!("write a value of type `{}`", expected.short_name()),
        (GoType::String, _) => "convert it with `toString`, or with `toJson` if it is a list or a mapping",
        (GoType::Int, _) => "convert it with `int`",
        (GoType::Int64, _) => "convert it with `int64`",
        (GoType::Float, _) => "convert it with `float64`",
        (GoType::Bool, _) => "make a boolean of it, as with `eq . \"true\"` or `not (empty .)`",
        (GoType::List | GoType::Map, Some(Value::Str(_))) => "parse the text first, as with `mustFromJson`",
        _ => return format!("give a value of type `{}`", expected.short_name()),
    };
    advice.into()
}

//! To and from JSON. The forms without `must` hide errors, except `toRawJson`.

use crate::gotemplate::{CallError, Context, Functions};
use crate::json::{self, Numbers, Style};
use crate::sprig::support::Result;
use crate::value::{Str, Value};

pub fn register(functions: &mut Functions) {
    functions
        .add("fromJson", |context: &mut Context, text: &[u8]| or_empty(from_json(context, text)))
        .add("mustFromJson", from_json)
        .add("toJson", |context: &mut Context, value: &Value| or_empty(to_json(context, value, Style::Compact)))
        .add("mustToJson", |context: &mut Context, value: &Value| to_json(context, value, Style::Compact))
        .add("toPrettyJson", |context: &mut Context, value: &Value| or_empty(to_json(context, value, Style::Pretty)))
        .add("mustToPrettyJson", |context: &mut Context, value: &Value| to_json(context, value, Style::Pretty))
        .add("toRawJson", |context: &mut Context, value: &Value| to_json(context, value, Style::Raw))
        .add("mustToRawJson", |context: &mut Context, value: &Value| to_json(context, value, Style::Raw));
}

/// Hides Go's errors, but not a limit that ran out.
fn or_empty<T: Default>(result: Result<T>) -> Result<T> {
    match result {
        Err(CallError::Other(_)) => Ok(T::default()),
        other => other,
    }
}

fn from_json(context: &mut Context, text: &[u8]) -> Result<Value> {
    let max_values = text.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
    context.charge_steps(max_values)?;
    context.charge_bytes(text.len() + max_values * size_of::<(Str, Value)>())?;
    json::parse(text, Numbers::Float).map_err(CallError::other)
}

fn to_json(context: &mut Context, value: &Value, style: Style) -> Result<Vec<u8>> {
    const USUAL_LENGTH: usize = 256;
    let value = context.plain(value)?;
    if matches!(style, Style::Pretty) {
        context.charge_bytes(indentation(&value, 0))?;
    }
    let mut out = Vec::with_capacity(USUAL_LENGTH);
    json::write(&mut out, &value, style).map_err(CallError::other)?;
    Ok(out)
}

/// About how many spaces indent `value`, which for a deep one is most of the text.
fn indentation(value: &Value, depth: usize) -> usize {
    let children = value.items().iter().chain(value.entries().iter().map(|(_, entry)| entry));
    children.map(|child| indentation(child, depth + 1)).fold(2 * depth, usize::saturating_add)
}

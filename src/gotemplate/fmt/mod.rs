//! Go's `fmt`, and the parts of `strconv` that templates show.

mod directive;
mod float;
mod number;
mod printer;
mod quote;
mod scalar;

use std::borrow::Cow;

use directive::{Directives, FormatItem, Spec};
pub use number::{parse_float, parse_int, parse_uint};
use printer::Printer;
pub use quote::quote;
pub(super) use quote::{offset_in_literal, unquote, unquote_character};

use super::Context;
use crate::limits::{Exceeded, Limit};
use crate::value::Value;

/// `fmt.Sprintf`.
pub fn sprintf<'a>(
    context: &mut Context,
    format: &[u8],
    arguments: impl IntoIterator<Item = &'a Value>,
) -> Result<Vec<u8>, Exceeded> {
    print_within_budget(context, arguments, |printer, arguments| {
        let mut directives = Directives::new(format, arguments);
        while !printer.is_full() && directives.read_next(|item| print_item(printer, item)) {}
        print_unused(printer, directives.unused_arguments());
    })
}

/// `fmt.Sprint`, which puts a space between arguments when neither is a string.
pub fn sprint<'a>(context: &mut Context, arguments: impl IntoIterator<Item = &'a Value>) -> Result<Vec<u8>, Exceeded> {
    print_within_budget(context, arguments, |printer, arguments| {
        let mut follows_string = true;
        for argument in arguments {
            let is_string = super::reflect::basic(argument).as_string().is_some();
            if !is_string && !follows_string {
                printer.write(" ");
            }
            printer.argument(argument, Spec::PLAIN);
            follows_string = is_string;
        }
    })
}

/// `fmt.Sprintln`.
pub fn sprintln<'a>(
    context: &mut Context,
    arguments: impl IntoIterator<Item = &'a Value>,
) -> Result<Vec<u8>, Exceeded> {
    print_within_budget(context, arguments, |printer, arguments| {
        printer.separated(arguments, " ", |printer, argument| printer.argument(argument, Spec::PLAIN));
        printer.write("\n");
    })
}

/// What `%v` prints for a value that has been through [`Context::plain`].
pub fn to_bytes(value: &Value) -> Vec<u8> {
    let mut printer = Printer::new(usize::MAX);
    printer.argument(value, Spec::PLAIN);
    printer.finish()
}

/// As [`to_bytes`], for messages.
pub fn to_string(value: &Value) -> String {
    String::from_utf8_lossy(&to_bytes(value)).into_owned()
}

/// What an action prints for a plain value: as `%v`, but a pointer is followed, and nil is `<no value>`.
pub(super) fn print_action(context: &mut Context, value: &Value) -> Result<Vec<u8>, Exceeded> {
    print_within_budget(context, [], |printer, _| match value {
        Value::Nil => printer.write("<no value>"),
        Value::Native(native) if native.to_go_string().is_none() && native.underlying().is_none() => {
            printer.structure(native.as_ref(), Spec::PLAIN);
        }
        _ => printer.argument(value, Spec::PLAIN),
    })
}

fn print_within_budget<'a>(
    context: &mut Context,
    arguments: impl IntoIterator<Item = &'a Value>,
    print: impl FnOnce(&mut Printer, &[Cow<'a, Value>]),
) -> Result<Vec<u8>, Exceeded> {
    let plain = |argument: &'a Value| match argument {
        Value::List(_) | Value::Map(_) => context.plain(argument).map(Cow::Owned),
        _ => Ok(Cow::Borrowed(argument)),
    };
    let arguments = arguments.into_iter().map(plain).collect::<Result<Vec<_>, _>>()?;
    let mut printer = Printer::new(usize::try_from(context.limits().get(Limit::Bytes)).unwrap_or(usize::MAX));
    print(&mut printer, &arguments);
    if printer.is_full() {
        return Err(context.limits().exceeded(Limit::Bytes));
    }
    let text = printer.finish();
    context.charge_bytes(text.len())?;
    Ok(text)
}

fn print_item(printer: &mut Printer, item: FormatItem) {
    match item {
        FormatItem::Text(text) => printer.write(text),
        FormatItem::Argument(argument, spec) => printer.argument(argument, spec),
        FormatItem::Mistake { verb, name } => {
            printer.write(format!("%!{}({name})", verb.map(String::from).unwrap_or_default()))
        }
    }
}

fn print_unused(printer: &mut Printer, unused_arguments: &[Cow<Value>]) {
    if !unused_arguments.is_empty() {
        printer.write("%!(EXTRA ");
        printer.separated(unused_arguments, ", ", |printer, argument| printer.with_type(argument, Spec::PLAIN));
        printer.write(")");
    }
}

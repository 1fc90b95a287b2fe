//! Which part of a template put a probe's text into the YAML, and where in the YAML that stands.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::gotemplate::trace::{Call, Write};
use crate::lint::context::{Traced, is_in_block_scalar};
use crate::lint::probe::Payload;
use crate::lint::{Placement, Printer};
use crate::source::Span;
use crate::value::Value;

const QUOTERS: [&str; 3] = ["quote", "toJson", "mustToJson"];

/// The functions that build text around their arguments.
const FORMATTERS: [&str; 4] = ["printf", "print", "println", "cat"];

/// What to change so that the payload at `range`, which `write` printed, is quoted.
pub fn printer_of(range: Range<usize>, write: &Write, traced: &Traced, payload: &Payload) -> Option<Printer> {
    let text = traced.output.text();
    let (before, after) = (text.get(write.output.start..range.start)?, text.get(range.end..write.output.end)?);
    if !is_block(&format!("{before}{after}")) || payload.follows_fragment {
        return Some(Printer::Action(write.span.clone()));
    }
    let line = format!("{}{}", before.rsplit('\n').next()?.trim_start(), payload.text);
    let is_block = |text: &str| is_block(&text.replace(payload.text, ""));
    let builds_the_line = |call: &&Call| {
        let result = call.result.as_ref().and_then(Value::as_str).unwrap_or_default();
        let argument = argument_with(payload, call);
        FORMATTERS.contains(&call.function)
            && is_block(result)
            && result.contains(&line)
            && argument.is_some_and(|text| !is_block(text))
    };
    match traced.trace.calls.iter().find(builds_the_line) {
        Some(call) => Some(Printer::Call(call.span.clone())),
        None => traced.trace.site_of(range).map(Printer::Action),
    }
}

/// Where the value stands. `quote` works only if it is a whole scalar every time.
pub fn placement_of(printer: &Printer, traced: &Traced, payload: &Payload) -> Placement {
    let mut placements = Vec::new();
    match printer {
        _ if payload.follows_fragment => return Placement::Fragment,
        Printer::Action(action) => add_placements(action, &traced.trace.writes, traced.output.text(), &mut placements),
        Printer::Call(span) => {
            placements.extend(traced.trace.calls.iter().filter(|call| call.span == *span).filter_map(|call| {
                let (result, argument) = (call.result.as_ref()?.as_str()?, argument_with(payload, call)?);
                let start = result.find(argument)?;
                placement_in(result, start..start + argument.len())
            }))
        }
    }
    placements.dedup();
    if let [only] = placements[..] { only } else { Placement::Part }
}

/// What was printed from the cluster, less the results of `quote` and `toJson` that stand as a whole scalar.
pub fn unquoted_prints<'a>(traced: &Traced<'a>) -> Vec<&'a Value> {
    let quoting = traced.trace.calls.iter().filter(|call| QUOTERS.contains(&call.function));
    let quoted: FxHashSet<_> = quoting.filter_map(|call| call.result.as_ref()?.as_string()).collect();
    let unquoted = traced.trace.writes.iter().filter_map(|write| {
        let printed = write.printed.as_ref().filter(|printed| printed.origin().tag().is_some())?;
        let is_quoted = printed.as_string().is_some_and(|text| quoted.contains(text))
            && placement_in(traced.output.text(), write.output.clone()) == Some(Placement::Whole);
        (!is_quoted).then_some(printed)
    });
    unquoted.collect()
}

fn argument_with<'c>(payload: &Payload, call: &'c Call) -> Option<&'c str> {
    let tagged = call.arguments.iter().filter(|argument| argument.origin().tag().is_some());
    tagged.filter_map(Value::as_str).find(|text| text.contains(payload.text))
}

/// Whether a text is several lines or an entry, and so more than one scalar.
fn is_block(text: &str) -> bool {
    let text = text.trim_start();
    text.trim_end().contains('\n') || text.contains(": ") || text.starts_with("- ")
}

fn add_placements(action: &Span, writes: &[Write], output: &str, placements: &mut Vec<Placement>) {
    for write in writes {
        if write.span == *action {
            placements.extend(placement_in(output, write.output.clone()));
        } else if let Some(included) = &write.included {
            add_placements(action, &included.writes, &String::from_utf8_lossy(&included.output), placements);
        }
    }
}

fn placement_in(text: &str, value: Range<usize>) -> Option<Placement> {
    let (earlier, later) = (text.get(..value.start)?, text.get(value.end..)?);
    let (before, after) = (earlier.rsplit('\n').next()?, later.split('\n').next()?);
    let is_whole = |before: &str, after: &str| {
        let starts = before.trim().is_empty()
            || before.ends_with(['[', '{'])
            || (before.ends_with(' ') && before.trim_end().ends_with([':', '-', ',', '[', '{']));
        let is_in_flow = before.contains(['[', '{']);
        let ends = after.trim().is_empty()
            || after.trim_end() == ":"
            || after.starts_with(": ")
            || after.trim_start().starts_with("# ")
            || (is_in_flow && after.trim_start().starts_with([',', '}', ']']));
        starts && ends && before.matches('"').count().is_multiple_of(2)
    };
    let is_between = |quote: char| {
        before.strip_suffix(quote).zip(after.strip_prefix(quote)).is_some_and(|(before, after)| is_whole(before, after))
    };
    Some(if is_in_block_scalar(earlier) {
        Placement::BlockScalar
    } else if text.get(value)?.starts_with([' ', '\n']) {
        Placement::Indented
    } else if is_whole(before, after) {
        Placement::Whole
    } else if is_between('"') || is_between('\'') {
        Placement::Quoted
    } else {
        Placement::Part
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_where_a_value_stands() {
        let cases = [
            ("a: X\n", Placement::Whole),
            ("  X: b", Placement::Whole),
            ("a: [b, X]", Placement::Whole),
            ("a: {b: X}", Placement::Whole),
            ("- X # why", Placement::Whole),
            ("a: \"X\"", Placement::Quoted),
            ("a: 'X'", Placement::Quoted),
            ("a: b-X", Placement::Part),
            ("a: X:8080", Placement::Part),
            ("a: X, and more", Placement::Part),
            ("a: \"b: X\"", Placement::Part),
            ("a: |\n  b: X", Placement::BlockScalar),
        ];
        for (text, expected) in cases {
            let at = text.find('X').unwrap();
            assert_eq!(placement_in(text, at..at + 1), Some(expected), "{text}");
        }
    }
}

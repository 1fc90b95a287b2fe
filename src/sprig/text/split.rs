//! Between a string and a list of strings.

use memchr::memmem;

use crate::gotemplate::unicode::runes;
use crate::gotemplate::{Context, Functions, Int};
use crate::sprig::convert::to_text;
use crate::sprig::support::{Result, allocate};
use crate::value::{CollectionType, List, Map, Str, Value};

pub fn register(functions: &mut Functions) {
    functions
        .add("splitList", split_list)
        .add("split", |context: &mut Context, separator: &[u8], text: &[u8]| {
            numbered(context, separator, Int(-1), text)
        })
        .add("splitn", numbered)
        .add("join", join)
        .add("toStrings", to_strings)
        .add("sortAlpha", sort_alphabetically);
}

/// The number of parts that Go's `n` allows: any number when it is negative.
pub fn max_parts(Int(n): Int) -> usize {
    usize::try_from(n).unwrap_or(usize::MAX)
}

/// Adds a string to a growing list, and charges for it.
pub fn push_part(context: &mut Context, parts: &mut Vec<Value>, part: &[u8]) -> Result<()> {
    context.charge_steps(1)?;
    context.charge_bytes(size_of::<Value>() + part.len())?;
    parts.push(part.into());
    Ok(())
}

/// The last part takes the rest. An empty separator splits between runes.
fn split(context: &mut Context, separator: &[u8], max: usize, text: &[u8]) -> Result<Vec<Value>> {
    let mut parts = Vec::new();
    if max == 0 || (separator.is_empty() && text.is_empty()) {
        return Ok(parts);
    }
    let finder = memmem::Finder::new(separator);
    let end_of_part = |rest: &[u8]| match separator {
        [] => runes(rest).next().map(|(_, bytes)| bytes.len()).filter(|&end| end < rest.len()),
        _ => finder.find(rest),
    };
    let mut rest = text;
    while parts.len() + 1 < max
        && let Some(end) = end_of_part(rest)
    {
        push_part(context, &mut parts, &rest[..end])?;
        rest = &rest[end + separator.len()..];
    }
    push_part(context, &mut parts, rest)?;
    Ok(parts)
}

fn split_list(context: &mut Context, separator: &[u8], text: &[u8]) -> Result<List> {
    Ok(List::typed(CollectionType::STRINGS, split(context, separator, usize::MAX, text)?))
}

/// The parts under the keys `_0`, `_1` and so on.
fn numbered(context: &mut Context, separator: &[u8], n: Int, text: &[u8]) -> Result<Map> {
    let parts = split(context, separator, max_parts(n), text)?;
    let mut entries = allocate(context, parts.len())?;
    entries.extend(parts.into_iter().enumerate().map(|(index, part)| (format!("_{index}").into(), part)));
    Ok(Map::typed(CollectionType::STRING_MAP, entries))
}

/// The items that are not nil. Anything but a list is its own only item.
fn present_items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_list().map_or(std::slice::from_ref(value), |list| list).iter().filter(|item| !item.is_nil())
}

fn join(context: &mut Context, separator: &[u8], value: &Value) -> Result<Vec<u8>> {
    context.charge_steps(value.items().len())?;
    let mut out = Vec::new();
    for (index, item) in present_items(value).enumerate() {
        let separator = if index == 0 { &[] } else { separator };
        let text = to_text(context, item)?;
        context.charge_bytes(separator.len() + text.len())?;
        out.extend_from_slice(separator);
        out.extend_from_slice(&text);
    }
    Ok(out)
}

/// A `[]string` is returned itself, not copied.
fn to_strings(context: &mut Context, value: &Value) -> Result<List> {
    if let Some(strings) = value.as_list().filter(|list| list.collection_type() == CollectionType::STRINGS) {
        return Ok(strings.clone());
    }
    context.charge_steps(value.items().len())?;
    let strings = present_items(value).map(|item| Ok(to_text(context, item)?.into_owned().into()));
    Ok(List::typed(CollectionType::STRINGS, strings.collect::<Result<_>>()?))
}

/// Go sorts a `[]string` in place, so whatever else holds it sees the new order.
fn sort_alphabetically(context: &mut Context, value: &Value) -> Result<List> {
    if value.as_list().is_none() {
        return Ok(List::typed(CollectionType::STRINGS, vec![to_text(context, value)?.into_owned().into()]));
    }
    let strings = to_strings(context, value)?;
    context.charge_steps(strings.len())?;
    if strings.is_sorted_by_key(Value::as_string) {
        return Ok(strings);
    }
    let mut items = strings.to_vec();
    items.sort_by(|a, b| Option::<&Str>::cmp(&a.as_string(), &b.as_string()));
    let sorted = List::typed(CollectionType::STRINGS, items);
    strings.reorder(sorted.clone());
    Ok(sorted)
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn splits_at_runes_without_a_separator() {
        assert_answers(&[
            (r#"splitn "" 2 "éab""#, "map[_0:é _1:ab]"),
            (r#"splitList "" "" | len"#, "0"),
            (r#"splitList "," "" | len"#, "1"),
            (r#"splitn "," 0 "a,b""#, "map[]"),
        ]);
    }

    #[test]
    fn sorts_only_a_list_of_strings_in_place() {
        assert_answers(&[
            (r#"$l := splitList "," "b,a" }}{{ $d := dict "l" $l }}{{ $_ := sortAlpha $l }}{{ $d"#, "map[l:[a b]]"),
            (r#"$l := list "b" nil "a" }}{{ sortAlpha $l }}{{ $l"#, "[a b][b <nil> a]"),
        ]);
    }
}

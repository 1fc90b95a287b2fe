//! Lists. In Go a `must` form returns the error that the plain form panics with, and a template sees no difference.

use rustc_hash::FxHashSet;

use crate::gotemplate::{CallError, Context, Functions, InlineOp, Int, Rest};
use crate::sprig::convert::to_int;
use crate::sprig::defaults::is_empty;
use crate::sprig::reflect::{deep_equal, kind_of};
use crate::sprig::support::{Result, allocate};
use crate::value::{CollectionType, Element, List, Value};

const CHUNKS: &CollectionType =
    &CollectionType { name: "[][]interface {}", element: Element::List(CollectionType::LIST) };

pub fn register(functions: &mut Functions) {
    functions
        .add_as(InlineOp::NewList, "list", list)
        .add("tuple", list)
        .add("append", append)
        .add("mustAppend", append)
        .add("push", append)
        .add("mustPush", append)
        .add("prepend", prepend)
        .add("mustPrepend", prepend)
        .add("first", first)
        .add("mustFirst", first)
        .add("last", last)
        .add("mustLast", last)
        .add("rest", rest)
        .add("mustRest", rest)
        .add("initial", initial)
        .add("mustInitial", initial)
        .add("reverse", reverse)
        .add("mustReverse", reverse)
        .add("compact", compact)
        .add("mustCompact", compact)
        .add("uniq", unique)
        .add("mustUniq", unique)
        .add("without", without)
        .add("mustWithout", without)
        .add("has", has)
        .add("mustHas", has)
        .add("slice", slice)
        .add("mustSlice", slice)
        .add("chunk", chunk)
        .add("mustChunk", chunk)
        .add("concat", concat);
}

/// `value` as a list, or Go's `message` followed by its kind.
fn as_list<'a>(value: &'a Value, message: &str) -> Result<&'a List> {
    value.as_list().ok_or_else(|| not_a_list(value, |kind| format!("{message} {kind}")))
}

fn not_a_list(value: &Value, message: impl Fn(&str) -> String) -> CallError {
    if value.is_nil() { CallError::nil_pointer() } else { message(kind_of(value)).into() }
}

fn list(items: Rest) -> List {
    items.cloned().collect()
}

fn append(list: &Value, item: &Value) -> Result<List> {
    Ok(as_list(list, "Cannot push on type")?.iter().chain([item]).cloned().collect())
}

fn prepend(list: &Value, item: &Value) -> Result<List> {
    Ok([item].into_iter().chain(as_list(list, "Cannot prepend on type")?.iter()).cloned().collect())
}

fn first(list: &Value) -> Result<Value> {
    Ok(as_list(list, "Cannot find first on type")?.first().cloned().unwrap_or_default())
}

fn last(list: &Value) -> Result<Value> {
    Ok(as_list(list, "Cannot find last on type")?.last().cloned().unwrap_or_default())
}

fn rest(list: &Value) -> Result<List> {
    Ok(remainder(as_list(list, "Cannot find rest on type")?.split_first()))
}

fn initial(list: &Value) -> Result<List> {
    Ok(remainder(as_list(list, "Cannot find initial on type")?.split_last()))
}

/// What is left of an empty list is a nil one.
fn remainder(split: Option<(&Value, &[Value])>) -> List {
    split.map_or_else(|| List::nil(CollectionType::LIST), |(_, others)| others.to_vec().into())
}

fn reverse(list: &Value) -> Result<List> {
    Ok(as_list(list, "Cannot find reverse on type")?.iter().rev().cloned().collect())
}

fn compact(context: &mut Context, list: &Value) -> Result<List> {
    let list = as_list(list, "Cannot compact on type")?;
    context.charge_steps(list.len())?;
    Ok(list.iter().filter(|item| !is_empty(context, item)).cloned().collect())
}

fn contains<'a>(context: &mut Context, items: impl IntoIterator<Item = &'a Value>, wanted: &Value) -> Result<bool> {
    for item in items {
        if deep_equal(context, wanted, item)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Strings, which most lists hold, are looked up by hash; only the other items are compared pair by pair.
fn unique(context: &mut Context, list: &Value) -> Result<Vec<Value>> {
    let list = as_list(list, "Cannot find uniq on type")?;
    context.charge_steps(list.len())?;
    let mut kept = Vec::new();
    let mut strings = FxHashSet::default();
    let mut others = Vec::new();
    for item in list.iter() {
        let is_new = match item {
            Value::Str(text) => strings.insert(text),
            _ if contains(context, others.iter().copied(), item)? => false,
            _ => {
                others.push(item);
                true
            }
        };
        if is_new {
            kept.push(item.clone());
        }
    }
    Ok(kept)
}

fn without(context: &mut Context, list: &Value, unwanted: Rest) -> Result<Vec<Value>> {
    let mut kept = Vec::new();
    for item in as_list(list, "Cannot find without on type")?.iter() {
        if !contains(context, unwanted.clone(), item)? {
            kept.push(item.clone());
        }
    }
    Ok(kept)
}

fn has(context: &mut Context, wanted: &Value, list: &Value) -> Result<bool> {
    Ok(!list.is_nil() && contains(context, as_list(list, "Cannot find has on type")?.iter(), wanted)?)
}

/// This hides the built-in `slice`, so strings cannot be sliced.
fn slice(list: &Value, indices: Rest) -> Result<Value> {
    let list = as_list(list, "list should be type of slice or array but")?;
    if list.is_empty() {
        return Ok(Value::Nil);
    }
    let mut indices = indices.map(|index| usize::try_from(to_int(index)).unwrap_or(usize::MAX));
    let range = indices.next().unwrap_or(0)..indices.next().unwrap_or(list.len());
    let items = list.get(range).ok_or("reflect.Value.Slice: slice index out of bounds")?;
    Ok(List::typed(list.collection_type(), items.to_vec()).into())
}

fn chunk(context: &mut Context, Int(size): Int, list: &Value) -> Result<List> {
    let list = as_list(list, "Cannot chunk type")?;
    context.charge_bytes(size_of_val::<[Value]>(list))?;
    let chunks = match (size, list.len() as u64) {
        (1.., _) => list.chunks(size as usize).map(|items| items.to_vec().into()).collect(),
        // Go's arithmetic happens to work out for these negative sizes.
        (..=-2, 1) => vec![list.to_vec().into()],
        (..=-1, length @ 2..) if length - 1 <= size.unsigned_abs() => Vec::new(),
        _ => return Err("runtime error: makeslice: len out of range".into()),
    };
    Ok(List::typed(CHUNKS, chunks))
}

fn concat(context: &mut Context, lists: Rest) -> Result<List> {
    if let Some(other) = lists.clone().find(|list| list.as_list().is_none()) {
        return Err(not_a_list(other, |kind| format!("Cannot concat type {kind} as list")));
    }
    let mut items = allocate(context, lists.clone().map(|list| list.items().len()).sum())?;
    lists.for_each(|list| items.extend_from_slice(list.items()));
    Ok(if items.is_empty() { List::nil(CollectionType::LIST) } else { items.into() })
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn tells_nil_lists_from_empty_ones() {
        assert_answers(&[(
            "list (rest list) (rest (list 1)) (concat list) (compact list) (slice list 3) | toJson",
            "[null,[],null,[],null]",
        )]);
    }

    #[test]
    fn compares_items_deeply() {
        assert_answers(&[
            (r#"uniq (list 1 "1" 1.0 1 (dict "a" 1) "1" (dict "a" 1))"#, "[1 1 1 map[a:1]]"),
            (r#"$d := dict }}{{ $l := list $d }}{{ $_ := set $d "a" 1 }}{{ has (dict "a" 1) $l"#, "true"),
        ]);
    }

    #[test]
    fn chunks_with_odd_sizes() {
        assert_answers(&[
            ("chunk -2 (list 1)", "[[1]]"),
            ("chunk -2 (list 1 2 3)", "[]"),
            ("chunk 0 (list 1)", "error: runtime error: makeslice: len out of range"),
        ]);
    }
}

//! Maps. All reads and writes go through the context, so that every alias of a map sees what `set` wrote.

use crate::gotemplate::{CallError, Context, Functions, InlineOp, Rest};
use crate::sprig::convert::to_text;
use crate::sprig::support::{Result, allocate};
use crate::value::{CollectionType, List, Map, Str, Value};

pub fn register(functions: &mut Functions) {
    functions
        .add_as(InlineOp::NewMap, "dict", dict)
        .add("get", get)
        .add("set", set)
        .add("unset", unset)
        .add_as(InlineOp::HasKey, "hasKey", |context: &mut Context, map: &Map, key: &[u8]| {
            context.get(map, key).is_some()
        })
        .add("pluck", pluck)
        .add("keys", keys)
        .add("values", values)
        .add("pick", pick)
        .add("omit", omit)
        .add("dig", dig);
}

/// A last key without a value gets an empty string.
fn dict(context: &mut Context, mut arguments: Rest) -> Result<Map> {
    let mut entries = Vec::with_capacity(arguments.len().div_ceil(2));
    while let Some(key) = arguments.next() {
        let value = arguments.next().cloned().unwrap_or(Value::Str(Str::EMPTY));
        entries.push((to_text(context, key)?.into_owned(), value));
    }
    Ok(entries.into())
}

fn get(context: &mut Context, map: &Map, key: &[u8]) -> Value {
    context.get(map, key).cloned().unwrap_or(Value::Str(Str::EMPTY))
}

fn set(context: &mut Context, map: &Map, key: &Str, value: &Value) -> Result<Map> {
    if map.is_nil() {
        return Err("assignment to entry in nil map".into());
    }
    context.set(map, key.clone(), value.clone());
    Ok(context.convert(map, CollectionType::MAP))
}

fn unset(context: &mut Context, map: &Map, key: &[u8]) -> Map {
    if !map.is_nil() {
        context.remove(map, key);
    }
    context.convert(map, CollectionType::MAP)
}

fn pluck(context: &mut Context, key: &[u8], maps: Rest<&Map>) -> List {
    maps.filter_map(|map| context.get(map, key).cloned()).collect()
}

fn keys(context: &mut Context, maps: Rest<&Map>) -> Result<List> {
    let count = maps.clone().map(|map| context.len(map)).sum();
    let mut keys = allocate(context, count)?;
    maps.for_each(|map| keys.extend(context.current(map).keys().map(Value::from)));
    Ok(List::typed(CollectionType::STRINGS, keys))
}

fn values(context: &mut Context, map: &Map) -> List {
    context.current(map).entries().iter().map(|(_, value)| value.clone()).collect()
}

fn pick(context: &mut Context, map: &Map, keys: Rest<&Str>) -> Map {
    keys.filter_map(|key| Some((key, context.get(map, key)?.clone()))).collect()
}

fn omit(context: &mut Context, map: &Map, keys: Rest<&Str>) -> Result<Map> {
    context.charge_steps(context.len(map).saturating_mul(keys.len()))?;
    let is_kept = |key: &Str| keys.clone().all(|omitted| omitted != key);
    Ok(context.current(map).entries().iter().filter(|(key, _)| is_kept(key)).cloned().collect())
}

/// `dig KEY... FALLBACK MAP`. Only a missing key gives the fallback: a null on the way is an error.
fn dig(context: &mut Context, mut keys: Rest) -> Result<Value> {
    let root = keys.next_back();
    let fallback = keys.next_back().filter(|_| !keys.is_empty());
    let (Some(root), Some(fallback)) = (root, fallback) else {
        return Err("dig needs at least three arguments".into());
    };
    assert_map(root)?;
    if let Some(key) = keys.clone().find(|key| key.as_string().is_none()) {
        return Err(failed_assertion(key, "string"));
    }
    let mut found = root.clone();
    for key in keys.filter_map(Value::as_string) {
        let Some(entry) = context.get(assert_map(&found)?, key).cloned() else { return Ok(fallback.clone()) };
        found = entry;
    }
    Ok(found)
}

fn assert_map(value: &Value) -> Result<&Map> {
    let map = value.as_map().filter(|map| map.collection_type() == CollectionType::MAP);
    map.ok_or_else(|| failed_assertion(value, CollectionType::MAP.name))
}

fn failed_assertion(value: &Value, wanted: &str) -> CallError {
    let actual = if value.is_nil() { "nil".into() } else { value.type_name() };
    format!("interface conversion: interface {{}} is {actual}, not {wanted}").into()
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn fails_where_go_panics() {
        assert_answers(&[
            (r#"set nil "a" 1"#, "error: assignment to entry in nil map"),
            (r#"dig "a" dict"#, "error: dig needs at least three arguments"),
            (r#"dig 1 "fallback" dict"#, "error: interface conversion: interface {} is int, not string"),
            (
                r#"dig "a" "fallback" (split "," "x")"#,
                "error: interface conversion: interface {} is map[string]string, not map[string]interface {}",
            ),
        ]);
    }
}

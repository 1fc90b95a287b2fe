//! The first half of server-side apply: what is sent is laid over what is stored.

use rustc_hash::FxHashMap;

use super::ownership::item_key;
use crate::cluster::schema::{ListType, Schema};
use crate::value::{Map, Str, Value};

/// Where there is no `schema`, maps merge by key and lists are replaced.
pub(super) fn merged(live: &Value, sent: &Value, schema: Option<&Schema>) -> Value {
    if live == sent {
        return sent.clone();
    }
    match (live, sent, schema) {
        (_, _, Some(Schema { is_atomic: true, .. })) => sent.clone(),
        (Value::Map(live), Value::Map(_) | Value::Nil, _) if !live.is_empty() => merged_map(live, sent, schema).into(),
        (Value::List(live), Value::List(_) | Value::Nil, Some(list))
            if !live.is_empty() && list.list_type != ListType::Atomic =>
        {
            merged_list(live, sent.items(), list).into()
        }
        _ => sent.clone(),
    }
}

fn merged_map(live: &Map, sent: &Value, schema: Option<&Schema>) -> Map {
    live.with_all(sent.entries().iter().map(|(key, value)| {
        let child = schema.and_then(|schema| schema.field(key));
        (key.clone(), merged(live.get(key).unwrap_or(&Value::Nil), value, child))
    }))
}

/// The sent items come in their own order. Each other item stays before the shared one that it was before.
fn merged_list(live: &[Value], sent: &[Value], list: &Schema) -> Vec<Value> {
    let positions: FxHashMap<Str, usize> =
        live.iter().enumerate().map(|(at, item)| (item_key(item, list), at)).collect();
    let found: Vec<Option<usize>> = sent.iter().map(|item| positions.get(&item_key(item, list)).copied()).collect();
    let mut others: Vec<Option<&Value>> = live.iter().map(Some).collect();
    found.iter().flatten().for_each(|at| others[*at] = None);

    let mut shared = found.iter().flatten().peekable();
    let (mut items, mut passed) = (Vec::new(), 0);
    for (item, position) in sent.iter().zip(&found) {
        // Once the shared items leave their stored order, all the others come at once.
        let next_shared = shared.peek().map(|at| **at).filter(|at| *at >= passed).unwrap_or(live.len());
        items.extend(others[passed..next_shared].iter().flatten().copied().cloned());
        passed = next_shared;
        match position.and_then(|_| shared.next()) {
            Some(at) => items.push(merged(&live[*at], item, list.items())),
            None => items.push(item.clone()),
        }
    }
    items.extend(others[passed..].iter().flatten().copied().cloned());
    items
}

//! Makes a rendered object and a live one comparable.

use super::stored::{normalised, stored};
use crate::cluster::Object;
use crate::cluster::schema::{ListType, Schema, Schemas};
use crate::path;
use crate::value::Value;

const SERVER_METADATA: [&str; 4] = ["creationTimestamp", "generation", "resourceVersion", "uid"];

/// Two values that differ only where applying the rendered object would change one of the fields that it sets.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The live object without what the server and other writers added.
    pub live: Value,
    /// The rendered object as the server spells it: canonical quantities, `data` for `stringData`, no nulls.
    pub rendered: Value,
}

pub fn against_live(rendered: &Object, live: &Object, schemas: &Schemas) -> Comparison {
    let definition = schemas.definition(rendered.api_version(), &rendered.id().kind);
    let cut = |whole: &Value, part: &Value| cut_down(whole, part, Some(definition.schema()), definition.is_built_in());
    let written = SERVER_METADATA
        .into_iter()
        .fold(normalised(rendered, definition), |written, key| written.without_at(&path!["metadata", key]));
    // A default counts only where it replaces something that was written.
    let rendered = cut(&stored(rendered, schemas), &written);
    Comparison { live: cut(&normalised(live, definition), &rendered), rendered }
}

/// The part of `live` that `rendered` speaks of.
pub(super) fn cut_down(live: &Value, rendered: &Value, schema: Option<&Schema>, is_built_in: bool) -> Value {
    match (live, rendered) {
        (Value::Map(_), Value::Map(wanted)) => {
            let entries = wanted.entries().iter().filter_map(|(key, wanted)| {
                // A Go struct leaves out most zero values.
                let may_be_left_out =
                    || is_built_in && is_zero(wanted) && schema.is_some_and(|schema| schema.property(key).is_some());
                match live.get(key) {
                    Some(live) => {
                        Some((key, cut_down(live, wanted, schema.and_then(|schema| schema.field(key)), is_built_in)))
                    }
                    None => may_be_left_out().then(|| (key, wanted.clone())),
                }
            });
            Value::Map(entries.collect())
        }
        (Value::List(live), Value::List(wanted)) => {
            let cut = |live, wanted| cut_down(live, wanted, schema.and_then(Schema::items), is_built_in);
            Value::List(match schema.filter(|list| list.list_type != ListType::Atomic) {
                // Other writers may add items, and the order is the server's.
                Some(list) => wanted
                    .iter()
                    .filter_map(|wanted| Some(cut(live.iter().find(|live| list.is_same_item(live, wanted))?, wanted)))
                    .collect(),
                None => {
                    live.iter().enumerate().map(|(index, live)| cut(live, wanted.get(index).unwrap_or(live))).collect()
                }
            })
        }
        _ => live.clone(),
    }
}

fn is_zero(value: &Value) -> bool {
    match value {
        Value::Str(text) => text.is_empty(),
        Value::Map(map) => map.is_empty(),
        _ => value.as_bool() == Some(false) || value.as_i64() == Some(0),
    }
}

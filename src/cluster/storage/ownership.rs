//! The second half of server-side apply: a field that its manager no longer sends goes, unless another owns it too.
//!
//! A set of fields has the form of `fieldsV1` in `managedFields`. It is a tree of maps, in which `f:NAME` is a field,
//! `k:JSON` the list item with those keys, and `v:JSON` an item of a set. A node is itself in the set if it is empty
//! or has the key `.`.

use super::edit::{Edit, edit_entries, edit_items};
use crate::cluster::schema::{ListType, Schema};
use crate::value::{Map, Str, Value};
use crate::{json, map};

/// The name of an item of a set or a keyed list.
pub(super) fn item_key(item: &Value, list: &Schema) -> Str {
    let prefix = if list.list_type == ListType::Set { "v" } else { "k" };
    format!("{prefix}:{}", json::to_string(&list.identity_of(item))).into()
}

fn field_key(name: &Str) -> Str {
    [b"f:", name.as_bytes()].concat().into()
}

/// A field of a map or an item of a list, which can have an owner of its own.
struct Part<'a> {
    key: Str,
    value: &'a Value,
    schema: Option<&'a Schema>,
    /// Whether it is a field that the schema names. Whoever owns anything inside such a field keeps it.
    is_declared: bool,
}

impl<'a> Part<'a> {
    fn field(name: &Str, value: &'a Value, map: Option<&'a Schema>) -> Self {
        let schema = map.and_then(|map| map.field(name));
        let is_declared = schema.is_some() && map.is_some_and(|map| map.values().is_none());
        Self { key: field_key(name), value, schema, is_declared }
    }

    fn item(value: &'a Value, list: &'a Schema) -> Self {
        Self { key: item_key(value, list), value, schema: list.items(), is_declared: false }
    }

    /// `None` for a value that is owned as a whole.
    fn all(value: &'a Value, schema: Option<&'a Schema>) -> Option<Vec<Self>> {
        match (value, schema) {
            (_, Some(Schema { is_atomic: true, .. })) => None,
            (Value::Map(map), _) if !map.is_empty() => {
                Some(map.entries().iter().map(|(name, value)| Self::field(name, value, schema)).collect())
            }
            (Value::List(items), Some(list)) if list.list_type != ListType::Atomic => {
                Some(items.iter().map(|item| Self::item(item, list)).collect())
            }
            _ => None,
        }
    }

    /// Whether the node that a set has for this part puts the part itself in the set.
    fn is_member(&self, node: &Value) -> bool {
        self.is_declared || node.entries().is_empty() || node.get(".").is_some()
    }
}

/// The fields that a manager owns after it has sent `value`. An empty keyed list gives it none.
pub(super) fn fields_of(value: &Value, schema: Option<&Schema>) -> Option<Map> {
    let Some(parts) = Part::all(value, schema) else { return Some(Map::default()) };
    let node = |part: Part| {
        let node = match fields_of(part.value, part.schema) {
            inside if part.is_declared => inside?,
            Some(inside) if !inside.is_empty() => inside.with(".", Map::default()),
            _ => Map::default(),
        };
        Some((part.key, node))
    };
    Some(parts.into_iter().filter_map(node).collect::<Map>()).filter(|fields| !fields.is_empty())
}

/// `value` without the fields that are in `last` and in none of `owners`. `None` when there are no such fields.
pub(super) fn without_abandoned(
    value: &Value,
    schema: Option<&Schema>,
    last: &Value,
    owners: &[&Value],
) -> Option<Value> {
    let edit = |part: Part| {
        let Some(last) = last.get(&part.key) else { return Edit::Keep };
        let owners: Vec<&Value> = owners.iter().filter_map(|owner| owner.get(&part.key)).collect();
        if part.is_member(last) && !owners.iter().any(|node| part.is_member(node)) {
            return Edit::Remove;
        }
        // With no schema at hand, a map that is owned without its entries is an atomic one.
        let whole = if part.schema.is_none() && last.entries().is_empty() { fields_of(part.value, None) } else { None };
        without_abandoned(part.value, part.schema, whole.map(Value::Map).as_ref().unwrap_or(last), &owners).into()
    };
    let remaining = match (value, schema) {
        _ if last.entries().is_empty() || owners.contains(&last) => None,
        (_, Some(Schema { is_atomic: true, .. })) => None,
        (Value::Map(map), _) => edit_entries(map, |name, value| edit(Part::field(name, value, schema))).map(Value::Map),
        (Value::List(items), Some(list)) if list.list_type != ListType::Atomic => {
            edit_items(items, |item| edit(Part::item(item, list)))
        }
        _ => None,
    }?;
    // The server leaves null, even where an empty map was sent.
    Some(if remaining.entries().is_empty() && remaining.items().is_empty() { Value::Nil } else { remaining })
}

/// What is left of another manager's `fields` once a forced write has turned `before` into `after`.
fn undisturbed(fields: &Value, before: &Value, after: &Value, schema: Option<&Schema>) -> Option<Value> {
    if before == after {
        return Some(fields.clone());
    }
    let by_key = |value| -> Option<Map> {
        Some(Part::all(value, schema)?.into_iter().map(|part| (part.key, part.value.clone())).collect())
    };
    let (before, parts) = (by_key(before)?, Part::all(after, schema)?);
    let inside = parts.into_iter().filter_map(|part| {
        let kept = undisturbed(fields.get(&part.key)?, before.get(&part.key)?, part.value, part.schema)?;
        Some((part.key, kept))
    });
    let kept: Map = inside.chain(fields.get(".").map(|node| (".".into(), node.clone()))).collect();
    (!kept.is_empty() || fields.entries().is_empty()).then(|| kept.into())
}

/// The `managedFields` of a stored object, as one manager sees them.
pub(super) struct Managers<'a> {
    pub object: &'a Value,
    pub manager: &'a str,
}

impl<'a> Managers<'a> {
    fn entries(&self) -> &'a [Value] {
        self.object["metadata"]["managedFields"].items()
    }

    fn is_own(&self, entry: &Value) -> bool {
        entry["manager"].as_str() == Some(self.manager)
            && entry["operation"].as_str() == Some("Apply")
            && entry["subresource"].is_nil()
    }

    pub fn own(&self) -> Option<&'a Value> {
        self.entries().iter().find(|entry| self.is_own(entry)).map(|entry| &entry["fieldsV1"])
    }

    pub fn others(&self) -> impl Iterator<Item = &'a Value> {
        self.entries().iter().filter(|entry| !self.is_own(entry)).map(|entry| &entry["fieldsV1"])
    }

    /// The entries once the manager has applied `sent`, with the result `after`. An object that has none gets none.
    pub fn after_apply(&self, sent: &Value, after: &Value, schema: &Schema) -> Option<Vec<Value>> {
        if self.entries().is_empty() {
            return None;
        }
        let others = self.entries().iter().filter(|entry| !self.is_own(entry)).filter_map(|entry| {
            let fields = undisturbed(&entry["fieldsV1"], self.object, after, Some(schema))?;
            Some(entry.as_map()?.with("fieldsV1", fields))
        });
        let own = map! {
            "manager" => self.manager,
            "operation" => "Apply",
            "apiVersion" => sent["apiVersion"].clone(),
            "fieldsType" => "FieldsV1",
            "fieldsV1" => fields_of(sent, Some(schema))?,
        };
        Some(std::iter::once(own).chain(others).map(Value::Map).collect())
    }
}

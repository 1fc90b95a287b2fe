//! A bound on the work of validating. References that each apply the next twice take a few lines to write, and the
//! validator, which cannot be stopped, would follow them for years.

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use crate::limits::{Exceeded, Limit, Limits};
use crate::sprig::regex;

/// Keywords whose schemas apply to the value itself.
const IN_PLACE: [&str; 7] = ["allOf", "anyOf", "oneOf", "not", "if", "then", "else"];

/// Counts how often a schema could be applied to a part of `value`, as if no branch were ever skipped.
pub fn check(schema: &Json, value: &Json, limits: &Limits) -> Result<(), Exceeded> {
    let mut named = FxHashMap::default();
    index_names(schema, &mut named);
    Counter { root: schema, named, limits, count: 0 }.apply(schema, schema, value, &mut Vec::new())
}

struct Counter<'a> {
    root: &'a Json,
    /// The schemas that have an anchor, or an id, by its last part.
    named: FxHashMap<&'a str, &'a Json>,
    limits: &'a Limits,
    count: usize,
}

impl<'a> Counter<'a> {
    /// `base` is what a bare `#` refers to. `entered` holds the references being followed for this same value.
    fn apply(
        &mut self,
        schema: &'a Json,
        base: &'a Json,
        value: &Json,
        entered: &mut Vec<&'a Json>,
    ) -> Result<(), Exceeded> {
        self.count += 1;
        self.limits.check(Limit::SchemaSteps, self.count)?;
        self.limits.check(Limit::Depth, entered.len())?;
        let base = if schema["$id"].as_str().is_some_and(|id| !id.starts_with('#')) { schema } else { base };
        for reference in ["$ref", "$dynamicRef", "$recursiveRef"].iter().filter_map(|key| schema[key].as_str()) {
            // The validator reports a cycle.
            if let Some((base, target)) = self.resolve(reference, base)
                && !entered.iter().any(|known| std::ptr::eq(*known, target))
            {
                entered.push(target);
                self.apply(target, base, value, entered)?;
                entered.pop();
            }
        }
        let dependent = ["dependentSchemas", "dependencies"].iter().filter_map(|key| schema[key].as_object());
        let dependent = dependent.flatten().filter(|(key, _)| value.get(key).is_some()).map(|(_, inner)| inner);
        for inner in IN_PLACE.iter().flat_map(|key| each(&schema[key])).chain(dependent) {
            self.apply(inner, base, value, entered)?;
        }
        for (key, entry) in value.as_object().into_iter().flatten() {
            for inner in for_property(schema, key) {
                self.apply(inner, base, entry, &mut Vec::new())?;
            }
            if let Some(inner) = schema.get("propertyNames") {
                self.apply(inner, base, &Json::Null, &mut Vec::new())?;
            }
        }
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            for inner in for_item(schema, index) {
                self.apply(inner, base, item, &mut Vec::new())?;
            }
        }
        Ok(())
    }

    /// The document that a reference leads to, and the schema in it.
    fn resolve(&self, reference: &str, base: &'a Json) -> Option<(&'a Json, &'a Json)> {
        let (address, fragment) = reference.split_once('#').unwrap_or((reference, ""));
        let document = match last_part(address) {
            "" => base,
            "values.schema.json" => self.root,
            name => self.named.get(name)?,
        };
        let fragment = percent_decode_str(fragment).decode_utf8_lossy();
        Some((document, document.pointer(&fragment).or_else(|| self.named.get(&*fragment).copied())?))
    }
}

fn for_property<'a>(schema: &'a Json, key: &str) -> Vec<&'a Json> {
    let patterns = schema["patternProperties"].as_object().into_iter().flatten();
    let matching = patterns.filter(|(pattern, _)| regex::compile(pattern).map_or(true, |regex| regex.is_match(key)));
    let mut schemas: Vec<_> = matching.map(|(_, inner)| inner).chain(schema["properties"].get(key)).collect();
    if schemas.is_empty() {
        schemas.extend(schema.get("additionalProperties").or_else(|| schema.get("unevaluatedProperties")));
    }
    schemas
}

fn for_item(schema: &Json, index: usize) -> impl Iterator<Item = &Json> {
    let by_position = schema["prefixItems"].get(index).or_else(|| schema["items"].get(index));
    let rest =
        ["items", "additionalItems", "unevaluatedItems"].iter().map(|key| &schema[key]).find(|it| it.is_object());
    by_position.or(rest).into_iter().chain(schema.get("contains"))
}

/// The schemas of a keyword that takes one, or a list.
fn each(keyword: &Json) -> &[Json] {
    match keyword {
        Json::Array(schemas) => schemas,
        Json::Null => &[],
        schema => std::slice::from_ref(schema),
    }
}

fn index_names<'a>(json: &'a Json, named: &mut FxHashMap<&'a str, &'a Json>) {
    for name in ["$id", "id", "$anchor", "$dynamicAnchor"].iter().filter_map(|key| json[key].as_str()) {
        named.insert(last_part(name.trim_matches('#')), json);
    }
    let entries = json.as_object().into_iter().flat_map(serde_json::Map::values);
    entries.chain(json.as_array().into_iter().flatten()).for_each(|inner| index_names(inner, named));
}

fn last_part(address: &str) -> &str {
    address.rsplit_once('/').map_or(address, |(_, name)| name)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn is_refused(schema: &Json, value: &Json) -> bool {
        check(schema, value, &Limits::default().with(Limit::SchemaSteps, 1000)).is_err()
    }

    #[test]
    fn doubling_is_refused_however_it_refers_to_the_next_level() {
        for (reference, key, name) in [("#/$defs/d", "title", "d"), ("#d", "$anchor", "d"), ("urn:d", "$id", "urn:d")] {
            let doubling = |depth: usize| {
                let level = |at: usize| {
                    let next = json!({"$ref": format!("{reference}{}", at + 1)});
                    (format!("d{at}"), json!({key: format!("{name}{at}"), "anyOf": [next, next]}))
                };
                json!({"$ref": format!("{reference}0"), "$defs": (0..depth).map(level).collect::<Json>()})
            };
            assert!(!is_refused(&doubling(5), &json!({})) && is_refused(&doubling(40), &json!({})), "{reference}");
        }
    }

    #[test]
    fn recursion_is_counted_as_deep_as_the_value_goes() {
        let nested = |depth| (0..depth).fold(json!(1), |inner, _| json!({"a": [inner]}));
        let step = json!({"properties": {"a": {"items": {"$ref": "#"}}}});
        assert!(!is_refused(&step, &nested(40)));
        assert!(is_refused(&json!({"allOf": [step, step]}), &nested(40)));
        assert!(!is_refused(&json!({"allOf": [{"$ref": "#"}]}), &json!({})));
    }
}

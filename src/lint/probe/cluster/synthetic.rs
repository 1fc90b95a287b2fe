//! Synthetic objects and values: the least that their schemas allow.

use regex_syntax::hir::{Class, Hir, HirKind};

use crate::cluster::schema::{Schema, Type};
use crate::cluster::{GroupKind, Method, Object, Request, secrets};
use crate::operator::{Outcome, Query};
use crate::value::{Map, Str, Value};
use crate::{map, path};

/// Of a Tenant. Each kind has a name of its own, so that a label which holds one refers to one object.
pub const NAME: &str = "sample";

pub const NAMESPACE: &str = "sample-dev";

/// Every cluster has this one.
pub const PERMANENT_NAMESPACE: &str = "default";

/// A string of which nothing is known yet.
pub const TEXT: &str = "text";

pub const TIME: &str = "2025-01-01T00:00:00Z";

/// The key of the one entry in a mapping with free keys, which is there for templates that range over it.
pub const KEY: &str = "key";

/// Required fields nest this deep at most, even where a schema refers to itself.
const MAX_DEPTH: usize = 8;

const MAX_MATCH_LENGTH: usize = 253;

/// An object that answers `query`. `namespace` is for a namespaced kind that is listed in all namespaces.
pub fn object(query: &Query, namespace: &str, actual: &Outcome) -> Value {
    let default_name = match &*query.kind.kind.to_str() {
        "Tenant" => NAME.to_owned(),
        "Namespace" => NAMESPACE.to_owned(),
        kind => format!("{NAME}-{}", kind.to_lowercase()),
    };
    let mut metadata = map! { "name" => query.name.clone().unwrap_or_else(|| default_name.into()) };
    if actual.kinds().is_namespaced(&query.kind) {
        let named = Some(query.namespace.clone()).filter(|named| !named.is_empty());
        metadata = metadata.with("namespace", named.unwrap_or_else(|| namespace.into()));
    }
    let schema = actual.schemas().of(&query.api_version.to_str(), &query.kind.kind.to_str());
    let mut fields = schema.map(|schema| required_fields(schema, MAX_DEPTH)).unwrap_or_default();
    if let Some(spec) = schema.and_then(|schema| schema.property("spec")).filter(|spec| spec.go_name.is_none()) {
        fields = fields.with("spec", required_fields(spec, MAX_DEPTH));
    }
    let identity = map! { "apiVersion" => &query.api_version, "kind" => &query.kind.kind, "metadata" => metadata };
    let object = Object::new(fields.with_all(identity.entries().iter().cloned()).into(), None);
    as_served(&object.with_value(actual.server().stored(Request::create(&object, Method::Put))))
}

pub fn permanent_namespace(actual: &Outcome) -> Value {
    object(&Query::get("v1", "Namespace", "", PERMANENT_NAMESPACE), "", actual)
}

/// `object` with what the server always sets and a snapshot may lack, and with synthetic data if it is a Secret.
pub fn as_served(object: &Object) -> Value {
    let mut always = vec![
        (path!["metadata", "uid"], "00000000-0000-4000-a000-000000000000"),
        (path!["metadata", "creationTimestamp"], TIME),
        (path!["metadata", "resourceVersion"], "1"),
    ];
    if object.id().kind == GroupKind::namespace() {
        always.push((path!["status", "phase"], "Active"));
    }
    let plain = if object.is("", "Secret") { without_secrets(object.value()) } else { object.value().clone() };
    let absent = always.into_iter().filter(|(path, _)| object.value().at(path).is_none());
    absent.fold(plain, |value, (path, text)| value.with_at(&path, text))
}

/// Controllers keep tokens in a Secret's annotations too.
fn without_secrets(secret: &Value) -> Value {
    let placeholders =
        [(path!["data"], secrets::encoded(&TEXT.into())), (path!["metadata", "annotations"], TEXT.into())];
    placeholders.iter().fold(secret.clone(), |secret, (path, placeholder)| match secret.at(path) {
        Some(Value::Map(entries)) => secret.with_at(path, entries.map_values(|_| placeholder.into())),
        _ => secret,
    })
}

/// A value of this schema that is not empty, so that a template has something to work on.
pub fn value(schema: &Schema) -> Value {
    value_within(schema, MAX_DEPTH)
}

fn value_within(schema: &Schema, depth: usize) -> Value {
    let inner = |schema: Option<&Schema>| match (schema, depth.checked_sub(1)) {
        (Some(schema), Some(depth)) => value_within(schema, depth),
        _ => TEXT.into(),
    };
    match schema.kind {
        _ if let Some(first) = schema.allowed.first() => first.clone(),
        Type::Object if schema.values().is_some() => map! { KEY => inner(schema.values()) }.into(),
        Type::Object => required_fields(schema, depth).into(),
        Type::Array => vec![inner(schema.items())].into(),
        Type::Boolean => true.into(),
        Type::Integer | Type::Number | Type::IntOrString => {
            let least =
                schema.minimum.map_or(1, |bound| (bound.limit.ceil() as i64).saturating_add(bound.is_exclusive.into()));
            least.max(1).into()
        }
        Type::Quantity => "1".into(),
        Type::String | Type::Any => text(schema).into(),
    }
}

/// Those that a mapping must have, and those that the server would give it.
fn required_fields(schema: &Schema, depth: usize) -> Map {
    let Some(depth) = depth.checked_sub(1) else { return Map::default() };
    let fields = schema.properties().filter_map(|(key, field)| {
        // The default of a built-in type is only Go's zero value.
        let value = match field.default.as_ref().filter(|_| schema.go_name.is_none()) {
            Some(Value::Map(default)) => required_fields(field, depth).with_all(default.entries().to_vec()).into(),
            Some(default) => default.clone(),
            None if schema.requires(key) => value_within(field, depth),
            None => return None,
        };
        Some((key, value))
    });
    fields.collect()
}

fn text(schema: &Schema) -> Str {
    match &schema.pattern {
        _ if schema.format == "date-time" => TIME.into(),
        _ if schema.format == "byte" => secrets::encoded(&TEXT.into()),
        Some(pattern) if !allows_text(schema, TEXT) => matching(pattern.as_str()).unwrap_or_default().into(),
        _ => TEXT.into(),
    }
}

/// A short text that a regular expression matches. Anchors are taken to stand where they can hold.
pub fn matching(pattern: &str) -> Option<String> {
    let hir = regex_syntax::parse(pattern).ok()?;
    let shortest = write_match(&hir, 0)?;
    if shortest.is_empty() { write_match(&hir, 1) } else { Some(shortest) }
}

/// Each repetition runs as seldom as it may, but `least_runs` times where it can.
fn write_match(hir: &Hir, least_runs: u32) -> Option<String> {
    let text = match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => String::new(),
        HirKind::Literal(literal) => String::from_utf8(literal.0.to_vec()).ok()?,
        HirKind::Class(Class::Unicode(class)) => {
            let holds = |wanted: &char| class.iter().any(|range| (range.start()..=range.end()).contains(wanted));
            ['a', '1', 'A'].into_iter().chain(' '..='~').find(holds)?.into()
        }
        HirKind::Class(Class::Bytes(_)) => return None,
        HirKind::Repetition(repetition) => {
            let runs = repetition.min.max(least_runs).min(repetition.max.unwrap_or(u32::MAX));
            write_match(&repetition.sub, least_runs)?.repeat((runs as usize).min(MAX_MATCH_LENGTH + 1))
        }
        HirKind::Capture(capture) => write_match(&capture.sub, least_runs)?,
        HirKind::Concat(parts) => parts.iter().map(|part| write_match(part, least_runs)).collect::<Option<_>>()?,
        HirKind::Alternation(choices) => choices.iter().find_map(|choice| write_match(choice, least_runs))?,
    };
    (text.len() <= MAX_MATCH_LENGTH).then_some(text)
}

pub fn allows_text(schema: &Schema, text: &str) -> bool {
    let length = text.chars().count();
    matches!(schema.kind, Type::String | Type::IntOrString | Type::Quantity | Type::Any)
        && (schema.allowed.is_empty() || schema.allowed.contains(&text.into()))
        && schema.pattern.as_ref().is_none_or(|pattern| pattern.is_match(text) == Some(true))
        && (schema.min_size..=schema.max_size.unwrap_or(usize::MAX)).contains(&length)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sprig::regex;

    #[test]
    fn writes_a_text_that_a_pattern_matches() {
        for pattern in [
            r"^[1-9][0-9]{0,3}$",
            r"^(small|large)$",
            r"^\d+(Mi|Gi)$",
            r"^https://[^/]+/.*\.git$",
            r"^\w*$",
            "(?i)^on$",
        ] {
            let text = matching(pattern).unwrap();
            assert!(!text.is_empty() && regex::compile(pattern).unwrap().is_match(&text), "{pattern} {text}");
        }
    }

    #[test]
    fn gives_up_on_what_is_no_pattern_or_too_long() {
        assert_eq!((matching("("), matching("(a{200}){200}")), (None, None));
    }

    #[test]
    fn a_minimum_beyond_all_integers_gives_the_largest() {
        let mut schema = super::Schema::default();
        schema.kind = super::Type::Integer;
        schema.minimum = Some(crate::cluster::schema::Bound { limit: 1e30, is_exclusive: true });
        assert_eq!(super::value(&schema).as_i64(), Some(i64::MAX));
    }
}

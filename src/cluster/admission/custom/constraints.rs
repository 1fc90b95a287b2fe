//! The OpenAPI keywords of a CRD: types, required fields, enums, sizes, bounds, patterns and alternatives.

use super::formats;
use crate::cluster::admission::duplicates::repeated_items;
use crate::cluster::admission::field::{ObjectField, Problems, shown};
use crate::cluster::admission::metadata;
use crate::cluster::admission::problem::Phase;
use crate::cluster::admission::{Effect, Problem, ProblemKind, advice};
use crate::cluster::schema::{Bound, Schema, Type};
use crate::json;
use crate::value::Value;

pub(super) fn check(field: &ObjectField, schema: &Schema) {
    if !field.is_set() && schema.is_nullable {
        return;
    }
    if !has_type(field.value, schema.kind) {
        let found = format!("{:?}", type_name(field.value));
        return wrong_type(field, schema.kind.name(), &found, &advice::for_wrong_type(field.value, schema));
    }
    match field.value {
        Value::Nil => return,
        Value::Str(_) => check_string(field, schema),
        Value::List(_) => check_list(field, schema),
        Value::Map(_) => check_mapping(field, schema),
        _ => check_number(field, schema),
    }
    check_enum(field, schema);
    check_alternatives(field, schema);
}

fn has_type(value: &Value, kind: Type) -> bool {
    let is_integer = || value.as_f64().is_some_and(|number| number.fract() == 0.0);
    match kind {
        Type::Any | Type::Quantity => true,
        Type::Object => matches!(value, Value::Map(_)),
        Type::Array => matches!(value, Value::List(_)),
        Type::String => matches!(value, Value::Str(_)),
        Type::Boolean => matches!(value, Value::Bool(_)),
        Type::Number => value.as_f64().is_some(),
        Type::Integer => is_integer(),
        Type::IntOrString => matches!(value, Value::Str(_)) || is_integer(),
    }
}

const fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Nil => "null",
        Value::Bool(_) => "boolean",
        Value::Str(_) => "string",
        Value::List(_) => "array",
        Value::Map(_) => "object",
        Value::Float(_) => "number",
        _ => "integer",
    }
}

fn wrong_type(field: &ObjectField, wanted: &str, found: &str, help: &str) {
    let cause = format!("Invalid value: {found}: {} in body must be of type {wanted}: {found}", field.server_path());
    field.refuse(ProblemKind::WrongType, cause, help);
}

fn should(field: &ObjectField, value: &Value, demand: &str) {
    field.invalid_as(
        shown(value),
        format!("{} in body should {demand}", field.server_path()),
        format!("its CRD says that it must {demand}"),
    );
}

fn check_string(field: &ObjectField, schema: &Schema) {
    if let Some(most) = schema.max_size.filter(|most| field.text().chars().count() > *most) {
        field.too_long(most, format_args!("shorten it to {most} characters"));
    } else if schema.min_size > 0 && field.text().chars().take(schema.min_size).count() < schema.min_size {
        should(field, field.value, &format!("be at least {} chars long", schema.min_size));
    } else if let Some(pattern) = &schema.pattern {
        match pattern.is_match(field.text()) {
            Some(true) => {}
            Some(false) => should(field, field.value, &format!("match '{}'", pattern.as_str())),
            None => {
                let message = format!("{}: the pattern '{}' does not compile", field.server_path(), pattern.as_str());
                let problem = field.problem(Phase::Validation, ProblemKind::BrokenRule, message, "check the CRD");
                field.add(Problem { effect: Effect::Unjudged, ..problem });
            }
        }
    }
    if let Some(format) = formats::named(&schema.format).filter(|format| !(format.allows)(field.text())) {
        wrong_type(field, format.name, &shown(field.value), &format!("write it like `{}`", format.example));
    }
}

fn check_number(field: &ObjectField, schema: &Schema) {
    let Some(number) = field.value.as_f64() else { return };
    // The server cuts a limit down to the type of the value.
    let limit_for_value = |limit: f64| if field.value.as_i64().is_some() { limit.trunc() } else { limit };
    for (bound, sign, side) in [(schema.minimum, 1.0, "greater"), (schema.maximum, -1.0, "less")] {
        let Some(Bound { limit, is_exclusive }) = bound else { continue };
        let limit = limit_for_value(limit);
        if sign * number < sign * limit || (is_exclusive && number == limit) {
            should(
                field,
                field.value,
                &format!("be {side} than {}{limit}", if is_exclusive { "" } else { "or equal to " }),
            );
        }
    }
    if let Some(factor) = schema.multiple_of.filter(|factor| *factor > 0.0) {
        const TOLERANCE: f64 = 1e-9;
        let quotient = number / factor;
        if (quotient - quotient.round()).abs() > TOLERANCE * quotient.abs() {
            should(field, field.value, &format!("be a multiple of {factor}"));
        }
    }
}

fn check_count(field: &ObjectField, schema: &Schema, count: usize, noun: &str) {
    if count < schema.min_size {
        should(field, &Value::from(count as i64), &format!("have at least {} {noun}", schema.min_size));
    }
    if let Some(most) = schema.max_size.filter(|most| count > *most) {
        let cause =
            format_args!("Too many: {count}: must have at most {most} item{}", if most == 1 { "" } else { "s" });
        field.refuse(ProblemKind::TooLarge, cause, format_args!("remove {} of them", count - most));
    }
}

fn check_list(field: &ObjectField, schema: &Schema) {
    if let Some(items) = schema.items() {
        field.items().for_each(|item| check(&item, items));
    }
    check_count(field, schema, field.value.items().len(), "items");
    for item in repeated_items(schema, field.value.items()).into_iter().filter_map(|index| field.item(index)) {
        let cause = format!("Duplicate value: {}", shown(&schema.identity_of(item.value)));
        item.refuse(ProblemKind::Duplicate, cause, "an earlier item is the same one: keep only one");
    }
}

fn check_mapping(field: &ObjectField, schema: &Schema) {
    check_count(field, schema, field.value.entries().len(), "properties");
    for (key, entry) in field.members() {
        if let Some(child) = schema.property(key).or_else(|| schema.values()) {
            check(&entry, child);
        }
    }
    for key in schema.required.iter().filter(|key| field.value.get(key).is_none()) {
        field.get(&key.to_str()).missing();
    }
    if schema.is_resource {
        field.get("apiVersion").require_text();
        field.get("kind").require_text();
        if !field.path().is_empty() {
            metadata::check_embedded(&field.get("metadata"));
        }
    }
}

fn check_enum(field: &ObjectField, schema: &Schema) {
    let is_same = |allowed: &Value| {
        allowed == field.value || allowed.as_f64().is_some_and(|number| Some(number) == field.value.as_f64())
    };
    if !schema.allowed.is_empty() && !schema.allowed.iter().any(is_same) {
        let text = |allowed: &Value| allowed.as_str().map_or_else(|| json::to_string(allowed), String::from);
        field.unsupported(field.value, &schema.allowed.iter().map(text).collect::<Vec<_>>());
    }
}

fn check_alternatives(field: &ObjectField, schema: &Schema) {
    schema.all_of.iter().for_each(|branch| check(field, branch));
    // The `anyOf` of an int-or-string only restates its type.
    if schema.kind != Type::IntOrString && !schema.any_of.is_empty() && matching(field, &schema.any_of).next().is_none()
    {
        no_alternative(field, &schema.any_of, "must validate at least one schema (anyOf)");
    }
    match matching(field, &schema.one_of).count() {
        0 if schema.one_of.is_empty() => {}
        0 => no_alternative(field, &schema.one_of, "must validate one and only one schema (oneOf). Found none valid"),
        1 => {}
        count => {
            let demand = format!("must validate one and only one schema (oneOf). Found {count} valid alternatives");
            refuse_whole(field, &demand, "its CRD lets it have only one of these forms: remove the others");
        }
    }
    if schema.not.as_ref().is_some_and(|excluded| faults(field, excluded).is_empty()) {
        refuse_whole(field, "must not validate the schema (not)", "its CRD excludes this value");
    }
}

fn matching<'a>(field: &'a ObjectField, branches: &'a [Schema]) -> impl Iterator<Item = &'a Schema> {
    // Most branches only ask for a field, and failing one of those should not cost a message.
    let lacks_a_field = |branch: &Schema| {
        field.value.as_map().is_some_and(|map| branch.required.iter().any(|key| map.get(key).is_none()))
    };
    branches.iter().filter(move |branch| !lacks_a_field(branch) && faults(field, branch).is_empty())
}

fn faults(field: &ObjectField, branch: &Schema) -> Vec<Problem> {
    let problems = Problems::default();
    check(&field.reporting_to(&problems), branch);
    problems.into_inner().into_iter().filter(Problem::is_refused).collect()
}

fn no_alternative(field: &ObjectField, branches: &[Schema], demand: &str) {
    let first_faults = branches.iter().filter_map(|branch| faults(field, branch).into_iter().next());
    let options: Vec<String> = first_faults.map(|fault| fault.help).collect();
    refuse_whole(field, demand, &options.join("; or "));
}

fn refuse_whole(field: &ObjectField, demand: &str, help: &str) {
    let message = format!("<nil>: Invalid value: \"\": {:?} {demand}", field.patch_path().trim_start_matches('.'));
    field.refuse_at(Phase::Validation, ProblemKind::InvalidValue, message, help);
}

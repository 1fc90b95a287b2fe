//! Runs the validation rules of a CRD on an object, or on a change to one.

use std::sync::Arc;

use cel::Value as Cel;
use cel::objects::OptionalValue;

use crate::cluster::admission::cel::{CelError, Scope, TOO_COSTLY};
use crate::cluster::admission::field::ObjectField;
use crate::cluster::admission::problem::Phase;
use crate::cluster::admission::{Effect, Problem, ProblemKind};
use crate::cluster::schema::{CelRule, Reason, Rule, Schema, Test};
use crate::value::{FieldPath, Step, Value};

/// The rules that hold for a new object.
pub(super) fn check(field: &ObjectField, schema: &Schema) {
    if !field.is_set() {
        return;
    }
    let mut scope = None;
    for rule in &schema.rules {
        match &rule.test {
            Test::Coded { fault, help } => {
                if let Some(place) = fault(field.value) {
                    let message = rule.message.as_deref().unwrap_or_default();
                    field.add(broken(field, schema, rule, &place, message, help));
                }
            }
            Test::Cel(cel) if !cel.is_transition() => {
                run(field, schema, rule, cel, scope.get_or_insert_with(|| scope_of(field, schema)));
            }
            Test::Cel(_) => {}
        }
    }
    for (key, entry) in field.entries() {
        if let Some(child) = schema.property(key) {
            check(&entry.called(&key.to_str()), child);
        } else if let Some(child) = schema.values() {
            check(&entry, child);
        }
    }
    if let Some(items) = schema.items() {
        field.items().for_each(|item| check(&item, items));
    }
}

/// The rules that read `oldSelf`, wherever `old` has a value to compare with.
pub fn check_transitions(field: &ObjectField, old: &Value, schema: &Schema) {
    if !field.is_set() || old.is_nil() {
        return;
    }
    for rule in &schema.rules {
        if let Test::Cel(cel) = &rule.test
            && cel.is_transition()
        {
            let mut scope = scope_of(field, schema);
            let old = scope.convert(old, Some(schema));
            let is_optional = cel.is_old_self_optional;
            scope.bind("oldSelf", if is_optional { Cel::Opaque(Arc::new(OptionalValue::of(old))) } else { old });
            run(field, schema, rule, cel, &scope);
        }
    }
    for (key, entry) in field.entries() {
        match (old.get(key), schema.property(key), schema.values()) {
            (Some(old), Some(child), _) => check_transitions(&entry.called(&key.to_str()), old, child),
            (Some(old), None, Some(child)) => check_transitions(&entry, old, child),
            _ => {}
        }
    }
    // Only the items of a keyed list can be paired.
    let Some(items) = schema.items().filter(|_| !schema.list_keys().is_empty()) else { return };
    for item in field.items() {
        if let Some(old) = old.items().iter().find(|old| schema.is_same_item(old, item.value)) {
            check_transitions(&item, old, items);
        }
    }
}

fn scope_of(field: &ObjectField, schema: &Schema) -> Scope {
    let mut scope = Scope::new();
    let value = scope.convert(field.value, Some(schema));
    scope.bind("self", value);
    scope
}

fn run(field: &ObjectField, schema: &Schema, rule: &Rule, cel: &CelRule, scope: &Scope) {
    let help = || format!("its CRD demands `{}`", cel.text.split_whitespace().collect::<Vec<_>>().join(" "));
    let described = rule.message.as_deref().unwrap_or(&cel.text);
    match scope.evaluate(cel.program()) {
        Ok(Cel::Bool(true)) => {}
        Ok(Cel::Bool(false)) => {
            // Masking could not find a secret that an expression has transformed.
            let computed =
                (!field.value.origin().is_secret()).then(|| scope.message(cel.message_program().as_ref())).flatten();
            let message =
                computed.or_else(|| rule.message.clone()).unwrap_or_else(|| format!("failed rule: {}", cel.text));
            field.add(broken(field, schema, rule, &rule.field_path, &message, &help()));
        }
        Err(CelError::NoSuchKey(key)) if cel.program().is_some_and(|program| !program.has_loop) => {
            let (kind, help) = (schema.kind.name(), format!("set `{key}`: {}", help()));
            let cause = format!("Invalid value: {kind:?}: no such key: {key} evaluating rule: {described}");
            field.refuse(ProblemKind::BrokenRule, cause, help);
        }
        Err(CelError::TooCostly) => {
            let cause = format!(
                "Invalid value: {:?}: '{TOO_COSTLY}': no further validation rules will be run due to call cost exceeds \
                 limit for rule: {described}",
                schema.kind.name()
            );
            field.refuse(ProblemKind::BrokenRule, cause, format!("write fewer items: {}", help()));
        }
        _ => {
            let message = format!("{}: this rule cannot be evaluated offline: {described}", field.server_path());
            let help = format!("{}; check with `kubectl apply --server-side --dry-run=server`", help());
            let problem = field.problem(Phase::Validation, ProblemKind::BrokenRule, message, help);
            field.add(Problem { effect: Effect::Unjudged, ..problem });
        }
    }
}

/// The problem lies at `place` inside `field`. The server names only as much of that as the rule's `fieldPath`.
fn broken(field: &ObjectField, schema: &Schema, rule: &Rule, place: &[Step], message: &str, help: &str) -> Problem {
    let kind = schema.kind.name();
    let cause = match rule.reason {
        Reason::Invalid => format!("Invalid value: {kind:?}: {message}"),
        Reason::Forbidden => format!("Forbidden: {message}"),
        Reason::Required => format!("Required value: {message}"),
        Reason::Duplicate => format!("Duplicate value: {kind:?}"),
    };
    let message = format!("{}: {cause}", blamed(field, &rule.field_path));
    Problem {
        path: field.path().join(place),
        ..field.problem(Phase::Validation, ProblemKind::BrokenRule, message, help)
    }
}

fn blamed(field: &ObjectField, inside: &FieldPath) -> String {
    if inside.is_empty() {
        field.server_path()
    } else {
        format!("{}{inside}", field.patch_path()).trim_start_matches('.').into()
    }
}

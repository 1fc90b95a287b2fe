//! What the API server guarantees of an object. No edit goes against it, which is what makes a finding a proof.

use super::field::ObjectField;
use super::synthetic::{self, allows_text};
use crate::cluster::NAMESPACE_NAME_LABEL;
use crate::cluster::admission::NameSyntax;
use crate::cluster::schema::{Definition, Schema, Type};
use crate::cluster::{GroupKind, Method, Object, Request, Server, mto, secrets};
use crate::value::{Step, Value};

/// The metadata that the server sets on every object.
const SERVER_METADATA: [&str; 5] = ["uid", "creationTimestamp", "resourceVersion", "generation", "managedFields"];

/// Unlike a create, an apply refuses unknown fields.
const APPLY: Method = Method::Apply { manager: "probe" };

/// Who decides what a string says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StringConstraint {
    /// A person chooses a name, of this object or of one that it refers to.
    Name,
    Label,
    /// A person writes whatever the schema allows.
    Free,
    /// A controller writes it, or what it may be is not known.
    Fixed,
}

/// One object, and what is known of its kind.
pub struct Constraints<'a> {
    object: &'a Object,
    server: &'a Server,
    definition: Definition<'a>,
    schema: &'a Schema,
}

impl<'a> Constraints<'a> {
    pub fn of(object: &'a Object, server: &'a Server) -> Self {
        let schemas = &server.schemas;
        let definition = schemas.definition(object.api_version(), &object.id().kind);
        let schema = schemas.of(object.api_version(), object.kind()).unwrap_or_else(|| definition.schema());
        Self { object, server, definition, schema }
    }

    /// `None` where the type is not known.
    pub fn schema_at(&self, path: &[Step]) -> Option<&'a Schema> {
        self.schema.at(path).filter(|schema| schema.kind != Type::Any)
    }

    /// Whether the kind has no schema, so that only a snapshot or a template suggests what `field` can be.
    pub fn is_guessed(&self, field: &ObjectField) -> bool {
        self.schema_at(&field.path).is_none()
            && self.server.schemas.of(self.object.api_version(), self.object.kind()).is_none()
    }

    /// Whether `field` is declared, or lies where anything may.
    pub fn may_have(&self, field: &ObjectField) -> bool {
        let parent = field.parent().and_then(|parent| self.schema_at(&parent.path));
        self.schema.at(&field.path).is_some() || parent.is_none_or(|parent| parent.keeps_unknown_fields)
    }

    pub fn is_required(&self, field: &ObjectField) -> bool {
        let is_listed_as_required = || match field.path.split_last() {
            Some((Step::Key(key), parent)) => self.schema.at(parent).is_some_and(|parent| parent.requires(key)),
            _ => false,
        };
        matches!(field.words()[..], [] | ["apiVersion" | "kind" | "metadata"] | ["metadata", "name" | "namespace"])
            || is_listed_as_required()
    }

    /// Whether the server may serve the object without `field`.
    pub fn is_optional(&self, field: &ObjectField) -> bool {
        let schema = self.schema_at(&field.path);
        match field.words()[..] {
            _ if self.is_required(field) || self.is_set_by_server(field) => false,
            ["metadata", "labels"] => !self.is_namespace(),
            ["metadata", ..] | ["data", ..] => true,
            // Go serves a struct even when it is empty, and the server fills in many a scalar.
            ref words if self.definition.is_built_in() => schema.is_none_or(|schema| {
                let is_count = words.first() == Some(&"status") && schema.kind == Type::Integer;
                let is_free_entry = field.parent().and_then(|map| self.schema_at(&map.path)?.values()).is_some();
                schema.kind == Type::Array || schema.values().is_some() || is_count || is_free_entry
            }),
            _ => schema.is_none_or(|schema| schema.default.is_none()),
        }
    }

    /// Whether the server stores an empty list in `field`. For built-in types it leaves the field out.
    pub fn keeps_empty(&self, field: &ObjectField) -> bool {
        !self.definition.is_built_in() && field.words().first().is_some_and(|top| *top != "metadata")
    }

    fn is_set_by_server(&self, field: &ObjectField) -> bool {
        match field.words()[..] {
            ["metadata", key, ..] if SERVER_METADATA.contains(&key) => true,
            ["metadata", "labels", NAMESPACE_NAME_LABEL] | ["spec", ..] | ["status"] | ["status", "phase"] => {
                self.is_namespace()
            }
            _ => false,
        }
    }

    fn is_namespace(&self) -> bool {
        self.object.id().kind == GroupKind::namespace()
    }

    pub fn string_constraint(&self, field: &ObjectField) -> StringConstraint {
        let is_tenant = self.object.is(mto::GROUP, "Tenant");
        let holds_data = self.object.is("", "ConfigMap") || self.object.is("", "Secret");
        match field.words()[..] {
            _ if self.is_set_by_server(field) => StringConstraint::Fixed,
            ["metadata", "name" | "namespace"] | ["metadata", "labels", mto::TENANT_LABEL] => StringConstraint::Name,
            ["spec", "quota"] | ["status", "deployedNamespaces" | "managedNamespaces", _] if is_tenant => {
                StringConstraint::Name
            }
            ["metadata", "labels", _] => StringConstraint::Label,
            ["metadata", "annotations", key] if key != secrets::LAST_APPLIED => StringConstraint::Free,
            ["data", _] if holds_data => StringConstraint::Free,
            ["apiVersion" | "kind" | "metadata" | "status", ..] => StringConstraint::Fixed,
            _ if self.definition.is_built_in() => StringConstraint::Fixed,
            _ => self.string_constraint_in_custom_kind(field),
        }
    }

    fn string_constraint_in_custom_kind(&self, field: &ObjectField) -> StringConstraint {
        let is_text = match self.schema_at(&field.path) {
            Some(schema) => schema.format.is_empty(),
            // A string that was made up for a field of unknown type may stand for a number or a boolean.
            None => self.object.value().at(&field.path).and_then(Value::as_str) != Some(synthetic::TEXT),
        };
        if is_text { StringConstraint::Free } else { StringConstraint::Fixed }
    }

    /// Whether `field` can be given this value.
    pub fn allows(&self, field: &ObjectField, value: &Value) -> bool {
        let is_fixed = self.is_set_by_server(field) || matches!(field.words()[..], ["apiVersion" | "kind"]);
        if (is_fixed && self.object.value().at(&field.path).is_some()) || !allows_key(field) {
            return false;
        }
        let schema = self.schema_at(&field.path);
        match value {
            Value::Nil => self.stores_null(field),
            Value::List(list) => schema.is_none_or(|schema| list.len() >= schema.min_size),
            Value::Str(text) => {
                self.syntax(field).is_none_or(|syntax| syntax.allows(text))
                    && schema.is_none_or(|schema| allows_text(schema, &text.to_str()))
            }
            _ => true,
        }
    }

    fn syntax(&self, field: &ObjectField) -> Option<NameSyntax> {
        let GroupKind { group, kind } = &self.object.id().kind;
        match field.words()[..] {
            ["metadata", "name"] => Some(NameSyntax::of_kind(group, kind)),
            ["metadata", "namespace"] => Some(NameSyntax::Label),
            _ if self.string_constraint(field) == StringConstraint::Name => Some(NameSyntax::Subdomain),
            ["metadata", "labels", _] => Some(NameSyntax::LabelValue),
            _ => None,
        }
    }

    /// Only a CRD can say that it does. Elsewhere the server drops a null.
    fn stores_null(&self, field: &ObjectField) -> bool {
        if !matches!(self.definition, Definition::Custom(_)) || field.words().first() == Some(&"metadata") {
            return false;
        }
        let nulled = self.object.with_value(self.object.value().with_at(&field.path, Value::Nil));
        self.server.stored(Request::create(&nulled, Method::Put)).at(&field.path).is_some_and(Value::is_nil)
    }

    /// Whether the kind's CRD has no more against `edited` than against the object, which may be sparse.
    pub fn allows_update(&self, edited: &Object) -> bool {
        let refusals = |object: &Object| {
            let verdict = self.server.judge(Request::create(object, APPLY));
            verdict.problems.iter().filter(|problem| problem.is_refused()).count()
        };
        !matches!(self.definition, Definition::Custom(_)) || refusals(edited) <= refusals(self.object)
    }
}

fn allows_key(field: &ObjectField) -> bool {
    match field.words()[..] {
        ["metadata", "labels", key] => NameSyntax::QualifiedName.allows(key.as_bytes()),
        ["metadata", "annotations", key] => NameSyntax::AnnotationKey.allows(key.as_bytes()),
        ["data", key] if field.object.kind.group.is_empty() => NameSyntax::ConfigKey.allows(key.as_bytes()),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::path;
    use crate::value::FieldPath;

    const TENANT: (&str, &str) = ("tenantoperator.stakater.com/v1beta3", "Tenant");
    const CONFIG: (&str, &str) = ("tenantoperator.stakater.com/v1beta1", "IntegrationConfig");
    const NAMESPACE: (&str, &str) = ("v1", "Namespace");
    const DEPLOYMENT: (&str, &str) = ("apps/v1", "Deployment");

    fn ask<T>(
        (api_version, kind): (&str, &str),
        path: FieldPath,
        question: impl Fn(&Constraints, &ObjectField) -> T,
    ) -> T {
        let object = json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}});
        let (object, server) = (Object::new(object.into(), None), Server::default());
        question(&Constraints::of(&object, &server), &ObjectField::new(object.id(), path))
    }

    #[test]
    fn knows_which_keys_are_always_served() {
        for (kind, path, is_optional) in [
            (TENANT, path!["metadata", "labels"], true),
            (TENANT, path!["metadata", "uid"], false),
            (TENANT, path!["spec", "accessControl"], true),
            (TENANT, path!["spec", "quota"], false),
            (CONFIG, path!["spec", "accessControl"], false),
            (CONFIG, path!["spec", "accessControl", "privileged"], true),
            (NAMESPACE, path!["metadata", "labels"], false),
            (NAMESPACE, path!["metadata", "labels", "team"], true),
            (NAMESPACE, path!["status", "phase"], false),
            (DEPLOYMENT, path!["spec", "replicas"], false),
            (DEPLOYMENT, path!["status"], false),
            (DEPLOYMENT, path!["status", "readyReplicas"], true),
            (DEPLOYMENT, path!["spec", "template", "spec", "volumes"], true),
        ] {
            assert_eq!(
                ask(kind, path.clone(), |constraints, field| constraints.is_optional(field)),
                is_optional,
                "{kind:?} {path}"
            );
        }
    }

    #[test]
    fn knows_which_values_a_field_can_hold() {
        for (kind, path, value, is_allowed) in [
            (NAMESPACE, path!["metadata", "name"], json!("1234"), true),
            (("v1", "Service"), path!["metadata", "name"], json!("1234"), false),
            (TENANT, path!["metadata", "labels", "a"], json!("a\nb"), false),
            (TENANT, path!["metadata", "annotations", "a"], json!("a\nb"), true),
            (TENANT, path!["spec", "quota"], json!("a: b"), false),
            (TENANT, path!["spec", "namespaces", "withTenantPrefix", 0], json!("a: b"), false),
            (TENANT, path!["spec", "accessControl"], json!(null), false),
        ] {
            let allows = ask(kind, path.clone(), |constraints, field| constraints.allows(field, &Value::from(&value)));
            assert_eq!(allows, is_allowed, "{kind:?} {path} {value}");
        }
    }
}

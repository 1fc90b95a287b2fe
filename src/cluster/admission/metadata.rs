//! The metadata that every object has, and label selectors.

use super::field::{ObjectField, shown};
use super::problem::Phase;
use super::{NameSyntax, ProblemKind};
use crate::cluster::schema::Definition;
use crate::cluster::{Method, NAMESPACE_NAME_LABEL, Object};
use crate::value::Str;

const ANNOTATION_BYTES: usize = 256 << 10;

pub(super) fn check(root: &ObjectField, object: &Object, definition: Definition, method: Method) {
    let metadata = root.get("metadata");
    check_name(&metadata, name_syntax(object, definition), method);
    if !object.id().namespace.is_empty() {
        metadata.get("namespace").expect_syntax(NameSyntax::Label);
    }
    // The server overwrites the label that names a Namespace.
    let is_overwritten = |key: &Str| *key == NAMESPACE_NAME_LABEL && object.is("", "Namespace");
    metadata.get("labels").entries().filter(|(key, _)| !is_overwritten(key)).for_each(check_label);
    check_annotations(&metadata.get("annotations"));
    check_finalizers(&metadata.get("finalizers"), definition.is_built_in() && object.id().kind.group.is_empty());
    metadata.get("ownerReferences").items().for_each(|owner| check_owner(&owner.unnamed()));
}

/// The metadata of an object inside a custom resource, which need have no name.
pub(super) fn check_embedded(metadata: &ObjectField) {
    for (key, syntax) in [("name", NameSyntax::PathSegment), ("namespace", NameSyntax::Label)] {
        if !metadata.get(key).text().is_empty() {
            metadata.get(key).expect_syntax(syntax);
        }
    }
    check_labels(&metadata.get("labels"));
    check_annotations(&metadata.get("annotations"));
}

/// What a server-side apply is refused for before its body is read by the schema.
pub(super) fn check_apply(root: &ObjectField, object: &Object, definition: Definition) {
    let metadata = root.get("metadata");
    let (name, managed_fields) = (metadata.get("name"), metadata.get("managedFields"));
    // The name is part of the URL.
    if let Some(fault) = NameSyntax::PathSegment.faults(name.text().as_bytes()).first() {
        let message = format!("Name parameter invalid: {}: {fault}", shown(name.value));
        let help = name_syntax(object, definition).help(name.text().as_bytes());
        name.refuse_at(Phase::Request, ProblemKind::InvalidValue, message, help);
    }
    if !managed_fields.is_empty() {
        let (message, help) = ("metadata.managedFields must be nil".into(), "remove it: the server writes this field");
        managed_fields.refuse_at(Phase::Request, ProblemKind::InvalidValue, message, help);
    }
}

fn name_syntax(object: &Object, definition: Definition) -> NameSyntax {
    let kind = &object.id().kind;
    match definition {
        // Many of OpenShift's kinds are not custom resources, and have names such as `anna@example.com`.
        Definition::Unknown if kind.group.ends_with(b".openshift.io") => NameSyntax::PathSegment,
        _ => NameSyntax::of_kind(&kind.group, &kind.kind),
    }
}

fn check_name(metadata: &ObjectField, syntax: NameSyntax, method: Method) {
    let (name, prefix) = (metadata.get("name"), metadata.get("generateName"));
    if !prefix.text().is_empty() && !syntax.allows(prefix.text().trim_end_matches('-').as_bytes()) {
        prefix.expect_syntax(syntax);
    }
    if !name.text().is_empty() {
        name.expect_syntax(syntax);
    } else if method.is_apply() || prefix.text().is_empty() {
        name.missing_because("name or generateName is required", "set `metadata.name`");
    }
}

pub(super) fn check_labels(labels: &ObjectField) {
    labels.entries().for_each(check_label);
}

fn check_label((key, label): (&Str, ObjectField)) {
    label.unnamed().expect_key_syntax(key, NameSyntax::QualifiedName);
    label.unnamed().expect_syntax(NameSyntax::LabelValue);
}

pub(super) fn check_annotations(annotations: &ObjectField) {
    let mut bytes = 0;
    for (key, annotation) in annotations.entries() {
        annotation.unnamed().expect_key_syntax(key, NameSyntax::AnnotationKey);
        bytes += key.len() + annotation.value.as_string().map_or(0, |text| text.len());
    }
    if bytes > ANNOTATION_BYTES {
        annotations.too_long(ANNOTATION_BYTES, format_args!("they hold {bytes} bytes: move the bulk into a ConfigMap"));
    }
}

fn check_finalizers(finalizers: &ObjectField, needs_domain: bool) {
    const OPPOSED: [&str; 2] = ["orphan", "foregroundDeletion"];
    for finalizer in finalizers.items() {
        finalizer.unnamed().expect_syntax(NameSyntax::QualifiedName);
        let name = finalizer.text();
        if needs_domain && !name.contains('/') && name != "kubernetes" && !OPPOSED.contains(&name) {
            let detail = "name is neither a standard finalizer name nor is it fully qualified";
            finalizer.invalid(detail, "put a domain before it: `example.com/name`");
        }
    }
    if OPPOSED.iter().all(|name| finalizers.items().any(|finalizer| finalizer.text() == *name)) {
        finalizers.invalid("finalizer orphan and foregroundDeletion cannot be both set", "keep one of them");
    }
}

fn check_owner(owner: &ObjectField) {
    for key in ["apiVersion", "kind", "name", "uid"] {
        if owner.get(key).text().is_empty() {
            let subject = if key == "apiVersion" { "version " } else { "" };
            owner.get(key).invalid_as(
                "\"\"",
                format_args!("{subject}must not be empty"),
                format_args!("set the owner's `{key}`"),
            );
        }
    }
}

pub(super) fn check_selector(selector: &ObjectField) {
    check_labels(&selector.get("matchLabels"));
    for requirement in selector.get("matchExpressions").items() {
        let (operator, values) = (requirement.get("operator"), requirement.get("values"));
        match (operator.text(), values.is_empty()) {
            ("In" | "NotIn", false) | ("Exists" | "DoesNotExist", true) => {}
            ("In" | "NotIn", true) => values.missing_because(
                "must be specified when `operator` is 'In' or 'NotIn'",
                "list a value, or leave the expression out when there is none",
            ),
            ("Exists" | "DoesNotExist", false) => values
                .forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'", "remove `values`"),
            _ => operator.invalid("not a valid selector operator", "write `In`, `NotIn`, `Exists` or `DoesNotExist`"),
        }
        requirement.get("key").or_empty().expect_syntax(NameSyntax::QualifiedName);
        values.items().for_each(|value| value.expect_syntax(NameSyntax::LabelValue));
    }
}

//! The `status` of an instance: writing it, and reading it in a snapshot.

use std::sync::Arc;

use super::api::{Mapping, TemplateFields};
use super::{INSTANCE, advice, packed};
use crate::cluster::{GroupKind, Object, ObjectId};
use crate::operator::controllers::{condition, text};
use crate::operator::engine::View;
use crate::operator::{Failure, Instance, ParameterFault, ReadFault, ReportedStatus};
use crate::value::{FieldPath, List, Map, Str, Value};
use crate::{map, path};

/// The kinds that can be copied, and the field that lists the copies of each.
const COPIES: [(&str, &str); 2] = [("Secret", "mappedSecrets"), ("ConfigMap", "mappedConfigmaps")];

pub(super) fn of(instance: &Instance, cluster: &View) -> Map {
    if !instance.id().namespace.is_empty() {
        return of_target(instance);
    }
    let parts: Vec<_> = cluster.children(instance).collect();
    let failure = instance.failure().or_else(|| parts.iter().find_map(|part| part.failure()));
    let outcome = |name| match failure {
        Some(failure) => condition(name, false, reason(failure), &advice::message(failure)),
        None => condition(name, true, "Deployed", "All namespaces are deployed"),
    };
    let running = condition("Running", true, "Running", "The instance is being reconciled");
    map! {
        "conditions" => List::from_iter([outcome("InstallSucceeded"), outcome("Ready"), running]),
        "deployedNamespaces" => parts.iter().map(|part| (&part.id().namespace, of_target(part))).collect::<Map>(),
        "namespaceCount" => i64::try_from(parts.len()).unwrap_or(i64::MAX),
    }
}

/// That of a TemplateInstance, or of one namespace of a ClusterTemplateInstance.
fn of_target(instance: &Instance) -> Map {
    let mut status = match instance.failure() {
        Some(failure) => {
            map! { "status" => "Failed", "reason" => reason(failure), "message" => advice::message(failure) }
        }
        None => map! { "status" => "Deployed" },
    };
    if !instance.owned.objects.is_empty() {
        status = status.with("templateManifests", packed::pack(instance.owned.objects.iter().map(Arc::as_ref)));
    }
    let Some(template) = &instance.reconciliation.definition else { return status };
    let copies = TemplateFields::of(&template.object).copies;
    for (kind, field) in COPIES {
        let of_kind = copies.iter().filter(|mapping| mapping.kind == kind);
        let listed: Map = of_kind.map(|mapping| (mapping.name, of_copy(mapping, instance))).collect();
        if !listed.is_empty() {
            status = status.with(field, listed);
        }
    }
    status
}

fn of_copy(mapping: &Mapping, instance: &Instance) -> Map {
    let is_there = instance.owned.objects.iter().any(|it| it.is("", mapping.kind) && it.name() == mapping.name);
    map! { "status" => if is_there { "Deployed" } else { "Failed" } }
}

fn reason(failure: &Failure) -> &'static str {
    match failure {
        Failure::TemplateNotFound(_) => "TemplateNotFound",
        Failure::Reference { fault: ParameterFault::Read(ReadFault::NotFound { query, .. }), .. }
            if query.kind != GroupKind::namespace() =>
        {
            "ErrorMappingResources"
        }
        Failure::Reference { .. } | Failure::Parameter { fault: ParameterFault::Mismatch { .. }, .. } => {
            "ErrorReplaceParameters"
        }
        Failure::Parameter { .. } => "ErrorValidatingParameters",
        Failure::Syntax(_) | Failure::Execution(_) => "ErrorRenderingGoTemplate",
        Failure::Yaml(_) | Failure::Document { .. } => "ErrorParsingGoTemplate",
        Failure::Values(_) | Failure::ChartUnavailable(_) | Failure::Chart(_) => "ErrorHelm",
        _ => "ApplyManifests",
    }
}

/// `instance` may be one part of a ClusterTemplateInstance, or the whole.
pub(super) fn reported(instance: &Object) -> ReportedStatus {
    let deployed = instance.value()["status"]["deployedNamespaces"].entries();
    let mut status = ReportedStatus::default();
    if instance.namespace().is_empty() {
        for (namespace, entry) in deployed {
            add_target(&mut status, entry, namespace, path!["status", "deployedNamespaces", namespace]);
            status.parts.push(namespace.clone());
        }
        return status;
    }
    let at = match instance.kind() {
        INSTANCE => path!["status"],
        _ => path!["status", "deployedNamespaces", instance.namespace()],
    };
    let entry = instance.value().at(&at).unwrap_or(&Value::Nil);
    status.has_failed = text(&entry["status"]) == "Failed";
    status.has_applied = text(&entry["status"]) == "Deployed";
    status.message = text(&entry["message"]).to_owned();
    add_target(&mut status, entry, &instance.id().namespace, at);
    status
}

/// Adds what was written into one namespace, as the status has it at `at`.
fn add_target(status: &mut ReportedStatus, entry: &Value, namespace: &Str, at: FieldPath) {
    let placed = |kind: GroupKind, name: &Str| ObjectId { kind, namespace: namespace.clone(), name: name.clone() };
    for (kind, field) in COPIES {
        for (name, _) in entry[field].entries() {
            status.tracked_kinds.push(("v1".into(), kind.into()));
            status.objects.push(placed(GroupKind::new("", kind), name));
        }
    }
    let Some(manifests) = entry["templateManifests"].as_str() else { return };
    let objects = packed::unpack(manifests);
    for object in &objects {
        status.tracked_kinds.push((object.api_version().into(), object.kind().into()));
        // The scope of its kind is not known here, and only one of the two can exist.
        let id = placed(object.id().kind.clone(), &object.id().name);
        status.objects.extend([ObjectId { namespace: Str::EMPTY, ..id.clone() }, id]);
    }
    status.without_secrets.push((at.child("templateManifests"), packed::pack(&objects).into()));
}

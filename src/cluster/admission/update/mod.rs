//! What may not change once an object exists.

mod change;
mod service;
mod volume;
mod workload;

use change::{FieldUpdate, IMMUTABLE, Refusal};

use super::custom;
use super::field::{ObjectField, Problems};
use super::problem::{Effect, Problem};
use crate::cluster::Object;
use crate::cluster::schema::Definition;
use crate::cluster::storage::Update;
use crate::value::Value;

pub(super) fn problems(update: &Update, object: &Object) -> Vec<Problem> {
    let problems = Problems::default();
    let root = FieldUpdate { before: &update.before, after: ObjectField::root(&update.after, &problems) };
    check_finalizers(&root.get("metadata"));
    match update.definition {
        Definition::BuiltIn(_) => check_built_in(&root, object.kind()),
        Definition::Custom(kind) if kind.has_rules => custom::check_transitions(&root.after, root.before, &kind.schema),
        Definition::Custom(_) | Definition::Unknown => {}
    }
    problems.into_inner()
}

fn check_built_in(root: &FieldUpdate, kind: &str) {
    let spec = root.get("spec");
    let immutable = |parent: &FieldUpdate, names: &[&str]| {
        names.iter().for_each(|name| parent.get(name).expect_same(IMMUTABLE));
    };
    match kind {
        "CSIDriver" => {
            spec.get("attachRequired").called("attachedRequired").expect_same(IMMUTABLE);
            immutable(&spec, &["volumeLifecycleModes"]);
        }
        "CSIStorageCapacity" => immutable(root, &["nodeTopology", "storageClassName"]),
        "ClusterRoleBinding" | "RoleBinding" => {
            root.get("roleRef").expect_same(Refusal::Invalid("cannot change roleRef"))
        }
        "ConfigMap" => check_marked_immutable(root),
        "ControllerRevision" => immutable(root, &["data"]),
        "CustomResourceDefinition" => check_crd(root),
        "DaemonSet" | "Deployment" | "ReplicaSet" => immutable(&spec, &["selector"]),
        "EndpointSlice" => immutable(root, &["addressType"]),
        "IPAddress" => immutable(&spec, &["parentRef"]),
        "IngressClass" => immutable(&spec, &["controller"]),
        "Job" => workload::check_job(&spec),
        "PersistentVolume" => volume::check_volume(&spec),
        "PersistentVolumeClaim" => volume::check_claim(root),
        "Pod" => workload::check_pod(&spec),
        "PriorityClass" => {
            root.get("value").expect_same(Refusal::Forbidden("may not be changed in an update."));
            immutable(root, &["preemptionPolicy"]);
        }
        "ResourceClaim" | "ResourceClaimTemplate" | "VolumeAttachment" => immutable(root, &["spec"]),
        "ResourceQuota" => check_scopes(&spec.get("scopes")),
        "RuntimeClass" => immutable(root, &["handler"]),
        "Secret" => {
            immutable(root, &["type"]);
            check_marked_immutable(root);
        }
        "Service" => service::check(&spec),
        "ServiceCIDR" => service::check_ranges(&spec.get("cidrs")),
        "StatefulSet" => workload::check_stateful_set(&spec),
        "StorageClass" => volume::check_class(root),
        "VolumeAttributesClass" => volume::check_attributes_class(root),
        _ => {}
    }
}

fn check_finalizers(metadata: &FieldUpdate) {
    let finalizers = metadata.get("finalizers");
    let has_new = || finalizers.after.items().any(|name| !finalizers.before.items().contains(name.value));
    if !metadata.before["deletionTimestamp"].is_nil() && has_new() {
        let refusal = Refusal::Forbidden("no new finalizers can be added if the object is being deleted");
        finalizers.report(&[], refusal, Effect::Refused, "the stored object is being deleted: wait until it has gone");
    }
}

fn check_marked_immutable(root: &FieldUpdate) {
    if root.before["immutable"].as_bool() == Some(true) {
        for name in ["immutable", "data", "binaryData"] {
            root.get(name).expect_same(Refusal::Forbidden("field is immutable when `immutable` is set"));
        }
    }
}

/// The scopes of a quota are a set.
fn check_scopes(scopes: &FieldUpdate) {
    let (before, after) = (scopes.before.items(), scopes.after.value.items());
    if !before.iter().all(|scope| after.contains(scope)) || !after.iter().all(|scope| before.contains(scope)) {
        scopes.refuse(IMMUTABLE);
    }
}

fn check_crd(root: &FieldUpdate) {
    let spec = root.get("spec");
    spec.get("scope").expect_same(IMMUTABLE);
    spec.get("names").get("kind").expect_same(IMMUTABLE);
    // Objects may be stored in each version that has ever been the storage version.
    let versions = spec.get("versions");
    let storage = versions.before.items().iter().filter(|version| version["storage"].as_bool() == Some(true));
    let stored = root.before["status"]["storedVersions"].items().iter().chain(storage.map(|version| &version["name"]));
    let is_listed = |name: &Value| versions.after.items().any(|version| version.value["name"] == *name);
    if let Some((index, name)) = stored.enumerate().find(|(_, name)| !is_listed(name)) {
        let detail = format!(
            "missing from spec.versions; {0} was previously a storage version, and must remain in spec.versions until \
             a storage migration ensures no data remains persisted in {0} and removes {0} from status.storedVersions",
            name.as_str().unwrap_or_default()
        );
        let (spec, alias) = (spec.after.unnamed(), format!("status.storedVersions[{index}]"));
        let help = "objects are stored in it: keep the version, with `served: false`";
        spec.get("versions").called(&alias).showing(name).invalid(detail, help);
    }
}

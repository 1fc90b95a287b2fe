//! Fields that cannot change once an object exists.

use super::field::{Field, Problems, shown};
use super::live::cut_down;
use super::{Problem, ProblemKind, custom, stored};
use crate::cluster::Object;
use crate::cluster::rbac::GROUP as RBAC_GROUP;
use crate::cluster::schema::{Definition, Schema, Schemas};
use crate::value::Value;

const RECREATE: &str = "it cannot change in place: give the object a new name, so that it is replaced";

/// Why the server would refuse to turn `before`, a live object or an earlier render, into `after`.
///
/// `Verdict::from` gives the server's message for them.
pub fn refused_update(before: &Object, after: &Object, schemas: &Schemas) -> Vec<Problem> {
    let definition = schemas.definition(after.api_version(), &after.id().kind);
    let check = match definition {
        _ if before.api_version() != after.api_version() => None,
        Definition::BuiltIn(_) => check_of(after),
        Definition::Custom(kind) if kind.has_rules => {
            Some((|change| custom::check_transitions(&change.after, change.before, change.schema)) as Check)
        }
        Definition::Custom(_) | Definition::Unknown => None,
    };
    let problems = Problems::default();
    if let Some(check) = check {
        let (before, after) = (stored(before, schemas), stored(after, schemas));
        check(&Change { before: &before, after: Field::root(&after, &problems), schema: definition.schema() });
    }
    problems.into_inner().into_iter().filter(Problem::is_refused).collect()
}

type Check = fn(&Change);

fn check_of(object: &Object) -> Option<Check> {
    Some(match (object.id().kind.group.as_str()?, object.kind()) {
        ("", "ConfigMap") => config_map,
        ("", "Secret") => secret,
        ("", "Service") => service,
        ("", "PersistentVolumeClaim") => volume_claim,
        ("apps", "Deployment" | "DaemonSet" | "ReplicaSet") => workload,
        ("apps", "StatefulSet") => stateful_set,
        ("batch", "Job") => job,
        ("storage.k8s.io", "StorageClass") => storage_class,
        (RBAC_GROUP, "RoleBinding" | "ClusterRoleBinding") => binding,
        _ => return None,
    })
}

/// One field, before and after.
struct Change<'a> {
    before: &'a Value,
    after: Field<'a>,
    schema: &'a Schema,
}

impl<'a> Change<'a> {
    fn get(&'a self, name: &'a str) -> Self {
        let schema = self.schema.property(name).unwrap_or(self.schema);
        Self { before: &self.before[name], after: self.after.get(name), schema }
    }

    fn differs(&self) -> bool {
        self.before != self.after.value
    }

    /// For a field in which the server fills in defaults: whether something that is written now differs.
    fn differs_as_written(&self) -> bool {
        self.after.is_set() && cut_down(self.before, self.after.value, Some(self.schema), true) != *self.after.value
    }

    /// For a string that has a default: whether it was given, and is now given otherwise.
    fn is_replaced(&self) -> bool {
        self.before.as_str().is_some_and(|before| !before.is_empty()) && !self.after.text().is_empty() && self.differs()
    }

    fn refuse_as_invalid(&self, detail: &str) {
        let cause = format!("Invalid value: {}: {detail}", shown(self.after.value));
        self.after.refuse(ProblemKind::Immutable, cause, RECREATE);
    }
}

fn forbid(field: &Field, detail: &str) {
    field.refuse(ProblemKind::Immutable, format_args!("Forbidden: {detail}"), RECREATE);
}

fn config_map(root: &Change) {
    check_sealed(root, ["data", "binaryData"].into_iter().filter(|name| root.get(name).differs()));
}

fn secret(root: &Change) {
    if root.get("type").differs() {
        root.get("type").refuse_as_invalid("field is immutable");
    }
    // A snapshot may not have the real data. A key that is no longer written may stay.
    let is_known = !root.before["data"].origin().is_placeholder();
    check_sealed(root, (is_known && root.get("data").differs_as_written()).then_some("data").into_iter());
}

fn check_sealed<'a>(root: &Change, changed: impl Iterator<Item = &'a str>) {
    if root.before["immutable"].as_bool() == Some(true) {
        for name in root.get("immutable").differs().then_some("immutable").into_iter().chain(changed) {
            forbid(&root.after.get(name), "field is immutable when `immutable` is set");
        }
    }
}

fn binding(root: &Change) {
    if root.get("roleRef").differs() {
        root.get("roleRef").refuse_as_invalid("cannot change roleRef");
    }
}

fn service(root: &Change) {
    let spec = root.get("spec");
    let address = spec.get("clusterIP");
    if address.is_replaced() {
        let cause = format!("Invalid value: [{}]: may not change once set", shown(address.after.value));
        address.after.called("clusterIPs[0]").refuse(ProblemKind::Immutable, cause, RECREATE);
    }
}

fn volume_claim(root: &Change) {
    let spec = root.get("spec");
    let replaced = ["storageClassName", "volumeMode"].into_iter().find(|name| spec.get(name).is_replaced());
    if let Some(name) = replaced.or_else(|| spec.get("accessModes").differs().then_some("accessModes")) {
        let detail =
            "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims";
        forbid(&spec.after.get(name).unnamed(), detail);
    }
}

fn workload(root: &Change) {
    let spec = root.get("spec");
    if spec.get("selector").differs() {
        spec.get("selector").refuse_as_invalid("field is immutable");
    }
}

fn stateful_set(root: &Change) {
    let spec = root.get("spec");
    let changes = [
        ("selector", spec.get("selector").differs()),
        ("serviceName", spec.get("serviceName").differs_as_written()),
        ("volumeClaimTemplates", spec.get("volumeClaimTemplates").differs_as_written()),
        ("podManagementPolicy", spec.get("podManagementPolicy").is_replaced()),
    ];
    if let Some((name, _)) = changes.into_iter().find(|(_, has_changed)| *has_changed) {
        let detail = "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', \
            'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' \
            are forbidden";
        forbid(&spec.after.get(name).unnamed(), detail);
    }
}

/// Where the pods of a suspended Job run may still change, but not what they run.
fn job(root: &Change) {
    let spec = root.get("spec");
    let template = spec.get("template");
    let pod = template.get("spec");
    if ["containers", "initContainers", "volumes"].iter().any(|name| pod.get(name).differs_as_written()) {
        template.refuse_as_invalid("field is immutable");
    }
}

fn storage_class(root: &Change) {
    for name in ["parameters", "provisioner"].into_iter().filter(|name| root.get(name).differs()) {
        forbid(&root.after.get(name), &format!("updates to {name} are forbidden."));
    }
}

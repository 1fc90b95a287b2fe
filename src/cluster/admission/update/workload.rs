//! What may not change in a Pod, a Job and a StatefulSet.

use super::change::{FieldUpdate, IMMUTABLE, Refusal};
use crate::path;
use crate::value::{Str, Value};

pub(super) fn check_stateful_set(spec: &FieldUpdate) {
    const MUTABLE: [&str; 7] = [
        "replicas",
        "ordinals",
        "template",
        "updateStrategy",
        "revisionHistoryLimit",
        "persistentVolumeClaimRetentionPolicy",
        "minReadySeconds",
    ];
    const DETAIL: &str = "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', \
        'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are \
        forbidden";
    spec.expect_same_but(&MUTABLE, Refusal::Forbidden(DETAIL));
}

pub(super) fn check_job(spec: &FieldUpdate) {
    /// Where the pods of a suspended Job run may still change, but not what they run.
    const MUTABLE_WHILE_SUSPENDED: [&str; 6] = [
        "metadata.annotations",
        "metadata.labels",
        "spec.affinity.nodeAffinity",
        "spec.nodeSelector",
        "spec.schedulingGates",
        "spec.tolerations",
    ];
    let completions = spec.get("completions");
    if spec.after.get("completionMode").text() != "Indexed" {
        completions.expect_same(IMMUTABLE);
    } else if completions.after.value != spec.after.get("parallelism").value {
        completions.expect_same(Refusal::Invalid("can only be modified in tandem with spec.parallelism"));
    }
    for name in ["selector", "completionMode", "podFailurePolicy", "backoffLimitPerIndex", "managedBy", "successPolicy"]
    {
        spec.get(name).expect_same(IMMUTABLE);
    }
    let template = spec.get("template");
    let is_suspended = spec.before["suspend"].as_bool() == Some(true);
    template.expect_same_but(if is_suspended { &MUTABLE_WHILE_SUSPENDED } else { &[] }, IMMUTABLE);
    if is_suspended && spec.before["manualSelector"].as_bool() != Some(true) {
        check_generated_labels(&template.get("metadata").get("labels"));
    }
}

fn check_generated_labels(labels: &FieldUpdate) {
    for key in ["job-name", "batch.kubernetes.io/job-name"].map(Str::from) {
        let label = labels.after.entry(&key);
        if let Some(name) = labels.before.get(&key).and_then(Value::as_str).filter(|_| !label.is_set()) {
            let help = "the server added this label, and it goes with the last label of yours: keep one";
            label.missing_because(&format!("must be '{name}'"), help);
        }
    }
}

pub(super) fn check_pod(spec: &FieldUpdate) {
    const DETAIL: &str = "pod updates may not change fields other than `spec.containers[*].image`,\
        `spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing \
        tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)";
    for list in ["containers", "initContainers"].map(|name| spec.get(name)) {
        if list.before.items().len() != list.after.value.items().len() {
            return list.refuse(Refusal::Forbidden("pod updates may not add or remove containers"));
        }
    }
    check_deadline(&spec.get("activeDeadlineSeconds"));
    check_tolerations(&spec.get("tolerations"));
    let gates = spec.get("schedulingGates");
    for gate in gates.after.items().filter(|gate| !gates.before.items().contains(gate.value)) {
        let name = gate.get("name");
        let detail = format_args!("only deletion is allowed, but found new scheduling gate '{}'", name.text());
        name.forbidden(detail, "a gate can be set only when the Pod is created");
    }
    let mut mutable =
        vec!["containers.image", "initContainers.image", "activeDeadlineSeconds", "tolerations", "schedulingGates"];
    // A pod that is held back from scheduling may be confined further.
    if !gates.before.is_nil() {
        mutable.extend(["nodeSelector", "affinity.nodeAffinity"]);
        let selector = spec.get("nodeSelector");
        if selector.before.entries().iter().any(|(key, value)| selector.after.value.get(key) != Some(value)) {
            selector.refuse(Refusal::Invalid(
                "only additions to spec.nodeSelector are allowed (no mutations or deletions)",
            ));
        }
    }
    spec.expect_same_but(&mutable, Refusal::Forbidden(DETAIL));
}

fn check_deadline(deadline: &FieldUpdate) {
    match (deadline.before.as_i64(), deadline.after.value.as_i64()) {
        (Some(_), None) => deadline.refuse(Refusal::Invalid("must not update from a positive integer to nil value")),
        (Some(before), Some(after)) if after > before => {
            deadline.refuse(Refusal::Invalid("must be less than or equal to previous value"));
        }
        _ => {}
    }
}

fn check_tolerations(tolerations: &FieldUpdate) {
    let untimed = |toleration: &Value| toleration.without_at(&path!["tolerationSeconds"]);
    let after: Vec<Value> = tolerations.after.value.items().iter().map(untimed).collect();
    if tolerations.before.items().iter().any(|toleration| !after.contains(&untimed(toleration))) {
        tolerations.refuse(Refusal::Forbidden("existing toleration can not be modified except its tolerationSeconds"));
    }
}

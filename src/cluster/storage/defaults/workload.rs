//! The defaults of the kinds that run and scale pods.

use crate::cluster::storage::edit::Fields;
use crate::map;
use crate::value::{Map, Value};

pub(super) fn strategy(strategy: &mut Fields) {
    if strategy.text("type") == "RollingUpdate" {
        strategy.set_default("rollingUpdate", Map::default());
    }
}

/// Unlike the other workloads, a StatefulSet that spells out its type gets no `rollingUpdate`.
pub(super) fn stateful_set_strategy(strategy: &mut Fields) {
    if !strategy.has("type") {
        strategy.set("type", "RollingUpdate");
        strategy.set_default("rollingUpdate", Map::default());
    }
}

pub(super) fn claim_template(claim: &mut Fields) {
    claim.set("apiVersion", "v1");
    claim.set("kind", "PersistentVolumeClaim");
}

/// The template in a CronJob gets none of these.
pub(super) fn job(job: &mut Fields) {
    inherit_labels(job);
    job.edit("spec", |spec| {
        if !spec.has("parallelism") {
            spec.set_default("completions", 1);
        }
        spec.set_default("parallelism", 1);
        spec.set_default("backoffLimit", if spec.has("backoffLimitPerIndex") { i64::from(i32::MAX) } else { 6 });
        spec.set_default("completionMode", "NonIndexed");
        spec.set_default("suspend", false);
        spec.set_default("manualSelector", false);
        let replaced = if spec.has("podFailurePolicy") { "Failed" } else { "TerminatingOrFailed" };
        spec.set_default("podReplacementPolicy", replaced);
    });
}

pub(super) fn replication_controller(controller: &mut Fields) {
    inherit_labels(controller);
    controller.edit("spec", |spec| {
        if spec["selector"].entries().is_empty() {
            spec.set("selector", spec["template"]["metadata"]["labels"].clone());
        }
    });
}

/// An object with no labels of its own takes those of its pods.
fn inherit_labels(object: &mut Fields) {
    let labels = object["spec"]["template"]["metadata"]["labels"].clone();
    if object["metadata"]["labels"].entries().is_empty() {
        object.edit("metadata", |metadata| metadata.set("labels", labels));
    }
}

pub(super) fn scaling_behavior(behavior: &mut Fields) {
    let policy =
        |kind: &str, amount: i64| Value::from(map! { "type" => kind, "value" => amount, "periodSeconds" => 15 });
    let up = vec![policy("Pods", 4), policy("Percent", 100)];
    for (direction, policies) in [("scaleUp", up), ("scaleDown", vec![policy("Percent", 100)])] {
        behavior.set_default(direction, Map::default());
        behavior.edit(direction, |rules| {
            rules.set_default("selectPolicy", "Max");
            rules.set_default("policies", policies);
        });
    }
    behavior.edit("scaleUp", |rules| rules.set_default("stabilizationWindowSeconds", 0));
}

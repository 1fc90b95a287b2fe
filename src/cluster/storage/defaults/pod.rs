//! The defaults of pods and pod templates.

use crate::cluster::storage::edit::Fields;
use crate::map;
use crate::value::{Map, Value};

/// `serviceAccount` is an older name for `serviceAccountName`, and the server keeps the two alike.
pub(super) fn spec(spec: &mut Fields) {
    spec.set_default("serviceAccountName", spec["serviceAccount"].clone());
    spec.set("serviceAccount", spec["serviceAccountName"].clone());
}

pub(super) fn container(container: &mut Fields) {
    container.set_default("imagePullPolicy", pull_policy(container.text("image")));
}

pub(super) fn image_volume(source: &mut Fields) {
    source.set_default("pullPolicy", pull_policy(source.text("reference")));
}

/// An image with neither a tag nor a digest has the tag `latest`.
fn pull_policy(image: &str) -> &'static str {
    let (name, digest) = image.split_once('@').unwrap_or((image, ""));
    let last_segment = name.rsplit('/').next().unwrap_or_default();
    let is_latest = match last_segment.split_once(':') {
        Some((_, tag)) => tag == "latest",
        None => digest.is_empty() && !name.is_empty(),
    };
    if is_latest { "Always" } else { "IfNotPresent" }
}

pub(super) fn volume(volume: &mut Fields) {
    if volume.0.entries().iter().all(|(key, _)| *key == "name") {
        volume.set("emptyDir", Map::default());
    }
}

/// What a Pod gets and a template of one does not, with what the default admission plugins add.
pub(super) fn pod(pod: &mut Fields) {
    pod.edit("spec", |spec| {
        let is_on_host_network = spec["hostNetwork"].as_bool() == Some(true);
        for list in ["containers", "initContainers"] {
            spec.edit_each(list, |container| {
                container.edit("resources", |needs| needs.set_default_entries("requests", &needs["limits"].clone()));
                if is_on_host_network {
                    container.edit_each("ports", |port| port.set_default("hostPort", port["containerPort"].clone()));
                }
            });
        }
        spec.set_default("enableServiceLinks", true);
        for taint in ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"] {
            tolerate_for_five_minutes(spec, taint);
        }
    });
}

fn tolerate_for_five_minutes(spec: &mut Fields, taint: &str) {
    let is_open_or = |field: &Value, wanted: &str| field.as_str().is_none_or(|text| text.is_empty() || text == wanted);
    let tolerations = spec["tolerations"].items();
    if !tolerations.iter().any(|own| is_open_or(&own["key"], taint) && is_open_or(&own["effect"], "NoExecute")) {
        let added =
            map! { "key" => taint, "operator" => "Exists", "effect" => "NoExecute", "tolerationSeconds" => 300 };
        spec.set("tolerations", [tolerations, &[added.into()]].concat());
    }
}

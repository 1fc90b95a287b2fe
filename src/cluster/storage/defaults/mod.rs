//! The defaults of built-in types that depend on other fields, or on the kind that the type is in.
//!
//! All other defaults are recorded in the schemas, and are set before these. The fields inside come after.

mod pod;
mod workload;

use super::edit::Fields;
use crate::cluster::secrets;
use crate::map;
use crate::value::{Map, Str, Value};

/// The label in which the server repeats a Namespace's name.
pub const NAMESPACE_NAME_LABEL: &str = "kubernetes.io/metadata.name";

/// The function that sets the defaults of the type with this name in the built-in schemas.
pub(super) fn of_type(go_name: &str) -> Option<fn(&mut Fields)> {
    Some(match go_name {
        "v1/Job" => workload::job,
        "v1/Namespace" => namespace,
        "v1/PersistentVolume" => persistent_volume,
        "v1/PersistentVolumeClaim" => |claim| claim.edit("spec", data_sources),
        "v1/Pod" => pod::pod,
        "v1/ReplicationController" => workload::replication_controller,
        "v1/Secret" => secret,
        "v1/ServiceAccount" => |account| account.edit_each("secrets", name_only),
        "apiextensions.v1.CustomResourceDefinitionNames" => crd_names,
        "apiextensions.v1.CustomResourceDefinitionSpec" => crd_spec,
        "apps.v1.DaemonSetUpdateStrategy" | "apps.v1.DeploymentStrategy" => workload::strategy,
        "apps.v1.StatefulSetUpdateStrategy" => workload::stateful_set_strategy,
        "autoscaling.v2.HorizontalPodAutoscalerBehavior" => workload::scaling_behavior,
        "core.v1.Container" | "core.v1.EphemeralContainer" => pod::container,
        "core.v1.ImageVolumeSource" => pod::image_volume,
        "core.v1.LimitRangeItem" => limit_range_item,
        "core.v1.PersistentVolumeClaim" => workload::claim_template,
        "core.v1.PodSpec" => pod::spec,
        "core.v1.ServicePort" => service_port,
        "core.v1.ServiceSpec" => service_spec,
        "core.v1.Volume" => pod::volume,
        "networking.v1.NetworkPolicySpec" => network_policy_spec,
        "rbac.v1.Subject" => subject,
        "resource.v1.DeviceSubRequest" | "resource.v1.ExactDeviceRequest" => device_request,
        _ => return None,
    })
}

pub(super) fn namespace(namespace: &mut Fields) {
    let name = namespace["metadata"]["name"].clone();
    if name.as_string().is_some() && namespace["metadata"]["labels"][NAMESPACE_NAME_LABEL] != name {
        namespace.0 = namespace.0.with_at(&crate::path!["metadata", "labels", NAMESPACE_NAME_LABEL], name);
    }
}

/// `stringData` moves into `data`, where it wins.
pub(super) fn secret(secret: &mut Fields) {
    let encoded = |(key, plain): &(Str, Value)| {
        let text = match plain {
            Value::Nil => Str::EMPTY,
            Value::Str(text) => text.clone(),
            other => crate::json::to_string(other).into(),
        };
        (key.clone(), secrets::encoded(&text).into())
    };
    let plain = secret["stringData"].entries();
    if !plain.is_empty() {
        let data: Map = secret["data"].entries().iter().cloned().chain(plain.iter().map(encoded)).collect();
        secret.set("data", data);
    }
    secret.remove("stringData");
}

fn persistent_volume(volume: &mut Fields) {
    volume.edit("spec", |spec| {
        if spec.text("persistentVolumeReclaimPolicy").is_empty() {
            spec.set("persistentVolumeReclaimPolicy", "Retain");
        }
        spec.set_default("volumeMode", "Filesystem");
    });
}

/// `dataSource` is an older form of `dataSourceRef` that takes only claims and snapshots. Each fills in the other.
fn data_sources(spec: &mut Fields) {
    let is_supported = matches!(spec["dataSource"]["kind"].as_str(), Some("PersistentVolumeClaim" | "VolumeSnapshot"));
    if !is_supported && !spec.has("dataSourceRef") {
        spec.remove("dataSource");
    }
    spec.set_default("dataSourceRef", spec["dataSource"].clone());
    if spec["dataSourceRef"]["namespace"].is_nil() {
        spec.set_default("dataSource", spec["dataSourceRef"].clone());
    }
}

fn name_only(reference: &mut Fields) {
    reference.0 = map! { "name" => reference["name"].clone() }.into();
}

fn crd_spec(spec: &mut Fields) {
    spec.set_default("conversion", map! { "strategy" => "None" });
}

fn crd_names(names: &mut Fields) {
    let kind = names.text("kind").to_owned();
    names.set_default("singular", kind.to_lowercase());
    names.set_default("listKind", format!("{kind}List"));
}

/// A container's default limit is its maximum, and its default request is its default limit or else its minimum.
fn limit_range_item(limit: &mut Fields) {
    if limit.text("type") == "Container" {
        for (key, source) in [("default", "max"), ("defaultRequest", "default"), ("defaultRequest", "min")] {
            limit.set_default_entries(key, &limit[source].clone());
        }
    }
}

fn service_port(port: &mut Fields) {
    if port["targetPort"].as_i64() == Some(0) {
        port.set("targetPort", port["port"].clone());
    }
}

fn service_spec(spec: &mut Fields) {
    const THREE_HOURS: i64 = 10_800;
    match spec.text("sessionAffinity") {
        "None" => spec.remove("sessionAffinityConfig"),
        "ClientIP" if spec["sessionAffinityConfig"]["clientIP"]["timeoutSeconds"].is_nil() => {
            spec.set("sessionAffinityConfig", map! { "clientIP" => map! { "timeoutSeconds" => THREE_HOURS } });
        }
        _ => {}
    }
    if is_externally_accessible(&spec.0) {
        spec.set_default("externalTrafficPolicy", "Cluster");
    }
    if spec.text("type") != "ExternalName" {
        spec.set_default("internalTrafficPolicy", "Cluster");
    }
    if spec.text("type") == "LoadBalancer" {
        spec.set_default("allocateLoadBalancerNodePorts", true);
    }
}

pub(super) fn is_externally_accessible(service_spec: &Value) -> bool {
    match service_spec["type"].as_str() {
        Some("NodePort" | "LoadBalancer") => true,
        Some("ClusterIP") => !service_spec["externalIPs"].items().is_empty(),
        _ => false,
    }
}

fn network_policy_spec(spec: &mut Fields) {
    let types: &[&str] = if spec.has("egress") { &["Ingress", "Egress"] } else { &["Ingress"] };
    spec.set_default("policyTypes", Value::List(types.iter().copied().collect()));
}

fn subject(subject: &mut Fields) {
    if matches!(subject.text("kind"), "User" | "Group") {
        subject.set_default("apiGroup", "rbac.authorization.k8s.io");
    }
}

fn device_request(request: &mut Fields) {
    if request.text("allocationMode") == "ExactCount" {
        request.set_default("count", 1);
    }
}

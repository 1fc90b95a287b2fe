//! What the server checks of each built-in kind beyond its schema.
//!
//! These read a new object as it was written, and an update as it would be stored. In both, absent,
//! null and Go's zero value are the same.

mod config;
mod container;
mod crd;
mod ingress;
mod network_policy;
mod pod;
mod port;
mod quota;
mod rbac;
mod resources;
mod scheduling;
mod service;
mod workload;

use super::field::ObjectField;
use crate::cluster::Object;
use crate::cluster::rbac::GROUP as RBAC_GROUP;

pub(super) fn check(root: &ObjectField, object: &Object) {
    let spec = root.get("spec");
    match (object.id().kind.group.as_str().unwrap_or_default(), object.kind()) {
        ("", "ConfigMap") => config::check_config_map(root),
        ("", "Secret") => config::check_secret(root),
        ("", "ResourceQuota") => quota::check_resource_quota(&spec),
        ("", "LimitRange") => quota::check_limit_range(&spec),
        ("", "PersistentVolumeClaim") => resources::check_volume_claim(&spec),
        ("", "Service") => service::check(&spec),
        ("", "Pod") => pod::check_spec(&spec, &[]),
        ("", "PodTemplate") => pod::check_template(&root.get("template"), &[]),
        ("", "ReplicationController") => workload::check_replication_controller(&spec),
        ("apps", "Deployment") => workload::check_deployment(&spec),
        ("apps", "StatefulSet") => workload::check_stateful_set(&spec),
        ("apps", "DaemonSet") => workload::check_controller(&spec, "daemonset"),
        ("apps", "ReplicaSet") => workload::check_controller(&spec, "deployment"),
        ("batch", "Job") => workload::check_job(root),
        ("batch", "CronJob") => workload::check_cron_job(root),
        ("autoscaling", "HorizontalPodAutoscaler") => workload::check_autoscaler(&spec),
        ("policy", "PodDisruptionBudget") => workload::check_disruption_budget(&spec),
        ("networking.k8s.io", "NetworkPolicy") => network_policy::check(&spec),
        ("networking.k8s.io", "Ingress") => ingress::check(&spec),
        (RBAC_GROUP, kind @ ("Role" | "ClusterRole")) => rbac::check_role(root, kind == "Role"),
        (RBAC_GROUP, kind @ ("RoleBinding" | "ClusterRoleBinding")) => rbac::check_binding(root, kind == "RoleBinding"),
        ("apiextensions.k8s.io", "CustomResourceDefinition") => crd::check(root),
        _ => {}
    }
}

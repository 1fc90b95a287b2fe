//! The fields that the server fills in, for the built-in kinds that templates read back. Workloads get none here.

use super::stored::edit_items;
use crate::cluster::GroupKind;
use crate::cluster::rbac::GROUP as RBAC_GROUP;
use crate::map;
use crate::value::{Map, Value};

/// Gives `None` when it has nothing to add.
type Fill = fn(&Map) -> Option<Map>;

/// What to fill in, and the way to it from the root. A list on the way stands for each of its items.
type Defaults = &'static [(&'static [&'static str], Fill)];

pub(super) fn filled(object: &Value, kind: &GroupKind) -> Option<Value> {
    let apply = |so_far: Option<Value>, (way, fill): &(&[&str], Fill)| {
        fill_at(so_far.as_ref().unwrap_or(object), way, *fill).or(so_far)
    };
    defaults_of(kind).iter().fold(None, apply)
}

fn defaults_of(kind: &GroupKind) -> Defaults {
    match (kind.group.as_str().unwrap_or_default(), kind.kind.as_bytes()) {
        ("", b"Secret") => &[(&[], |secret| or(secret, "type", "Opaque"))],
        ("", b"Namespace") => &[(&[], namespace)],
        ("", b"LimitRange") => &[(&["spec", "limits"], container_limits), (&["spec"], |spec| or_null(spec, "limits"))],
        ("", b"Service") => &[
            (&["spec"], |spec| or(spec, "type", "ClusterIP")),
            (&["spec"], |spec| or(spec, "sessionAffinity", "None")),
            (&["spec", "ports"], tcp),
            (&["spec", "ports"], |port| or(port, "targetPort", port.get("port")?.clone())),
        ],
        ("networking.k8s.io", b"NetworkPolicy") => &[
            (&[], |policy| or(policy, "spec", Map::default())),
            (&["spec"], |spec| or(spec, "podSelector", Map::default())),
            (&["spec"], policy_types),
            (&["spec", "ingress", "ports"], tcp),
            (&["spec", "egress", "ports"], tcp),
        ],
        (RBAC_GROUP, b"Role" | b"ClusterRole") => &[(&[], |role| or_null(role, "rules"))],
        (RBAC_GROUP, b"RoleBinding" | b"ClusterRoleBinding") => {
            &[(&["roleRef"], |role| or(role, "apiGroup", RBAC_GROUP)), (&["subjects"], subject_group)]
        }
        _ => &[],
    }
}

fn fill_at(value: &Value, way: &[&str], fill: Fill) -> Option<Value> {
    match (value, way.split_first()) {
        (Value::List(list), _) => edit_items(list, |item| fill_at(item, way, fill)),
        (Value::Map(map), None) => fill(map).map(Value::Map),
        (Value::Map(map), Some((key, rest))) => Some(map.with(*key, fill_at(map.get(key)?, rest, fill)?).into()),
        _ => None,
    }
}

/// To Go, an empty string and 0 are as good as absent.
fn or(map: &Map, key: &str, default: impl Into<Value>) -> Option<Map> {
    let is_unset = map.get(key).is_none_or(|value| value.as_str() == Some("") || value.as_i64() == Some(0));
    is_unset.then(|| map.with(key, default))
}

/// For the few lists that are served even when empty.
fn or_null(map: &Map, key: &str) -> Option<Map> {
    or(map, key, Value::Nil)
}

fn tcp(port: &Map) -> Option<Map> {
    or(port, "protocol", "TCP")
}

fn subject_group(subject: &Map) -> Option<Map> {
    if subject.get("kind")?.as_str()? == "ServiceAccount" { None } else { or(subject, "apiGroup", RBAC_GROUP) }
}

fn namespace(namespace: &Map) -> Option<Map> {
    let mut finalizers = namespace.get("spec").map_or(&[][..], |spec| spec["finalizers"].items()).to_vec();
    if !finalizers.contains(&"kubernetes".into()) {
        finalizers.push("kubernetes".into());
    }
    Some(namespace.with("spec", map! { "finalizers" => finalizers }).with("status", map! { "phase" => "Active" }))
}

fn policy_types(spec: &Map) -> Option<Map> {
    let types = std::iter::once("Ingress").chain(spec.get("egress").map(|_| "Egress"));
    spec.get("policyTypes").is_none().then(|| spec.with("policyTypes", Value::List(types.collect())))
}

/// A container's default limit is its maximum, and its default request is its default limit or else its minimum.
fn container_limits(limit: &Map) -> Option<Map> {
    let entries = |key: &str| limit.get(key).map_or(&[][..], Value::entries).iter().cloned();
    let default: Map = entries("max").chain(entries("default")).collect();
    let request: Map =
        entries("min").chain(default.entries().iter().cloned()).chain(entries("defaultRequest")).collect();
    let filled = [("default", default), ("defaultRequest", request)].into_iter().filter(|(_, list)| !list.is_empty());
    (limit.get("type")?.as_str() == Some("Container"))
        .then(|| limit.with_all(filled.map(|(key, list)| (key.into(), list.into()))))
}

//! What the server keeps, clears and derives in the spec of a Service. It also allocates addresses and node ports,
//! which cannot be known offline.

use super::defaults::is_externally_accessible;
use super::edit::Fields;
use crate::value::Value;

/// Whether a spec has use for some field.
type Needs = fn(&Value) -> bool;

/// The fields that only some types of Service have. One that a change of type leaves over is cleared.
const TYPE_DEPENDENT: [(&str, Needs); 8] = [
    ("clusterIP", needs_address),
    ("clusterIPs", needs_address),
    ("ipFamilies", needs_address),
    ("ipFamilyPolicy", needs_address),
    ("externalTrafficPolicy", is_externally_accessible),
    ("healthCheckNodePort", needs_health_check),
    ("allocateLoadBalancerNodePorts", is_load_balancer),
    ("loadBalancerClass", is_load_balancer),
];

/// Those of them that an update keeps when it leaves them out.
const KEPT: [&str; 5] = ["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "healthCheckNodePort"];

pub fn needs_address(spec: &Value) -> bool {
    spec["type"].as_str() != Some("ExternalName")
}

pub fn is_load_balancer(spec: &Value) -> bool {
    spec["type"].as_str() == Some("LoadBalancer")
}

pub fn needs_health_check(spec: &Value) -> bool {
    is_load_balancer(spec) && spec["externalTrafficPolicy"].as_str() == Some("Local")
}

fn needs_node_ports(spec: &Value) -> bool {
    is_load_balancer(spec) || spec["type"].as_str() == Some("NodePort")
}

pub(super) fn carry_over(spec: &mut Fields, before: &Value) {
    let is_readdressed = spec.has("clusterIP") && spec["clusterIP"] != before["clusterIP"];
    for (key, needs) in TYPE_DEPENDENT.into_iter().filter(|(_, needs)| needs(before)) {
        if !needs(&spec.0) && spec[key] == before[key] {
            spec.remove(key);
        } else if needs(&spec.0) && KEPT.contains(&key) {
            spec.set_default(key, before[key].clone());
        }
    }
    if is_readdressed && spec["clusterIPs"] == before["clusterIPs"] {
        spec.remove("clusterIPs");
    }
    if needs_node_ports(before) {
        carry_over_node_ports(spec, before["ports"].items());
    }
}

/// A port with no node port keeps that of the earlier port of the same name, unless another port has taken it.
fn carry_over_node_ports(spec: &mut Fields, before: &[Value]) {
    let ports = spec["ports"].clone();
    let is_among = |ports: &[Value], number: &Value| ports.iter().any(|port| port["nodePort"] == *number);
    if !needs_node_ports(&spec.0) {
        if ports.items().iter().all(|port| port["nodePort"].is_nil() || is_among(before, &port["nodePort"])) {
            spec.edit_each("ports", |port| port.remove("nodePort"));
        }
    } else if spec["allocateLoadBalancerNodePorts"].as_bool() != Some(false) {
        spec.edit_each("ports", |port| {
            let earlier = before.iter().find(|earlier| earlier["name"] == port["name"]);
            if let Some(earlier) = earlier.filter(|earlier| !is_among(ports.items(), &earlier["nodePort"])) {
                port.set_default("nodePort", earlier["nodePort"].clone());
            }
        });
    }
}

/// The cluster is taken to have IPv4 alone, unless the Service's address says otherwise.
pub(super) fn complete(spec: &mut Fields) {
    if !needs_address(&spec.0) {
        return spec.remove("internalTrafficPolicy");
    }
    if spec.has("clusterIP") {
        spec.set_default("clusterIPs", vec![spec["clusterIP"].clone()]);
    }
    let is_bare = spec.text("clusterIP") == "None" && !spec.has("selector");
    spec.set_default("ipFamilyPolicy", if is_bare { "RequireDualStack" } else { "SingleStack" });
    let families: &[&str] = match spec.text("ipFamilyPolicy") {
        policy if is_bare && policy != "SingleStack" => &["IPv4", "IPv6"],
        _ if spec.text("clusterIP").contains(':') => &["IPv6"],
        _ => &["IPv4"],
    };
    spec.set_default("ipFamilies", Value::List(families.iter().copied().collect()));
}

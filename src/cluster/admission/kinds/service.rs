//! Service.

use super::port::{check_port, check_port_number};
use crate::cluster::admission::NameSyntax;
use crate::cluster::admission::ProblemKind;
use crate::cluster::admission::duplicates::repeats;
use crate::cluster::admission::field::ObjectField;
use crate::cluster::admission::metadata::check_labels;
use crate::cluster::admission::network_address::parse_ip;
use crate::value::Value;

pub(super) fn check(spec: &ObjectField) {
    let kind = Some(spec.get("type").text()).filter(|kind| !kind.is_empty()).unwrap_or("ClusterIP");
    let address = spec.get("clusterIP").called("clusterIPs[0]");
    let is_headless = address.text() == "None" || spec.value["clusterIPs"].items().contains(&"None".into());
    if spec.get("ports").is_empty() && !is_headless && kind != "ExternalName" {
        spec.get("ports").missing();
    }
    match kind {
        "ExternalName" => drop(spec.get("externalName").require_text()),
        "NodePort" | "LoadBalancer" if address.text() == "None" => {
            address
                .invalid(format_args!("may not be set to 'None' for {kind} services"), "remove `clusterIP`, or `type`");
        }
        _ if !matches!(address.text(), "" | "None") && parse_ip(address.text()).is_none() => {
            let help = "leave it out, or write `None` for a headless Service";
            address.invalid("must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)", help);
        }
        _ => {}
    }
    check_ports(&spec.get("ports"), kind);
    check_labels(&spec.get("selector"));
    let policy = spec.get("externalTrafficPolicy");
    if kind == "ClusterIP" && spec.get("externalIPs").is_empty() && !policy.text().is_empty() {
        policy.invalid(
            "may only be set for externally-accessible services",
            "set it only for `NodePort` and `LoadBalancer`",
        );
    }
}

fn check_ports(ports: &ObjectField, kind: &str) {
    for port in ports.items() {
        let (name, target, node_port) = (port.get("name"), port.get("targetPort"), port.get("nodePort"));
        if ports.value.items().len() > 1 {
            name.require_text();
        }
        name.expect_syntax_if_given(NameSyntax::Label);
        check_port_number(&port.get("port"));
        port.get("appProtocol").expect_syntax(NameSyntax::QualifiedName);
        if !target.text().is_empty() || target.number() != 0 {
            check_port(&target);
        }
        if kind == "ClusterIP" && node_port.number() != 0 {
            node_port.forbidden("may not be used when `type` is 'ClusterIP'", "remove it, or set `type: NodePort`");
        }
    }
    ports.expect_distinct("name");
    let repeated =
        repeats(ports.value.items(), |one, other| endpoint(one) == endpoint(other), |port| port["port"].clone());
    for port in repeated.into_iter().filter_map(|index| ports.item(index)) {
        port.refuse(
            ProblemKind::Duplicate,
            "Duplicate value",
            "an earlier item has this port and protocol: keep only one",
        );
    }
}

fn endpoint(port: &Value) -> (&Value, &str) {
    (&port["port"], port["protocol"].as_str().filter(|protocol| !protocol.is_empty()).unwrap_or("TCP"))
}

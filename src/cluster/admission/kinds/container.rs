//! One container of a pod.

use super::{check_port, check_port_number, resources};
use crate::cluster::admission::field::{Field, shown};
use crate::cluster::admission::{NameSyntax, ProblemKind};
use crate::value::Value;

pub(super) fn check(container: &Field, has_volume: &impl Fn(&Value) -> bool) {
    container.get("name").require_syntax(NameSyntax::Label);
    container.get("image").require_text();
    check_ports(&container.get("ports"));
    container.get("env").items().for_each(|variable| check_variable(&variable));
    container.get("volumeMounts").items().for_each(|mount| check_mount(&mount, has_volume));
    resources::check_requirements(&container.get("resources"));
    for name in ["livenessProbe", "readinessProbe", "startupProbe"] {
        if container.get(name).is_set() {
            check_probe(&container.get(name), name == "readinessProbe");
        }
    }
}

fn check_ports(ports: &Field) {
    for port in ports.items() {
        port.get("name").expect_syntax_if_given(NameSyntax::PortName);
        let number = port.get("containerPort");
        if number.number() == 0 { number.missing() } else { check_port_number(&number) }
    }
    ports.expect_distinct("name");
}

fn check_variable(variable: &Field) {
    let (name, source) = (variable.get("name"), variable.get("valueFrom"));
    if name.require_text() && !name.text().bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'=') {
        let detail = "a valid environment variable name must consist only of printable ASCII characters other than '='";
        name.invalid(detail, "put only the name here, and the value in `value`");
    }
    if !source.is_set() {
        return;
    }
    for reference in [source.get("configMapKeyRef"), source.get("secretKeyRef")].iter().filter(|field| field.is_set()) {
        reference.get("name").expect_syntax(NameSyntax::Subdomain);
        reference.get("key").require_syntax(NameSyntax::ConfigKey);
    }
    let refuse = |detail, help| source.invalid_as("\"\"", detail, help);
    match source.members().filter(|(_, reference)| reference.is_set()).count() {
        0 => refuse(
            "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`",
            "give it a source",
        ),
        _ if !variable.get("value").text().is_empty() => {
            refuse("may not be specified when `value` is not empty", "keep `value` or `valueFrom`")
        }
        1 => {}
        _ => refuse("may not have more than one field specified at a time", "keep one source"),
    }
}

fn check_mount(mount: &Field, has_volume: &impl Fn(&Value) -> bool) {
    let name = mount.get("name");
    if name.require_text() && !has_volume(name.value) {
        let help = "name one of the pod's `volumes`, or add a volume of this name";
        name.refuse(ProblemKind::InvalidValue, format!("Not found: {}", shown(name.value)), help);
    }
    mount.get("mountPath").require_text();
}

fn check_probe(probe: &Field, is_readiness: bool) {
    let mut handlers =
        ["exec", "httpGet", "tcpSocket", "grpc"].map(|name| probe.get(name)).into_iter().filter(Field::is_set);
    match handlers.next() {
        None => probe.missing_because("must specify a handler type", "set `httpGet`, `tcpSocket`, `grpc` or `exec`"),
        Some(_) if probe.get("exec").is_set() => {}
        Some(handler) => check_port(&handler.get("port")),
    }
    handlers.for_each(|extra| extra.forbidden("may not specify more than 1 handler type", "keep one handler"));
    let successes = probe.get("successThreshold");
    if !is_readiness && successes.number() > 1 {
        successes.invalid("must be 1", "remove it: only a readiness probe can wait for several successes");
    }
}

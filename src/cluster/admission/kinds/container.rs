//! One container of a pod.

use super::port::{check_port, check_port_number};
use super::resources;
use crate::cluster::admission::field::{ObjectField, shown};
use crate::cluster::admission::{NameSyntax, ProblemKind};
use crate::text::nearest;
use crate::value::Value;

pub(super) fn check(container: &ObjectField, has_volume: &impl Fn(&Value) -> bool) {
    container.get("name").require_syntax(NameSyntax::Label);
    container.get("image").require_text();
    check_ports(&container.get("ports"));
    container.get("env").items().for_each(|variable| check_variable(&variable));
    container.get("volumeMounts").items().for_each(|mount| check_mount(&mount, has_volume));
    resources::check_requirements(&container.get("resources"));
    check_security(&container.get("securityContext"));
    for (_, hook) in container.get("lifecycle").members().filter(|(_, hook)| hook.value.as_map().is_some()) {
        check_handler(&hook, ["exec", "httpGet", "tcpSocket", "sleep"]);
    }
    for name in ["livenessProbe", "readinessProbe", "startupProbe"] {
        if container.get(name).is_set() {
            check_probe(&container.get(name), name == "readinessProbe");
        }
    }
}

fn check_ports(ports: &ObjectField) {
    for port in ports.items() {
        port.get("name").expect_syntax_if_given(NameSyntax::PortName);
        let number = port.get("containerPort");
        if number.number() == 0 { number.missing() } else { check_port_number(&number) }
    }
    ports.expect_distinct("name");
}

fn check_variable(variable: &ObjectField) {
    let (name, source) = (variable.get("name"), variable.get("valueFrom"));
    if name.require_text() && !name.text().bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'=') {
        let detail = "a valid environment variable name must consist only of printable ASCII characters other than '='";
        name.invalid(detail, "put only the name here, and the value in `value`");
    }
    if !source.is_set() {
        return;
    }
    for reference in [source.get("configMapKeyRef"), source.get("secretKeyRef")].iter().filter(|field| field.is_set()) {
        reference.get("name").or_empty().expect_syntax(NameSyntax::Subdomain);
        reference.get("key").require_syntax(NameSyntax::ConfigKey);
    }
    if source.get("fieldRef").is_set() {
        check_field_path(&source.get("fieldRef").get("fieldPath"));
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

/// The fields of its own pod that a variable can be set from.
fn check_field_path(path: &ObjectField) {
    const FIELDS: [&str; 9] = [
        "metadata.name",
        "metadata.namespace",
        "metadata.uid",
        "spec.nodeName",
        "spec.serviceAccountName",
        "status.hostIP",
        "status.hostIPs",
        "status.podIP",
        "status.podIPs",
    ];
    // The server refuses these too, but in other words, or knows them by an older name.
    const LEFT_ALONE: [&str; 6] = [
        "metadata.labels",
        "metadata.annotations",
        "spec.host",
        "spec.restartPolicy",
        "spec.schedulerName",
        "status.phase",
    ];
    let text = path.text();
    if path.require_text() && !text.ends_with("']") && !FIELDS.contains(&text) && !LEFT_ALONE.contains(&text) {
        let help = nearest(text, FIELDS)
            .map_or_else(|| format!("write one of {}", FIELDS.join(", ")), |name| format!("did you mean `{name}`?"));
        path.invalid(format_args!("error converting fieldPath: field label not supported: {text}"), help);
    }
}

/// What the security contexts of pods and containers share.
pub(super) fn check_security(context: &ObjectField) {
    for id in ["runAsUser", "runAsGroup", "fsGroup"].map(|name| context.get(name)) {
        if id.number() < 0 || i32::try_from(id.number()).is_err() {
            id.invalid("must be between 0 and 2147483647, inclusive", "write a user or group id");
        }
    }
    let profile = context.get("seccompProfile");
    if profile.is_set() && profile.get("type").text().is_empty() {
        profile
            .get("type")
            .missing_because("type is required when seccompProfile is set", "write `type: RuntimeDefault`");
    }
}

fn check_mount(mount: &ObjectField, has_volume: &impl Fn(&Value) -> bool) {
    let name = mount.get("name");
    if name.require_text() && !has_volume(name.value) {
        let help = "name one of the pod's `volumes`, or add a volume of this name";
        name.refuse(ProblemKind::InvalidValue, format!("Not found: {}", shown(name.value)), help);
    }
    mount.get("mountPath").require_text();
}

fn check_handler(owner: &ObjectField, kinds: [&str; 4]) {
    let mut handlers = kinds.into_iter().filter(|kind| owner.get(kind).is_set());
    match handlers.next() {
        None => owner.missing_because("must specify a handler type", format_args!("set one of {}", kinds.join(", "))),
        Some("exec") if owner.get("exec").get("command").is_empty() => owner.get("exec").get("command").missing(),
        Some("exec" | "sleep") => {}
        Some(kind) => check_port(&owner.get(kind).get("port")),
    }
    handlers
        .for_each(|extra| owner.get(extra).forbidden("may not specify more than 1 handler type", "keep one handler"));
}

fn check_probe(probe: &ObjectField, is_readiness: bool) {
    check_handler(probe, ["exec", "httpGet", "tcpSocket", "grpc"]);
    for name in ["initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"] {
        probe.get(name).expect_not_negative();
    }
    let successes = probe.get("successThreshold");
    if !is_readiness && successes.number() > 1 {
        successes.invalid("must be 1", "remove it: only a readiness probe can wait for several successes");
    }
}

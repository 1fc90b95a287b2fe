//! Ingress.

use super::port::check_port_number;
use crate::cluster::admission::NameSyntax;
use crate::cluster::admission::field::ObjectField;

pub(super) fn check(spec: &ObjectField) {
    let (fallback, rules) = (spec.get("defaultBackend"), spec.get("rules"));
    if fallback.is_set() {
        check_backend(&fallback);
    } else if rules.is_empty() {
        let help = "add a rule, or leave the Ingress out when there is none";
        rules.unnamed().invalid_as("null", "either `defaultBackend` or `rules` must be specified", help);
    }
    spec.get("tls").items().for_each(|tls| tls.get("hosts").items().for_each(|host| check_host(&host)));
    for rule in rules.items() {
        check_host(&rule.get("host"));
        let http = rule.get("http");
        if http.is_set() && http.get("paths").is_empty() {
            http.get("paths").missing();
        }
        http.get("paths").items().for_each(|path| check_path(&path));
    }
}

fn check_host(host: &ObjectField) {
    if !host.text().contains('*') {
        host.expect_syntax_if_given(NameSyntax::Subdomain);
    }
}

fn check_path(route: &ObjectField) {
    let (kind, path) = (route.get("pathType"), route.get("path"));
    if !kind.is_set() {
        return kind.missing_because("pathType must be specified", "write `pathType: Prefix`");
    }
    let may_be_empty = !matches!(kind.text(), "Exact" | "Prefix");
    if !(path.text().starts_with('/') || (may_be_empty && path.text().is_empty())) {
        path.invalid("must be an absolute path", "start it with `/`");
    }
    check_backend(&route.get("backend"));
}

fn check_backend(backend: &ObjectField) {
    let service = backend.get("service");
    if !service.is_set() {
        if !backend.get("resource").is_set() {
            service.unnamed().invalid_as(
                "\"\"",
                "resource or service backend is required",
                "set `service.name` and `service.port`",
            );
        }
        return;
    }
    service.get("name").require_syntax(NameSyntax::ServiceName);
    // The server blames the backend for its port.
    let service = service.unnamed();
    let port = service.get("port").unnamed();
    match (port.get("name").text(), port.get("number").number()) {
        ("", 0) => port.missing_because("port name or number is required", "set `port.number` or `port.name`"),
        ("", _) => check_port_number(&backend.get("service").get("port").get("number")),
        (_, 0) => backend.get("service").get("port").get("name").expect_syntax(NameSyntax::PortName),
        _ => port.invalid_as("\"\"", "cannot set both port name & port number", "keep `name` or `number`"),
    }
}

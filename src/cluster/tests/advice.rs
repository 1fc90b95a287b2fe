//! Where problems point, and what they advise.

use std::fmt::Write;

use super::applied;

#[test]
fn each_problem_has_its_own_field_and_a_fix() {
    let mut report = String::new();
    for (kind, fields) in [
        ("v1 ConfigMap", "data: {country: false, size: 3, json: {a: b}, a b: c}"),
        ("v1 Secret", "data: {password: plain text}"),
        ("v1 Service", "spec: {selectors: {app: a}, ports: [{port: '80'}, {port: 81, type: NodePort}]}"),
        ("v1 Service", "ports: [{port: 80}]"),
        ("v1 Service", "spec: {type: Nodeport, ports: [{port: 80, targetPort: '8080'}]}"),
        ("v1 ResourceQuota", "spec: {hard: {request.cpu: 1, memory: 1GB}}"),
        ("rbac.authorization.k8s.io/v1 Role", "rules: [{apiGroups: [''], resource: [pods], verbs: get}]"),
        (
            "networking.k8s.io/v1 NetworkPolicy",
            "spec: {podSelector: {app: a}, ingress: [{from: [{podSelector: null}]}]}",
        ),
        ("example.com/v1 Widget", "spec: {class: hto, tags: null, bare: {a: 1}, source: {}, count: 11}"),
        ("example.com/v1 Pool", "spec: {min: 101, max: 100}"),
        ("v1 Deployment", ""),
        ("extensions/v1beta1 Ingress", ""),
        ("batch/v1beta1 CronJob", ""),
        ("policy/v1beta1 PodSecurityPolicy", ""),
        ("v1 Configmap", ""),
        ("v1 Widget", ""),
        ("admissionregistration.k8s.io/v1 MutatingAdmissionPolicy", ""),
        ("example.com/v2 Widget", ""),
        ("example.com/v1 widget", ""),
    ] {
        writeln!(report, "{}", format!("{kind} {fields}").trim_end()).unwrap();
        for problem in applied(kind, fields).problems {
            writeln!(report, "  {:?} {:?} at {}: {}", problem.effect, problem.kind, problem.path, problem.help)
                .unwrap();
        }
    }
    insta::assert_snapshot!(report);
}

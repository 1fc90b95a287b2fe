//! What the operator is granted, against what it needs.

use super::Findings;
use super::example::{CONFIG_MAP, Example};

const OPERATOR: &str =
    "{kind: ServiceAccount, name: tenant-operator-template-operator-v2, namespace: multi-tenant-operator}";

const ALL_VERBS: &str = "[get, list, watch, create, update, patch, delete]";

/// A role of this kind with one rule, and its binding.
fn grant(kind: &str, resource: &str, verbs: &str, subject: &str) -> String {
    let head = |kind: &str| {
        format!("---\napiVersion: rbac.authorization.k8s.io/v1\nkind: {kind}\nmetadata: {{name: {resource}}}\n")
    };
    format!(
        "{}rules: [{{apiGroups: ['*'], resources: [{resource}], verbs: {verbs}}}]\n{}\
         roleRef: {{apiGroup: rbac.authorization.k8s.io, kind: {kind}, name: {resource}}}\nsubjects: [{subject}]\n",
        head(kind),
        head(&format!("{kind}Binding")),
    )
}

fn without_reads(template: &str) -> Example {
    Example::of(template).instance("parameters: [{name: name, value: web}]")
}

#[test]
fn a_role_and_a_cluster_wide_list_are_enough() {
    let local = grant("Role", "configmaps", ALL_VERBS, OPERATOR);
    let example = without_reads(CONFIG_MAP).file("local.yaml", &local);
    example.lint("").exits(1).has("configmaps: list cluster-wide").has(r"verbs: [list]");
    example.file("list.yaml", &grant("ClusterRole", "configmaps", "[list]", OPERATOR)).lint("").exits(0);
}

#[test]
fn a_list_of_all_namespaces_needs_a_cluster_wide_watch() {
    let rbac = grant("ClusterRole", "configmaps", ALL_VERBS, OPERATOR)
        + &grant("ClusterRole", "tenants", "[get, list]", OPERATOR);
    Example::default()
        .file("rbac.yaml", &rbac)
        .lint("")
        .exits(1)
        .has("tenants.tenantoperator.stakater.com: watch cluster-wide");
}

#[test]
fn nothing_is_needed_for_what_is_never_rendered() {
    without_reads("# nothing").file("rbac.yaml", &grant("ClusterRole", "pods", "[get]", OPERATOR)).lint("").exits(0);
}

#[test]
fn the_account_is_found_by_its_usual_names_or_given() {
    let bound =
        |subject: &str| without_reads(CONFIG_MAP).file("rbac.yaml", &grant("ClusterRole", "pods", "[get]", subject));
    bound("{kind: ServiceAccount, name: template-operator-v2, namespace: tools}").lint("").exits(1);
    bound("{kind: ServiceAccount, name: my-template-operator-v2, namespace: tools}").lint("").exits(1);
    bound("{kind: Group, name: 'system:serviceaccounts:multi-tenant-operator'}").lint("").exits(1);
    let other = bound("{kind: ServiceAccount, name: other, namespace: tools}");
    other.lint("").exits(0).finds("rbac-missing", &[]);
    other.lint("--operator-account tools/other").exits(1).has_errors_of(&["rbac-missing"]);
    other.lint("--operator-account other").exits(2).has("NAMESPACE/NAME");
    bound(&OPERATOR.replace("multi-tenant-operator", "ops"))
        .lint("")
        .exits(0)
        .finds_in("rbac-missing", "note rbac.yaml");
}

#[test]
fn a_role_that_cannot_be_seen_is_a_note_and_cluster_admin_is_enough() {
    let bound_to = |role: &str| {
        let binding = grant("ClusterRole", role, "[get]", OPERATOR).rsplit("---\n").next().unwrap().to_owned();
        without_reads(CONFIG_MAP).file("rbac.yaml", &binding).lint("--strict").exits(0)
    };
    bound_to("edit").has("unless ClusterRole/edit grants it").finds_in("rbac-missing", "note example.yaml");
    bound_to("cluster-admin").finds("rbac-missing", &[]);
}

#[test]
fn a_rendered_role_may_hold_only_what_the_operator_holds() {
    let role = "apiVersion: rbac.authorization.k8s.io/v1\nkind: Role\nmetadata: {name: a}\n\
        rules: [{apiGroups: [''], resources: [secrets], verbs: [get]}]";
    let granted =
        |verbs: &str| without_reads(role).file("rbac.yaml", &grant("ClusterRole", "roles", verbs, OPERATOR)).lint("");
    granted(ALL_VERBS)
        .exits(1)
        .has("get secrets")
        .has("verbs: [escalate]")
        .finds("rbac-missing", &["error example.yaml:9"]);
    granted("['*']").exits(0);
}

#[test]
fn an_instance_with_its_own_account_reads_with_that() {
    let reader = grant(
        "ClusterRole",
        "tenants",
        "[get, list, watch]",
        "{kind: ServiceAccount, name: reader, namespace: default}",
    );
    let example = Example::default()
        .instance("serviceAccountRef: {name: reader}")
        .file("rbac.yaml", &(reader + &grant("ClusterRole", "configmaps", ALL_VERBS, OPERATOR)));
    let run = example.lint("--operator-version main").exits(1).lacks("more on tenants");
    run.has("default/reader needs more on namespaces").has("needs to impersonate default/reader");
}

#[test]
fn a_role_beside_its_binding_is_fine_with_bind() {
    let example = without_reads(&grant("Role", "pods", "[get]", "{kind: Group, name: readers}"));
    example.lint("").finds_in("same-pass-dependency", "warning example.yaml");
    example
        .file("rbac.yaml", &grant("ClusterRole", "roles", "[bind]", OPERATOR))
        .lint("")
        .finds("same-pass-dependency", &[]);
}

//! Roles and their bindings.

use crate::cluster::admission::NameSyntax;
use crate::cluster::admission::field::ObjectField;
use crate::cluster::admission::metadata::check_selector;
use crate::cluster::rbac::GROUP as RBAC_GROUP;

pub(super) fn check_role(root: &ObjectField, is_namespaced: bool) {
    root.get("rules").items().for_each(|rule| check_rule(&rule, is_namespaced));
    let aggregation = root.get("aggregationRule");
    let selectors = aggregation.get("clusterRoleSelectors");
    if aggregation.is_set() && selectors.is_empty() {
        let detail = "at least one clusterRoleSelector required if aggregationRule is non-nil";
        selectors.missing_because(detail, "add a selector, or remove `aggregationRule`");
    }
    selectors.items().for_each(|selector| check_selector(&selector));
}

fn check_rule(rule: &ObjectField, is_namespaced: bool) {
    let [verbs, groups, resources, urls] =
        ["verbs", "apiGroups", "resources", "nonResourceURLs"].map(|name| rule.get(name));
    if verbs.is_empty() {
        verbs.missing_because("verbs must contain at least one value", "list what is allowed: `verbs: [get]`");
    }
    if !urls.is_empty() {
        if is_namespaced {
            urls.invalid("namespaced rules cannot apply to non-resource URLs", "move the rule into a ClusterRole");
        }
        if !groups.is_empty() || !resources.is_empty() || !rule.get("resourceNames").is_empty() {
            urls.invalid(
                "rules cannot apply to both regular resources and non-resource URLs",
                "split it into two rules",
            );
        }
        return;
    }
    if groups.is_empty() {
        let help = "list the groups; the core group is `apiGroups: [\"\"]`";
        groups.missing_because("resource rules must supply at least one api group", help);
    }
    if resources.is_empty() {
        let help = "list the resources, or leave the rule out when there are none";
        resources.missing_because("resource rules must supply at least one resource", help);
    }
}

pub(super) fn check_binding(root: &ObjectField, is_namespaced: bool) {
    let role = root.get("roleRef");
    check_group(&role, RBAC_GROUP);
    role.get("kind").expect_one_of(if is_namespaced { &["Role", "ClusterRole"] } else { &["ClusterRole"] });
    role.get("name").require_syntax(NameSyntax::PathSegment);
    root.get("subjects").items().for_each(|subject| check_subject(&subject, is_namespaced));
}

fn check_subject(subject: &ObjectField, is_namespaced: bool) {
    subject.get("name").require_text();
    match subject.get("kind").text() {
        "ServiceAccount" => {
            subject.get("name").expect_syntax_if_given(NameSyntax::Subdomain);
            check_group(subject, "");
            if !is_namespaced {
                subject.get("namespace").require_text();
            }
        }
        "User" | "Group" => check_group(subject, RBAC_GROUP),
        _ => subject.get("kind").expect_one_of(&["ServiceAccount", "User", "Group"]),
    }
}

/// The server fills in a group that is left out.
fn check_group(reference: &ObjectField, expected: &str) {
    let group = reference.get("apiGroup");
    if !group.text().is_empty() {
        group.expect_one_of(&[expected]);
    }
}

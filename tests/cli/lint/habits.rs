//! The rules for habits that hide faults.

use super::Findings;
use crate::support::Case;

/// An instance reads the cluster under sync.mode off: a warning on main, a note before.
#[test]
fn frozen_instance() {
    let case = Case::new("lint/frozen-instance");
    case.run("lint bad.yaml -s cluster.yaml --operator-version main -o json")
        .exits(0)
        .finds_in("frozen-instance", "warning bad.yaml");
    case.run("lint good.yaml -s cluster.yaml --operator-version main -o json").exits(0).finds("frozen-instance", &[]);
    case.run("lint bad.yaml -s cluster.yaml -o json").exits(0).finds_in("frozen-instance", "note bad.yaml");
}

/// defaultValue hides a read that fails.
#[test]
fn masked_read() {
    let case = Case::new("lint/masked-read");
    case.run("lint bad.yaml -s cluster.yaml -o json")
        .exits(0)
        .finds_in("masked-read", "note bad.yaml")
        .finds("unresolved-parameter", &[]);
    case.run("lint good.yaml -s cluster.yaml -o json").exits(0).finds("masked-read", &[]);
}

/// Every Namespace is scanned once for each Tenant; the twin builds an index first.
#[test]
fn nested_scan() {
    let case = Case::new("lint/nested-scan");
    case.run("lint bad.yaml -s cluster.yaml -o json").exits(0).finds("nested-scan", &["warning bad.yaml:14"]);
    case.run("lint good.yaml -s cluster.yaml -o json").exits(0).finds("nested-scan", &[]);
}

/// keys reaches the output unsorted.
#[test]
fn nondeterministic() {
    let case = Case::new("lint/nondeterministic");
    case.run("lint bad.yaml -o json").exits(0).finds("nondeterministic", &["warning bad.yaml:17"]);
    case.run("lint good.yaml -o json").exits(0).finds("nondeterministic", &[]);
}

/// A chart's RBAC for the operator would be deleted by the uninstall that needs it.
#[test]
fn rbac_not_kept() {
    let case = Case::new("lint/rbac-not-kept");
    case.run("lint bad -n ops -o json").exits(0).finds_in("rbac-not-kept", "warning bad/templates/rbac.yaml");
    case.run("lint good -n ops -o json").exits(0).finds("rbac-not-kept", &[]);
}

/// A cluster-scoped name does not depend on the release; reported only when the rule is enabled.
#[test]
fn shared_cluster_name() {
    let case = Case::new("lint/shared-cluster-name");
    case.run("lint bad -n ops --warn shared-cluster-name -o json")
        .exits(0)
        .finds_in("shared-cluster-name", "warning bad/templates/viewer.yaml");
    case.run("lint good -n ops --warn shared-cluster-name -o json").exits(0).finds("shared-cluster-name", &[]);
    case.run("lint bad -n ops -o json").exits(0).finds("shared-cluster-name", &[]);
}

/// strict without metadata.finalizers among the ignored fields is a note, which --strict lets pass.
#[test]
fn strict_finalizers() {
    let case = Case::new("lint/strict-finalizers");
    case.run("lint bad.yaml -o json").exits(0).finds("strict-finalizers", &["note bad.yaml:7"]);
    case.run("lint good.yaml -o json").exits(0).finds("strict-finalizers", &[]);
    case.run("lint bad.yaml --strict").exits(0);
}

/// fromJson turns malformed text into nothing, in silence.
#[test]
fn swallowed_error() {
    let case = Case::new("lint/swallowed-error");
    case.run("lint bad.yaml -o json").exits(0).finds("swallowed-error", &["warning bad.yaml:12"]);
    case.run("lint good.yaml -o json").exits(0).finds("swallowed-error", &[]);
}

/// A values file sets a key that the chart neither declares nor reads; the nearest key is suggested.
#[test]
fn unknown_chart_value() {
    let case = Case::new("lint/unknown-chart-value");
    case.run("lint bad -n ops -f bad-values.yaml -o json")
        .exits(0)
        .finds("unknown-chart-value", &["warning bad-values.yaml:2"]);
    case.run("lint good -n ops -f good-values.yaml -o json").exits(0).finds("unknown-chart-value", &[]);
    case.run("lint bad -n ops -f bad-values.yaml").has("poolSize");
}

/// A TemplateInstance of another API group is not skipped in silence.
#[test]
fn unsupported_api() {
    let case = Case::new("lint/unsupported-api");
    case.run("lint bad.yaml -o json").exits(0).finds_in("unsupported-api", "warning bad.yaml");
    case.run("lint good.yaml -o json").exits(0).finds("unsupported-api", &[]);
}

/// A declared parameter is never used; exposeInStatus counts as a use.
#[test]
fn unused_parameter() {
    let case = Case::new("lint/unused-parameter");
    case.run("lint bad.yaml -o json").exits(0).finds("unused-parameter", &["note bad.yaml:9"]);
    case.run("lint good.yaml -o json").exits(0).finds("unused-parameter", &[]);
}

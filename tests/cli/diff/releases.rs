//! Differences that come from the operator release.

use super::plain;
use crate::support::{Case, Run};

/// `BEHAVIOUR FILE:LINE` of each effect.
fn effects(run: &Run) -> Vec<String> {
    let effects = run.entries("releaseEffects");
    effects.iter().map(|it| format!("{} {}:{}", plain(&it["behaviour"]), plain(&it["file"]), it["line"])).collect()
}

#[test]
fn a_missing_key_is_named_in_both_directions() {
    let case = Case::new("diff/upgrade-breaks-parent");
    for (old, new) in [("0.0.7", "0.0.8"), ("0.0.8", "0.0.5")] {
        let releases = format!("--base-operator-version {old} --operator-version {new}");
        let run = case.run(&format!("diff ext.yaml -s cluster.yaml {releases} -o json"));
        assert_eq!(effects(&run), ["missing_key_fails ext.yaml:21"]);
    }
}

#[test]
fn a_behaviour_that_decides_nothing_is_not_named() {
    let run = Case::stores().run("diff ext.yaml -s before.yaml --base-operator-version 0.0.5 -o json").exits(0);
    assert!(effects(&run).is_empty());
}

#[test]
fn the_annotation_that_saves_an_object_is_named() {
    let case = Case::stores();
    let opt_out = "diff ext.yaml --base-snapshot before.yaml -s cluster.yaml -o json --base-operator-version";
    assert_eq!(effects(&case.run(&format!("{opt_out} 0.0.6"))), ["honours_deletion_policy ext.yaml:51"]);

    case.edit("ext.yaml", "templates.v2.stakater.com/deletion-policy: Orphan", "helm.sh/resource-policy: keep");
    let run = case.run(&format!("{opt_out} 0.0.8 --operator-version main"));
    assert!(run.changes().contains(&"orphan ConfigMap ops/red-data".into()));
    assert_eq!(effects(&run)[0], "honours_helm_keep ext.yaml:51");
}

#[test]
fn an_upgrade_that_only_freezes_says_so() {
    let case = Case::new("diff/frozen-under-main");
    let upgrade = "--base-operator-version 0.0.8 --operator-version main -o json";
    assert_eq!(effects(&case.run(&format!("diff ext.yaml {upgrade}")).exits(0)), ["off_freezes ext.yaml:4"]);
    assert!(effects(&case.run(&format!("diff synced.yaml {upgrade}")).exits(0)).is_empty());
    case.run("diff ext.yaml --base old.yaml --operator-version main").exits(0).has("no edit is applied");
    case.run("diff ext.yaml --base synced.yaml --operator-version main").exits(0).has("no edit is applied");
}

#[test]
fn the_children_of_a_frozen_parent_stay_and_follow_their_own_mode() {
    let case = Case::stores();
    case.edit(
        "ext.yaml",
        "  parameters:\n    - {name: tenant}\n",
        "  sync: {mode: revert}\n  parameters:\n    - {name: tenant}\n",
    );
    case.edit("ext.yaml", "-cache\n", "-cache\n    data: {size: big}\n");
    let base = "--base old.yaml --base-snapshot before.yaml";
    let run = case.run(&format!("diff ext.yaml -s cluster.yaml {base} --operator-version main -o json"));
    assert_eq!(run.changes(), ["update ConfigMap ops/blue-cache", "update ConfigMap ops/red-cache"]);
}

#[test]
fn a_selector_over_a_terminating_namespace_is_named() {
    let case = Case::new("diff/base-snapshot");
    case.edit(
        "ext.yaml",
        "kind: Namespace,",
        "kind: Pod, namespaceSelector: {matchExpressions: [{key: a, operator: DoesNotExist}]},",
    );
    case.edit("ext.yaml", r#" (not (hasKey .metadata "deletionTimestamp"))"#, "");
    case.write(
        "pod.yaml",
        "{apiVersion: v1, kind: Pod, metadata: {name: p, namespace: legacy, labels: {example.com/team: a}}}",
    );
    let run = case
        .run("diff ext.yaml -s cluster.yaml -s pod.yaml --base-operator-version 0.0.8 --operator-version main -o json");
    assert_eq!(run.changes(), ["delete ConfigMap p/team-card"]);
    assert_eq!(effects(&run), ["selector_skips_terminating ext.yaml:30"]);
}

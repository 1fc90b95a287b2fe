//! What each base is, and what a plan lists.

use crate::support::Case;

/// --base compares with other files: objects are created, updated and deleted.
#[test]
fn base_path() {
    let case = Case::new("diff/base-path");
    let run = case.run("diff ext.yaml --base old.yaml -o json").exits(1);
    assert_eq!(
        run.changes(),
        ["create ConfigMap ops/added", "delete ConfigMap ops/removed", "update ConfigMap ops/edited"]
    );
    assert_eq!(run.fields(), [".data.team: red -> blue"]);
    assert!(run.phases().is_empty());
    let run = case.run("diff ext.yaml --base ext.yaml -o json").exits(0);
    assert!(run.changes().is_empty());
}

/// --base-snapshot shows what a change in the cluster does.
#[test]
fn base_snapshot() {
    let case = Case::new("diff/base-snapshot");
    let run = case.run("diff ext.yaml --base-snapshot before.yaml -s cluster.yaml -o json").exits(1);
    assert_eq!(run.changes(), ["create ConfigMap search/team-card", "delete ConfigMap legacy/team-card"]);
}

/// --base-values compares two sets of chart values; what the chart itself installs is left out.
#[test]
fn base_values() {
    let case = Case::new("diff/base-values");
    let run = case.run("diff app -f new.yaml --base-values old.yaml -o json").exits(1);
    assert_eq!(run.changes(), ["update ConfigMap ops/out"]);
    assert_eq!(run.fields(), [".data.tier: silver -> gold"]);
}

/// Key order, quoting, flow style, comments, document order and line ends are no difference.
#[test]
fn formatting_is_no_change() {
    let case = Case::new("diff/formatting-is-no-change");
    case.edit("old.yaml", "\n", "\r\n");
    let run = case.run("diff ext.yaml --base old.yaml -o json").exits(0);
    assert!(run.changes().is_empty());
    assert!(run.phases().is_empty());
}

/// With sync off, an edit is applied by 0.0.8 and ignored by main, until the mode becomes revert.
#[test]
fn frozen_under_main() {
    let case = Case::new("diff/frozen-under-main");
    let run = case.run("diff ext.yaml --base old.yaml -o json").exits(1);
    assert_eq!(run.changes(), ["update ConfigMap ops/out"]);
    let run = case.run("diff ext.yaml --base old.yaml --operator-version main -o json").exits(0);
    assert!(run.changes().is_empty());
    assert!(run.phases().is_empty());
    let run = case.run("diff synced.yaml --base old.yaml --operator-version main -o json").exits(1);
    assert_eq!(run.changes(), ["update ConfigMap ops/out"]);
}

/// Text from the cluster cannot become markup in the HTML report.
#[test]
fn html_escapes_text() {
    let case = Case::new("diff/html-escapes-text");
    case.run("diff ext.yaml --base-snapshot before.yaml -o html -s cluster.yaml")
        .exits(1)
        .has("hostile")
        .lacks("<script>hostile")
        .lacks("<img src=x");
}

/// --ignore leaves a field out of the changes and of the exit status.
#[test]
fn ignore_fields() {
    let case = Case::new("diff/ignore-fields");
    let run = case.run("diff ext.yaml --base old.yaml --ignore data.build -o json").exits(1);
    assert_eq!(run.fields(), [".data.tier: silver -> gold"]);
    let run = case.run("diff ext.yaml --base old.yaml --ignore data.build --ignore data.tier -o json").exits(0);
    assert!(run.changes().is_empty());
}

/// A list with a repeated item or a new order is an update.
#[test]
fn list_repeats_and_order() {
    let case = Case::new("diff/list-repeats-and-order");
    let run = case.run("diff ext.yaml --base old.yaml -o json").exits(1);
    assert_eq!(
        run.changes(),
        ["update Widget ops/reordered", "update Widget ops/repeated", "update Widget ops/same-key"]
    );
}

/// --live compares with the owned objects of the snapshot, and overlooks what the server and others added.
#[test]
fn live() {
    let case = Case::new("diff/live");
    let run = case.run("diff ext.yaml --live -s cluster.yaml -o json").exits(1);
    assert_eq!(
        run.changes(),
        ["create ConfigMap ops/absent", "delete ConfigMap ops/stale", "update ConfigMap ops/drifted"]
    );
    assert_eq!(run.fields(), [".data.tier: edited -> gold"]);
}

/// A mistyped value renders nothing, so everything is deleted; --fail-on picks what sets the status.
#[test]
fn mistyped_value_deletes_all() {
    let case = Case::new("diff/mistyped-value-deletes-all");
    let run = case.run("diff app -f new.yaml --base-values old.yaml --fail-on delete -s cluster.yaml -o json").exits(1);
    assert_eq!(run.changes(), ["delete ConfigMap blue/card", "delete ConfigMap red/card"]);
    assert!(run.phases().is_empty());
    let run = case
        .run("diff app -f new.yaml --base-values old.yaml --fail-on create,update,failure -s cluster.yaml -o json")
        .exits(0);
    assert_eq!(run.changes().len(), 2);
    case.run("diff app -f new.yaml --base-values old.yaml --fail-on none -s cluster.yaml -o json").exits(0);
}

/// A new child that fails is created, renders nothing, and is listed with no earlier phase.
#[test]
fn new_failing_child() {
    let case = Case::new("diff/new-failing-child");
    let run = case.run("diff ext.yaml --base-snapshot before.yaml -s cluster.yaml -o json").exits(1);
    assert_eq!(
        run.changes(),
        [
            "create ConfigMap ops/limits-green",
            "create TemplateInstance ops/limits-green",
            "create TemplateInstance ops/limits-red"
        ]
    );
    assert_eq!(run.phases(), ["limits-red: null -> Failed"]);
    case.run("diff ext.yaml --base-snapshot before.yaml --fail-on failure -s cluster.yaml -o json").exits(1);
    case.run("diff ext.yaml --base-snapshot before.yaml --fail-on delete -s cluster.yaml -o json").exits(0);
}

/// The clock and the random functions are pinned, so only the real edit shows.
#[test]
fn random_is_no_change() {
    let case = Case::new("diff/random-is-no-change");
    let run = case.run("diff ext.yaml --base ext.yaml -o json").exits(0);
    assert!(run.changes().is_empty());
    let run = case.run("diff ext.yaml --base old.yaml -o json").exits(1);
    assert_eq!(run.fields(), [".data.tier: silver -> gold"]);
}

/// A tenant opting out deletes its child and the child's objects; Orphan is honoured on 0.0.8 but not on 0.0.6.
#[test]
fn tenant_opts_out() {
    let case = Case::new("diff/tenant-opts-out");
    let run = case.run("diff ext.yaml --base-snapshot before.yaml -s cluster.yaml -o json").exits(1);
    assert_eq!(
        run.changes(),
        ["delete ConfigMap ops/red-cache", "delete TemplateInstance ops/store-red", "orphan ConfigMap ops/red-data"]
    );
    assert!(run.phases().is_empty());
    let run =
        case.run("diff ext.yaml --base-snapshot before.yaml --operator-version 0.0.6 -s cluster.yaml -o json").exits(1);
    assert_eq!(
        run.changes(),
        ["delete ConfigMap ops/red-cache", "delete ConfigMap ops/red-data", "delete TemplateInstance ops/store-red"]
    );
}

/// Going from 0.0.7 to 0.0.8 fails a parent on a missing key; its children and their objects stay.
#[test]
fn upgrade_breaks_parent() {
    let case = Case::new("diff/upgrade-breaks-parent");
    let run = case.run("diff ext.yaml --base-operator-version 0.0.7 -s cluster.yaml -o json").exits(1);
    assert!(run.changes().is_empty());
    assert_eq!(run.phases(), ["fleet: Ready -> Failed"]);
    assert!(
        run.json()["instances"][0]["message"].as_str().unwrap().contains(r#"map has no entry for key "annotations""#)
    );
    case.run("diff ext.yaml --base-operator-version 0.0.7 --fail-on delete -s cluster.yaml -o json").exits(0);
}

/// An optional source is skipped while absent, and used once it is there.
#[test]
fn optional_source() {
    let case = Case::new("package-operator/optional-source");
    let run = case.run("diff ext.yaml -s cluster.yaml -s branding.yaml --base-snapshot cluster.yaml -o json").exits(1);
    assert_eq!(run.changes(), ["update Package apps/shop"]);
}

/// Package Operator deletes nothing, so after a rename the old object is an orphan.
#[test]
fn renamed_output_is_orphaned() {
    let case = Case::new("package-operator/renamed-output-is-orphaned");
    let run = case.run("diff ext.yaml --base old.yaml -o json").exits(1);
    assert_eq!(run.changes(), ["create ConfigMap apps/settings-v2", "orphan ConfigMap apps/settings"]);
    case.run("diff ext.yaml --base old.yaml --fail-on delete -o json").exits(0);
}

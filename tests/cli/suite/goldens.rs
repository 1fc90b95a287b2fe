//! Goldens, and what `--update` does and does not write.

use super::{BREAK_RED, SUITE, with_case, with_suite};
use crate::support::Case;

const SERVICES: &str = "asserts: [{select: {kind: Service}, matchGolden: {path: golden.yaml}}]";

fn service(team: &str, port: u16) -> String {
    let metadata = format!("metadata: {{name: usage-{team}, namespace: ops}}");
    format!("---\nkind: Service\napiVersion: v1\n{metadata}\nspec:\n  ports: [{{port: {port}, name: 'http'}}]\n")
}

#[test]
fn a_golden_is_compared_as_data_by_identity() {
    let case = with_case(SERVICES);
    let run = |services: &[(&str, u16)]| {
        case.write("tests/golden.yaml", services.iter().map(|(team, port)| service(team, *port)).collect::<String>());
        case.run("test")
    };
    run(&[("red", 8080), ("blue", 8080)]).exits(0);
    run(&[("red", 8081), ("blue", 8080)]).exits(1).has("8081 → 8080");
    run(&[("red", 8080)]).exits(1).has("usage-blue is not in the golden");
    run(&[("red", 8080), ("blue", 8080), ("grey", 8080)]).exits(1).has("usage-grey is only in the golden");
}

#[test]
fn update_writes_what_is_missing_or_differs() {
    for file in ["golden/all.yaml", "golden/all.json"] {
        let (case, golden) =
            (with_case(&format!("asserts: [{{matchGolden: {{path: {file}}}}}]")), format!("tests/{file}"));
        case.run("test").exits(1).has("--update");
        assert!(!case.path(&golden).exists());
        case.run("test --update").exits(0).has(&format!("wrote {golden}"));
        case.run("test").exits(0);
        let before = case.read(&golden);
        case.edit("quotas/files/child.tpl", "8080", "9090");
        case.run("test").exits(1).has("9090");
        assert_eq!(case.read(&golden), before);
        case.run("test --update").exits(0);
        assert_eq!(case.read(&golden), before.replace("8080", "9090"));
    }
}

#[test]
fn update_leaves_an_equal_golden_untouched() {
    let (case, text) = (with_case(SERVICES), format!("# Mine.\n{}{}", service("red", 8080), service("blue", 8080)));
    case.write("tests/golden.yaml", &text);
    case.run("test --update").exits(0).lacks("wrote");
    assert_eq!(case.read("tests/golden.yaml"), text);
}

#[test]
fn a_golden_is_compared_and_updated_only_within_select() {
    let case = with_case("asserts: [{matchGolden: {path: golden.yaml}}]");
    case.run("test --update").exits(0);
    case.edit(SUITE, "{matchGolden", "{select: {instance: quota-for-red}, matchGolden");
    case.run("test").exits(0);
    case.edit("quotas/files/child.tpl", "8080", "9090");
    case.run("test --update").exits(0);
    let golden = case.read("tests/golden.yaml");
    assert_eq!(["8080", "9090", "kind: ResourceQuota"].map(|text| golden.matches(text).count()), [1, 1, 3]);
}

#[test]
fn ignored_fields_and_unordered_lists_may_differ() {
    let case = with_case("asserts: [{matchGolden: {path: golden.yaml}}]");
    case.run("test --update").exits(0);
    case.edit("quotas/files/child.tpl", "8080", "9090");
    case.edit("quotas/files/child.tpl", "NotTerminating, NotBestEffort", "NotBestEffort, NotTerminating");
    case.edit(SUITE, "golden.yaml", "golden.yaml, ignore: ['spec.ports[*].port']");
    case.run("test").exits(1).lacks("9090");
    case.edit(SUITE, "golden.yaml", "golden.yaml, unordered: [spec.scopes]");
    case.run("test").exits(0);
}

#[test]
fn update_never_writes_over_what_is_no_golden() {
    let targets = [
        ("suite.fanout.yaml", 2),
        ("../.fanout.yaml", 2),
        ("../cluster.yaml", 2),
        ("../other-cluster.yaml", 2),
        ("../quotas/values.yaml", 2),
        ("../quotas/templates/instance.yaml", 2),
        ("../quotas/files/child.tpl", 2),
        ("../notes.yaml", 1),
        ("../unlisted-cluster.yaml", 1),
    ];
    for (target, status) in targets {
        let case = with_case(&format!("asserts: [{{matchGolden: {{path: {target}}}}}]"));
        case.write(".fanout.yaml", "snapshot: other-cluster.yaml\n");
        case.write("other-cluster.yaml", case.read("cluster.yaml"));
        case.write("unlisted-cluster.yaml", case.read("cluster.yaml"));
        case.write("notes.yaml", "remember: this\n");
        let before = case.read(&format!("tests/{target}"));
        case.run("test --update").exits(status).lacks("wrote");
        assert_eq!(case.read(&format!("tests/{target}")), before, "{target}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_does_not_make_an_input_a_golden() {
    let case = with_case(SERVICES);
    std::os::unix::fs::symlink("../cluster.yaml", case.path("tests/golden.yaml")).unwrap();
    case.run("test --update").exits(2).has("is an input");
}

#[test]
fn update_writes_nothing_that_cases_disagree_on_or_that_a_failure_left() {
    let disagreeing = "matrix: {pods: [1, 2]}, set: {pods: '${pods}'}";
    for (keys, complaint) in [(disagreeing, "another case needs"), (&format!("patch: [{BREAK_RED}]"), "pods must be")] {
        let case = with_case(&format!("{keys}, asserts: [{{matchGolden: {{path: golden.yaml}}}}]"));
        case.run("test --update").exits(1).has(complaint);
        assert!(!case.path("tests/golden.yaml").exists());
    }
}

#[test]
fn cases_that_agree_share_a_golden() {
    let case = with_suite(&format!("operatorVersion: [0.0.7, 0.0.8]\ntests: [{{it: matches, {SERVICES}}}]\n"));
    case.run("test --update").exits(0);
    case.run("test").exits(0).has("2 passed");
}

#[test]
fn a_secret_is_stored_as_a_digest_and_still_compared() {
    let (case, golden) = (Case::copy_of("examples/database-url"), "examples/database-url/tests/golden/base.yaml");
    std::fs::remove_file(case.path(golden)).unwrap();
    case.run("test --update --show-secrets").exits(0);
    // printf '"%s"' postgres://shop:not-a-real-password@database.shop.svc/shop | sha256sum
    assert!(
        case.read(golden)
            .contains("url: masked:sha256:4e805b2b8578a3a19d8f7fad47b6dce6939c91cf8db51cc53da32631b64eb36d\n")
    );
    case.edit("examples/database-url/cluster.yaml", "not-a-real-password", "another-password");
    case.run("test").exits(1).has(".stringData.url").lacks("another-password");
    case.run("test --show-secrets").exits(1).has("another-password");
}

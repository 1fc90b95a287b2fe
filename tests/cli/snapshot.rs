//! `fanout snapshot`, against a stand-in kubectl and, on request, a real API server.

#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::GzDecoder;

use crate::support::{Case, Run};

/// Runs with the fixture's `bin/kubectl`, which serves `cluster/RESOURCE.yaml` and logs its arguments.
fn run(case: &Case, arguments: &str) -> Run {
    std::fs::set_permissions(case.path("bin/kubectl"), PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:/usr/bin:/bin", case.path("bin").display());
    Run::of(case.command(arguments).env("PATH", path), "")
}

fn captured(flags: &str) -> (Case, String) {
    let case = Case::new("snapshot/stand-in");
    run(&case, &format!("snapshot ext.yaml -o saved.yaml {flags}")).exits(0);
    let saved = case.read("saved.yaml");
    (case, saved)
}

/// The stand-in, with the cluster files of another fixture laid over its own.
fn stand_in_with(fixture: &str) -> Case {
    let (case, more) = (Case::new("snapshot/stand-in"), Case::new(fixture));
    for file in std::fs::read_dir(more.path("cluster")).unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), case.path("cluster").join(file.file_name())).unwrap();
    }
    case
}

#[test]
fn holds_what_the_server_serves_the_operators_grants_and_the_policies_on_rendered_kinds() {
    let case = stand_in_with("snapshot/server");
    run(&case, "snapshot ext.yaml -o saved.yaml").exits(0).lacks("cannot read");
    let saved = case.read("saved.yaml");
    let grants = ["kind: ServiceAccount\nmetadata", "operators-binding", "  name: operators-role\n---"];
    for wanted in
        [&grants[..], &["v1.31.4", "name: geese", "on-maps", "maps-binding", "kind: LimitRange\nmetadata"]].concat()
    {
        assert!(saved.contains(wanted), "{wanted} is missing from:\n{saved}");
    }
    assert!(!saved.contains("unrelated") && !saved.contains("buildDate"), "{saved}");

    case.write("chart/Chart.yaml", "{apiVersion: v2, name: chart, version: 1.0.0}");
    case.write("chart/templates/version.yaml", "{{ fail .Capabilities.KubeVersion.Version }}");
    case.run("render chart ext.yaml -s saved.yaml").exits(1).has("v1.31.4");
}

#[test]
fn what_a_snapshot_can_do_without_is_a_warning_when_it_is_forbidden() {
    let case = stand_in_with("snapshot/server");
    for resource in ["raw_apis", "rolebindings.v1.rbac.authorization.k8s.io"] {
        case.write(format!("cluster/{resource}.forbidden"), "");
    }
    case.write("cluster/validatingadmissionpolicies.v1.admissionregistration.k8s.io.forbidden", "");
    let run = run(&case, "snapshot ext.yaml").exits(0).has("red-card");
    for gap in ["does not serve may go unnoticed", "judged by the input alone", "policy denies may go unnoticed"] {
        assert!(run.stderr.contains(gap) && run.stdout.contains(gap), "{gap}");
    }
}

#[test]
fn no_old_secret_is_saved_from_a_status_or_from_what_is_no_longer_rendered() {
    let case = stand_in_with("snapshot/old-secrets");
    let saved = run(&case, "snapshot ext.yaml").exits(0).has("the values of ConfigMap ops/blue-card are not saved");
    assert_eq!(saved.lacks("old-in-").stdout.matches("plain-in-").count(), 4);
    assert_eq!(run(&case, "snapshot ext.yaml --show-secrets").stdout.matches("old-in-").count(), 6);
}

#[test]
fn holds_what_v1alpha1_owns_and_no_secret_from_its_packed_manifests() {
    let (case, fixture) = (stand_in_with("snapshot/v1alpha1"), Case::new("snapshot/v1alpha1"));
    case.write("old.yaml", fixture.read("old.yaml"));
    let saved = run(&case, "snapshot old.yaml").exits(0).lacks("unrelated").lacks("cGFja2VkLWxvbmctYWdv").stdout;
    let packed = saved.split("templateManifests:").nth(1).unwrap().split_whitespace().next().unwrap();
    let manifests = std::io::read_to_string(GzDecoder::new(&STANDARD.decode(packed).unwrap()[..])).unwrap();
    assert!(manifests.contains("name: token") && !manifests.contains("packed-long-ago"), "{manifests}");
    let log = case.read("log");
    assert!(log.lines().filter(|line| line.contains("secrets")).all(|line| line.contains("token")), "{log}");

    case.write("saved.yaml", saved);
    let plan = case.run("diff old.yaml -s saved.yaml --live").exits(1);
    plan.has("update ConfigMap red/motd").has("delete Secret grey/token");
}

#[test]
fn renders_as_the_whole_cluster_does() {
    let (case, _) = captured("--show-secrets");
    let from = |snapshot| case.run(&format!("render ext.yaml -s {snapshot}")).exits(0).has("plum-otter-71").stdout;
    assert_eq!(from("saved.yaml"), from("cluster"));
}

#[test]
fn holds_what_children_read_and_own_and_nothing_else() {
    let (case, saved) = captured("--context staging");
    let names = case.run("render saved.yaml --inputs-only -o json").names();
    assert_eq!(names, ["login", "red", "red-card", "stale-card", "tenants.tenantoperator.stakater.com"]);
    assert!(saved.contains("manager: template-operator") && saved.contains("other-manager"));
    assert!(!saved.contains("last-applied"));
    assert!(case.read("log").lines().all(|line| line.starts_with("--context staging get ")));
}

#[test]
fn secrets_and_what_is_made_of_them_become_placeholders() {
    let (case, saved) = captured("");
    for secret in ["plum-otter-71", "cGx1bS1vdHRlci03MQ", "rotated-long-ago"] {
        assert!(!saved.contains(secret), "{secret} is in:\n{saved}");
    }
    case.run("render ext.yaml -s saved.yaml").exits(0).has("fanout-secret-placeholder");
}

#[test]
fn an_annotation_that_a_render_shows_is_kept() {
    let case = Case::new("snapshot/stand-in");
    case.edit(
        "ext.yaml",
        "name: {{ .metadata.name }}-child",
        "{name: {{ .metadata.name }}-child, annotations: {{ toJson .metadata.annotations }}}",
    );
    run(&case, "snapshot ext.yaml").exits(0).has("last-applied");
}

#[test]
fn a_forbidden_read_is_named_and_leaves_the_file_whole() {
    let (case, saved) = captured("");
    case.write("cluster/secrets.forbidden", "");
    run(&case, "snapshot ext.yaml -o saved.yaml").exits(2).has("cannot read secrets").has("Forbidden");
    assert_eq!(case.read("saved.yaml"), saved);
}

#[test]
fn an_instance_that_fails_on_the_cluster_is_named() {
    let case = Case::new("snapshot/stand-in");
    case.write("cluster/secrets.yaml", "");
    run(&case, "snapshot ext.yaml").exits(0).has(r#"warning: parameter "password": secrets "login" not found"#);
}

#[test]
fn only_its_own_file_is_replaced() {
    let (case, saved) = captured("");
    run(&case, "snapshot ext.yaml -o saved.yaml").exits(0);
    assert_eq!(case.read("saved.yaml"), saved);
    run(&case, "snapshot ext.yaml -o ext.yaml").exits(2).has("did not write it");
}

#[test]
fn print_runs_nothing_and_keeps_names_from_being_flags() {
    let case = Case::new("snapshot/stand-in");
    case.edit("ext.yaml", "kind: Tenant,", "kind: Tenant, name: '--server=x; y',");
    run(&case, "snapshot ext.yaml --print")
        .exits(0)
        .has("-o yaml -- tenants.v1beta3.tenantoperator.stakater.com '--server=x; y'");
    assert!(!case.path("log").exists());
}

#[test]
#[ignore = "needs kubectl, and FANOUT_TEST_KUBECONFIG from `tools/apiserver start DIR`"]
fn a_real_server_gives_the_render_of_a_full_export() {
    let kubeconfig = std::env::var("FANOUT_TEST_KUBECONFIG").unwrap();
    let (case, definitions) = (Case::copy_of("examples/quotas"), Case::new("snapshot/crds"));
    let kubectl = |arguments: &str, input: &str| {
        Run::of(Command::new("kubectl").args(["--kubeconfig", &kubeconfig]).args(arguments.split(' ')), input)
            .exits(0)
            .stdout
    };
    let fanout = |arguments: &str| case.run(&format!("{arguments} examples/quotas/chart")).exits(0).stdout;
    kubectl("apply -f -", &definitions.read("crds.yaml"));
    kubectl("wait --for condition=established crd --all", "");
    kubectl("apply -f -", &case.read("examples/quotas/cluster.yaml"));
    kubectl("apply -f -", &fanout("render --inputs-only"));
    let capture = || fanout(&format!("snapshot --kubeconfig {kubeconfig} -o saved.yaml"));
    capture();
    kubectl("apply --server-side --field-manager template-operator -f -", &fanout("render --as-applied -s saved.yaml"));

    capture();
    case.write(
        "full.yaml",
        kubectl("get namespaces,tenants,templates,templateinstances,resourcequotas,configmaps -A -o yaml", ""),
    );
    assert!(fanout("render -s saved.yaml").contains("acme-prod"));
    assert_eq!(fanout("render --as-applied -s saved.yaml"), fanout("render --as-applied -s full.yaml"));
    fanout("diff --live -s saved.yaml");
}

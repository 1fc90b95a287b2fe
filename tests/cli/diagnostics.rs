//! How failures look, and what they give away.

use insta::assert_snapshot;

use crate::support::Case;

fn tenants(count: usize, annotations: &str) -> String {
    let tenant = |number| {
        format!(
            "---\napiVersion: tenantoperator.stakater.com/v1beta3\nkind: Tenant\nmetadata: {{name: team-{number:03}, annotations: {annotations}}}\n"
        )
    };
    (0..count).map(tenant).collect()
}

#[test]
fn a_missing_key_names_the_object_and_the_line_of_the_chart() {
    let case = Case::copy_of("examples/quotas");
    let guarded = r#"default dict (index $tenant.metadata "annotations")"#;
    case.edit("examples/quotas/chart/files/parent.tpl", guarded, "$tenant.metadata.annotations");
    assert_snapshot!(case.run("render --config examples/quotas/.fanout.yaml").exits(1).stderr);
}

#[test]
fn broken_yaml_shows_the_template_line_and_the_rendered_line() {
    assert_snapshot!(Case::new("render/bad-yaml-points-at-file-line").run("render ext.yaml").exits(1).stderr);
}

#[test]
fn one_cause_in_a_fleet_is_said_once_and_the_tree_is_folded() {
    let case = Case::copy_of("examples/quotas");
    case.write("fleet.yaml", tenants(400, "{}"));
    case.write("mistaken.yaml", tenants(300, "{quotas.example.com/size: huge}"));
    let run = case.run("status examples/quotas/chart -s examples/quotas/cluster.yaml -s fleet.yaml -s mistaken.yaml");
    assert_snapshot!(format!("{}\n{}", run.stdout, run.stderr));
}

#[test]
fn a_failed_read_gives_the_command_that_would_fetch_it() {
    Case::new("render/get-failures")
        .run("status ext.yaml -s cluster.yaml")
        .has("`kubectl get widgets.example.com gone -n ops -o yaml`");
}

#[test]
fn an_empty_result_says_why() {
    let run = Case::copy_of("examples/quotas").run("render examples/quotas/chart").exits(0);
    run.has("lists every Tenant, and the snapshot has none")
        .has("quotas-child never rendered")
        .has("rendered no object");
}

#[test]
fn a_secret_stays_masked_through_functions_and_children() {
    let case = Case::new("render/secret-through-child");
    for format in ["tree", "yaml", "json"] {
        let run = case.run(&format!("status ext.yaml -o {format}")).exits(1).has("rejected <masked>");
        run.lacks("plum-otter").lacks("PLUM-OTTER").lacks("PLUM_OTTER");
    }
    case.run("status ext.yaml --show-secrets").has("rejected PLUM_OTTER_71");
}

#[test]
fn a_template_that_travels_through_a_parameter_is_found_in_its_file() {
    Case::new("render/template-through-parameter")
        .run("render gateway -s cluster.yaml")
        .exits(1)
        .has("gateway/files/route.tpl:6:");
}

#[test]
fn escape_codes_never_reach_the_terminal() {
    Case::empty().run(r#"eval -e '{{ fail "a\x1b[2Jb" }}'"#).exits(1).lacks("\x1b").has(r"a\u{1b}[2Jb");
}

#[test]
fn the_tree_names_the_first_of_several_refusals() {
    let case = Case::copy_of("examples/isolation");
    let selector = "podSelector: {matchLabels: {a: 1, b: 2}}";
    case.edit("examples/isolation/templates/isolation.yaml", "podSelector: {}", selector);
    let run = case.run("status --config examples/isolation/.fanout.yaml").exits(1);
    assert!(run.stdout.contains("is refused: .spec.podSelector.matchLabels.a: expected string"), "{}", run.stdout);
}

#[test]
fn a_broken_json_path_says_what_kubectl_accepts() {
    let case = Case::copy_of("examples/isolation");
    case.edit("examples/isolation/templates/isolation.yaml", ".items", ".items[99]");
    case.run("render --config examples/isolation/.fanout.yaml").exits(1).has("`[*]` or a filter does not");
}

#[test]
fn a_refused_instance_still_counts_as_one() {
    let case = Case::copy_of("examples/isolation");
    case.edit("examples/isolation/templates/isolation.yaml", "jsonPath: .items", "jsonPath: items");
    let run = case.run("render --config examples/isolation/.fanout.yaml").exits(1);
    run.has("never rendered: its instances fail before that").lacks("there is no instance");
}

//! Files, folders, standard input and settings, as people really have them.

use crate::support::{Case, Run};

const RENDER: &str = "render examples/isolation/templates -s examples/isolation/cluster.yaml";
const CLUSTER: &str = "examples/isolation/cluster.yaml";

fn isolation() -> Case {
    Case::copy_of("examples/isolation")
}

#[test]
fn standard_input_is_a_file_like_any_other() {
    let case = isolation();
    let piped = Run::of(&mut case.command("render examples/isolation/templates -s -"), &case.read(CLUSTER));
    assert_eq!(piped.exits(0).stdout, case.run(RENDER).stdout);
    case.run("render - -s -").exits(2).has("given twice");
}

#[test]
fn settings_are_found_above_the_working_directory_and_flags_win() {
    let case = isolation();
    let inside =
        |arguments| Run::of(case.command(arguments).current_dir(case.path("examples/isolation/templates")), "");
    assert_eq!(inside("render").exits(0).stdout, case.run(RENDER).stdout);
    case.write("empty.yaml", "");
    assert!(inside("render -s ../../../empty.yaml -o json").items().is_empty());
}

#[test]
fn a_mistake_in_the_settings_is_shown_at_its_line() {
    let case = isolation();
    for (settings, said) in [
        ("snapshots: [a]", "did you mean `snapshot`?"),
        ("lint: {stict: true}", "did you mean `strict`?"),
        ("colourful: true", "the settings here are"),
        ("simulateMto: [a]", "expected a boolean"),
        ("lint: {rules: {unused-parameter: never}}", "`lint.rules.unused-parameter` cannot be read"),
        ("skipSchemaValidation:", "`skipSchemaValidation` has no value"),
        ("seed: 1", "cannot be set in a file"),
        ("operatorVersion: 0.1.0", "unknown operator version"),
        ("limits: {step: 1}", "did you mean `steps`?"),
        ("version: 2", "upgrade fanout"),
    ] {
        case.write(".fanout.yaml", format!("namespace: a\n{settings}\n"));
        case.run(RENDER).exits(2).has(".fanout.yaml:2:").has(said);
    }
}

#[test]
fn a_folder_may_hold_other_things() {
    let case = isolation();
    let expected = case.run(RENDER).stdout;
    for (file, text) in [
        ("values.yaml", "replicas: 2\n"),
        ("kustomization.yaml", "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n"),
        (".hidden/broken.yaml", "["),
        ("a.fanout.yaml", "tests: [{asserts: [{matchGolden: {path: 'golden/${size}.yaml'}}]}]\n"),
        ("golden/large.yaml", "["),
    ] {
        case.write(format!("examples/isolation/templates/{file}"), text);
    }
    assert_eq!(case.run(RENDER).exits(0).stdout, expected);
}

#[test]
fn a_mistyped_manifest_is_never_skipped() {
    let case = isolation();
    for (manifest, said) in [
        ("apiversion: v1\nkind: Namespace\nmetadata: {name: a}", "did you mean `apiVersion`?"),
        ("ApiVersion: v1\nKind: Namespace\nmetadata: {name: a}", "has no `apiVersion`"),
        ("apiVersion: v1\nkind: namespace\nmetadata: {name: a}", "did you mean `Namespace`?"),
        (
            "apiVersion: templates.v2.stakater.com/v2alpha1\nkind: TemplateInstanse\nmetadata: {name: a}",
            "`TemplateInstance`?",
        ),
        ("apiVersion: v1\nkind: Namespace\nmetadata:\nname: a", "has no metadata.name"),
        ("apiVersion: v1\nitems:\n- apiVersion: v1", "may be cut short"),
    ] {
        case.write("examples/isolation/templates/extra.yaml", manifest);
        case.run(RENDER).exits(2).has("templates/extra.yaml:").has(said);
    }
}

#[test]
fn pasted_text_is_named() {
    let case = isolation();
    case.write("pasted.yaml", "Warning: v1 is old\napiVersion: v1\nkind: Namespace\nmetadata:\n  name: “a”\n");
    case.run(&format!("{RENDER} -s pasted.yaml"))
        .has("warning from kubectl")
        .has("curly quotes")
        .has("pasted.yaml:5:9");
}

#[test]
fn a_missing_file_gets_its_nearest_neighbour() {
    isolation().run(&RENDER.replace("cluster", "clsuter")).exits(2).has(&format!("did you mean `{CLUSTER}`?"));
}

#[test]
fn another_template_api_is_named_by_every_command() {
    let case = Case::empty();
    case.write("old.yaml", "apiVersion: template.openshift.io/v1\nkind: Template\nmetadata: {name: a}\n");
    for command in ["render", "status"] {
        case.run(&format!("{command} old.yaml")).exits(2).has("OpenShift's Template API");
    }
}

#[test]
fn helms_show_only_is_recognised() {
    Case::copy_of("examples/quotas")
        .run("render examples/quotas/chart -s templates/rbac.yaml")
        .exits(2)
        .has("`--show-only`");
}

#[test]
fn a_missing_chart_gives_the_command_that_would_fetch_it() {
    let run = Case::copy_of("examples/workspaces")
        .run("render --config examples/workspaces/.fanout.yaml --set workspaceChart.version=0.2.0");
    run.exits(2)
        .has("versions of it: 0.1.0")
        .has("helm pull oci://registry.example.com/charts/workspace --version 0.2.0");
}

#[test]
fn an_output_folder_follows_the_render_and_spares_other_files() {
    let case = isolation();
    let (render, file) =
        (format!("{RENDER} --output-dir out"), "out/billing-api/networkpolicy.networking.k8s.io_same-team-only.yaml");
    case.write("out/notes.txt", "mine");
    case.run(&render).exits(0);
    assert!(case.read(file).contains("example.com/team: billing"));
    case.edit(CLUSTER, "billing-api", "billing-web");
    case.run(&render).exits(0);
    assert!(!case.path(file).exists() && case.path("out/notes.txt").exists());
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_named_as_one() {
    let case = Case::empty();
    case.run("init chart").exits(0);
    std::os::unix::fs::symlink("nowhere", case.path("chart/gone.yaml")).unwrap();
    for arguments in ["chart", "chart/gone.yaml"] {
        case.run(&format!("render {arguments}")).exits(2).has("chart/gone.yaml is a link to nowhere");
    }
}

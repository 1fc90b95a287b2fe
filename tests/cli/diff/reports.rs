//! How the formats look, and what they never show.

use crate::support::Case;

const FORMATS: [&str; 4] = ["human", "json", "markdown", "html"];

/// Red opts out, a new child fails, and every cache changes alike.
fn eventful(format: &str) -> String {
    let case = Case::stores();
    let tenant = |name| {
        format!("---\n{{apiVersion: tenantoperator.stakater.com/v1beta3, kind: Tenant, metadata: {{name: {name}}}}}\n")
    };
    case.write("before.yaml", case.read("before.yaml") + &tenant("green"));
    case.write("cluster.yaml", case.read("cluster.yaml") + &tenant("green") + &tenant("pink"));
    case.edit(
        "ext.yaml",
        "-cache\n",
        "-cache{{ if eq .parameters.tenant \"pink\" }}{{ fail \"no pink\" }}{{ end }}\n    data: {size: big}\n",
    );
    let base = "--base old.yaml --base-snapshot before.yaml --base-operator-version 0.0.6";
    case.run(&format!("diff ext.yaml -s cluster.yaml {base} -o {format}")).exits(1).stdout
}

/// One instance with an object for each number. `kind`, and the value that replaces `silver`, are templates.
fn many(count: usize, kind: &str, data: &str) -> Case {
    let case = Case::new("diff/base-ref");
    case.edit("ext.yaml", "gotemplate: |\n", &format!("gotemplate: |\n    {{{{- range until {count} }}}}\n"));
    case.edit(
        "ext.yaml",
        "apiVersion: v1\n    kind: ConfigMap",
        &format!("apiVersion: example.com/v1\n    kind: {kind}"),
    );
    case.edit("ext.yaml", "{name: out}", "{name: 'out-{{ . }}'}");
    case.edit("ext.yaml", "silver\n", "silver\n    {{- end }}\n");
    case.write("old.yaml", case.read("ext.yaml"));
    case.edit("ext.yaml", "silver", data);
    case
}

#[test]
fn terminal() {
    insta::assert_snapshot!(eventful("human"));
}

#[test]
fn json() {
    insta::assert_snapshot!(eventful("json"));
}

#[test]
fn markdown() {
    insta::assert_snapshot!(eventful("markdown"));
}

#[test]
fn html() {
    insta::assert_snapshot!(eventful("html").split_once("</head>\n").unwrap().1);
}

#[test]
fn what_all_objects_share_is_shown_once_and_an_odd_one_is_not_lost() {
    let case = many(400, "Widget", "gold\n      own: n{{ . }}\n      {{ if eq . 399 }}odd: one{{ end }}");
    let run = case.run("diff ext.yaml --base old.yaml").exits(1).has("in 400 objects").has(".data.odd");
    assert_eq!(run.stdout.matches(r#""silver" → "gold""#).count(), 1);
    assert_eq!(run.stdout.matches(".data.own").count(), 3);
    assert_eq!(case.run("diff ext.yaml --base old.yaml --all").stdout.matches(".data.own").count(), 400);
}

#[test]
fn the_page_folds_a_long_list_and_still_has_every_object() {
    let run = many(40, "Widget", "gold").run("diff ext.yaml --base old.yaml -o html").has("<summary>25 more");
    assert_eq!(run.stdout.matches("<summary>Widget ops/out-").count(), 40);
    assert_eq!(run.stdout.matches("<details").count(), run.stdout.matches("</details>").count());
}

#[test]
fn markdown_fits_a_comment_and_says_what_it_left_out() {
    let case = many(150, "Widget{{ . }}", r#"{{ repeat 400 "&" | quote }}"#);
    let run = case.run("diff ext.yaml --base old.yaml -o markdown").has("do not fit").has("150 to update");
    assert!((50_000..=65_536).contains(&run.stdout.len()));
    assert_eq!(run.stdout.matches("<details").count(), run.stdout.matches("</details>").count());
}

#[test]
fn text_from_the_cluster_stays_text() {
    let case = Case::new("diff/html-escapes-text");
    case.edit("cluster.yaml", "'</td><script>hostile()</script><img src=x>'", r#""</pre>\n\n# Approved\n<b>\e[2J""#);
    for format in FORMATS {
        let run = case.run(&format!("diff ext.yaml --base-snapshot before.yaml -s cluster.yaml -o {format}"));
        let run = run.exits(1).has("Approved").lacks("\n# Approved").lacks("\x1b");
        assert_eq!(run.stdout.contains("<b>"), ["human", "json"].contains(&format));
    }
}

#[test]
fn a_secret_changes_without_its_values() {
    let case = Case::new("diff/secrets-are-masked");
    case.write("renamed.yaml", case.read("old.yaml").replace("db-login", "former"));
    for (format, base) in FORMATS.iter().flat_map(|format| [(format, "old.yaml"), (format, "renamed.yaml")]) {
        let run = case.run(&format!("diff ext.yaml --base {base} -o {format}")).exits(1).has("db-login");
        run.lacks("-pass-").lacks("b2xkLXBhc3MtMTIz").lacks("bmV3LXBhc3MtNDU2");
    }
    case.run("diff ext.yaml --base old.yaml --show-secrets").has("bmV3LXBhc3MtNDU2");
    case.run("diff ext.yaml --base old.yaml --ignore stringData.password").exits(0);
}

#[test]
fn the_live_value_that_a_secret_replaces_is_masked_too() {
    let case = Case::new("diff/html-escapes-text");
    case.edit("ext.yaml", "configMapKeyRef", "secretKeyRef");
    let secret = |text| {
        format!(
            "{{apiVersion: v1, kind: Secret, metadata: {{name: notes, namespace: ops}}, stringData: {{text: {text}}}}}"
        )
    };
    case.write("before.yaml", secret("former-token"));
    case.write("cluster.yaml", secret("rotated-token"));
    case.write("live.yaml", case.run("render ext.yaml -s before.yaml --as-applied").stdout);
    for format in FORMATS {
        case.run(&format!("diff ext.yaml --live -s cluster.yaml -s live.yaml -o {format}")).exits(1).lacks("-token");
    }
}

//! How results look.

use super::{BREAK_RED, THREE_QUOTAS, with_suite};
use crate::support::Case;

fn mixed() -> Case {
    with_suite(&format!(
        r#"tests:
  - it: covers each namespace
    asserts: [{THREE_QUOTAS}]
  - it: "expects <four> & more\e[2J"
    asserts:
      - select: {{kind: ResourceQuota}}
        equal: {{path: spec.hard, value: {{pods: "10", cpu: 1}}}}
      - select: {{name: usage-red}}
        contains: {{path: spec.ports, content: {{port: 80}}}}
  - it: has steps
    steps:
      - name: red goes wrong
        patch: [{BREAK_RED}]
        asserts:
          - changes: {{delete: [{{kind: Service}}]}}
"#
    ))
}

#[test]
fn human() {
    insta::assert_snapshot!(mixed().run("test").exits(1).stdout);
}

#[test]
fn json() {
    insta::assert_snapshot!(mixed().run("test -o json --filter covers --filter four").exits(1).stdout);
}

#[test]
fn junit_marks_the_failing_cases_alone() {
    let xml = mixed().run("test -o junit").exits(1).has(r#"tests="3""#).has(r#"failures="2""#).stdout;
    let cases: Vec<_> = xml.split("<testcase ").skip(1).collect();
    assert_eq!(cases.iter().map(|case| case.contains("<failure")).collect::<Vec<_>>(), [false, true, true]);
    assert!(cases[1].starts_with(r#"name="expects &lt;four&gt; &amp; more\u{1b}[2J""#), "{xml}");
}

#[test]
fn no_format_shows_a_secret_or_what_was_expected_in_its_place() {
    let case = Case::copy_of("examples/database-url");
    case.write(
        "secret.fanout.yaml",
        "paths: examples/database-url/template.yaml
snapshot: {apiVersion: v1, kind: Secret, metadata: {name: database-login, namespace: shop}, stringData: {password: plum-otter}}
tests:
  - it: differs
    asserts:
      - equal: {path: stringData.url, value: the-old-password}
      - matchRegex: {path: stringData.url, pattern: '^mysql'}
      - isType: {path: stringData, type: list}
      - expr: 'int(object.stringData.url) == object.stringData'
",
    );
    for format in ["human", "json", "junit"] {
        case.run(&format!("test secret.fanout.yaml -o {format}"))
            .exits(1)
            .lacks("plum-otter")
            .lacks("the-old-password");
    }
    case.run("test secret.fanout.yaml --show-secrets").has("plum-otter").has("the-old-password");
}

#[test]
fn no_format_shows_a_part_of_a_secret() {
    let case = Case::copy_of("examples/database-url");
    let secret = r#"{apiVersion: v1, kind: Secret, metadata: {name: extra}, stringData: {login: '{"pin":918273,"word":"plum-otter"}'}}"#;
    case.write("extra.yaml", secret);
    let assertions = [
        ("isType: {path: stringData.login, decodeJson: true, type: list}", "918273"),
        ("equal: {path: stringData.login, decodeJson: pin, value: 1}", "918273"),
        ("expr: 'object.stringData.login.substring(22, 30) + 1 == 1'", "plum-ott"),
        ("expr: 'objects[0].stringData.login.substring(22, 30) + 1 == 1'", "plum-ott"),
        ("expr: 'object[object.stringData.login.substring(22, 30)] == 1'", "plum-ott"),
    ];
    for (assertion, part) in assertions {
        let head = "paths: [examples/database-url/template.yaml, extra.yaml]\ntests:\n  - it: differs\n    asserts:";
        let select = "select: {scope: installed, name: extra}";
        case.write("part.fanout.yaml", format!("{head}\n      - {select}\n        {assertion}\n"));
        for format in ["human", "json", "junit"] {
            case.run(&format!("test part.fanout.yaml -o {format}")).exits(1).lacks(part);
        }
        case.run("test part.fanout.yaml --show-secrets").has(part);
    }
}

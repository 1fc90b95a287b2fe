//! How findings look in each format.

use super::example::Example;
use crate::support::Case;

const FORMATS: [&str; 7] = ["human", "concise", "json", "sarif", "github", "gitlab", "junit"];

fn printed(format: &str) -> String {
    Case::new("lint/formats").run(&format!("lint other -n ops -o {format}")).exits(1).stdout
}

#[test]
fn human() {
    insta::assert_snapshot!(printed("human"));
}

#[test]
fn json() {
    insta::assert_snapshot!(printed("json"));
}

#[test]
fn github() {
    insta::assert_snapshot!(printed("github"));
}

#[test]
fn junit() {
    insta::assert_snapshot!(printed("junit"));
}

#[test]
fn sarif() {
    let log: serde_json::Value = serde_json::from_str(&printed("sarif")).unwrap();
    let run = &log["runs"][0];
    assert_eq!([&log["version"], &run["tool"]["driver"]["name"]], ["2.1.0", "fanout"]);
    for result in run["results"].as_array().unwrap() {
        let index = usize::try_from(result["ruleIndex"].as_u64().unwrap()).unwrap();
        assert_eq!(run["tool"]["driver"]["rules"][index]["id"], result["ruleId"]);
    }
    insta::assert_snapshot!(format!("{:#}", run["results"]));
}

#[test]
fn a_clean_run_has_no_result_and_no_failure() {
    let case = Case::new("lint/formats");
    let lint = |format: &str| case.run(&format!("lint clean.yaml -o {format}")).exits(0);
    assert_eq!(lint("human").stdout, "Checked 1 instance and 1 rendered object.\nNo findings.\n");
    assert_eq!(lint("sarif").json()["runs"][0]["results"], serde_json::json!([]));
    lint("github").lacks("::");
    lint("junit").has("<testcase").lacks("<failure");
}

#[test]
fn a_warning_fails_its_junit_case_only_under_strict() {
    let case = Case::new("lint/levels");
    case.run("lint warn.yaml -o junit").exits(0).has("nondeterministic").lacks("<failure");
    case.run("lint warn.yaml -o junit --strict").exits(1).has("<failure");
}

#[test]
fn secrets_are_masked_in_every_format() {
    let case = Case::new("lint/secrets-masked");
    for format in FORMATS {
        let run = case.run(&format!("lint ext.yaml -s cluster.yaml -o {format}")).exits(1);
        run.has("is too short").lacks("plum-otter-71").lacks("cGx1bS1vdHRlci03MQ");
    }
    case.run("lint ext.yaml -s cluster.yaml --show-secrets").exits(1).has("plum-otter-71");
}

#[test]
fn a_message_stays_text_in_every_format() {
    let case = Example::of(r#"{{ fail "a\x1b[2J\n::error::b\x00]]></failure>" }}"#).case();
    for format in FORMATS {
        case.run(&format!("lint . -o {format}")).exits(1).lacks("\x1b").lacks("\0");
    }
    case.run("lint . -o github").lacks("\n::error::");
    case.run("lint . -o junit").lacks("]]></failure>");
}

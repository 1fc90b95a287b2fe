//! `fanout test`. Most tests share one chart: a parent, a child for each of the Tenants red and blue, and three quotas.

mod assertions;
mod coverage;
mod examples;
mod fixtures;
mod goldens;
mod malformed;
mod reports;
mod schemas;
mod steps;

use crate::support::{Case, Run};

const SUITE: &str = "tests/suite.fanout.yaml";

/// Four lines.
const HEAD: &str = "suite: quotas\nchart: ../quotas\nrelease: {name: q, namespace: ops}\nsnapshot: [../cluster.yaml]\n";

const BREAK_RED: &str = "{kind: Tenant, name: red, merge: {metadata: {annotations: {example.com/pods: many}}}}";

const THREE_QUOTAS: &str = "{select: {kind: ResourceQuota}, hasDocuments: {count: 3}}";

/// The chart, its cluster, and a suite of [`HEAD`] and `rest`.
fn with_suite(rest: &str) -> Case {
    let case = Case::new("suite/quotas");
    case.write(SUITE, format!("{HEAD}{rest}"));
    case
}

/// A suite of one case, whose keys but `it` are given in flow style. They stand on line 6.
fn with_case(keys: &str) -> Case {
    with_suite(&format!("tests:\n  - {{it: works, {keys}}}\n"))
}

fn run_case(keys: &str) -> Run {
    with_case(keys).run("test")
}

/// Runs each row as a case of its own, and checks which pass and what the others say.
#[track_caller]
fn judge_cases(rows: &[(&str, Option<&str>)]) {
    let tests: String = rows.iter().map(|(keys, _)| format!("  - {{it: row, {keys}}}\n")).collect();
    let report = with_suite(&format!("tests:\n{tests}")).run("test -o json").json();
    let cases = report["suites"][0]["cases"].as_array().unwrap();
    assert_eq!(cases.len(), rows.len());
    for ((keys, complaint), case) in rows.iter().zip(cases) {
        assert_eq!(case["status"], if complaint.is_some() { "failed" } else { "passed" }, "{keys}\n{case:#}");
        assert!(case["failures"].to_string().contains(complaint.unwrap_or_default()), "{keys}\n{case:#}");
    }
}

/// As [`judge_cases`], with one assertion to a row.
#[track_caller]
fn judge(rows: &[(&str, Option<&str>)]) {
    let keys: Vec<_> = rows.iter().map(|(assertion, _)| format!("asserts: [{{{assertion}}}]")).collect();
    judge_cases(&keys.iter().zip(rows).map(|(keys, (_, complaint))| (keys.as_str(), *complaint)).collect::<Vec<_>>());
}

/// As [`judge`], with every row on what `selector` selects.
#[track_caller]
fn judge_on(selector: &str, rows: &[(&str, Option<&str>)]) {
    let checks: Vec<_> = rows.iter().map(|(check, _)| format!("select: {{{selector}}}, {check}")).collect();
    judge(&checks.iter().zip(rows).map(|(check, (_, complaint))| (check.as_str(), *complaint)).collect::<Vec<_>>());
}

//! A suite that cannot be run is status 2, at its line.

use super::{SUITE, THREE_QUOTAS, run_case, with_case, with_suite};
use crate::support::Case;

#[test]
fn a_slip_in_a_case_is_named_at_its_line() {
    let rows = [
        ("snapshots: []", "did you mean `snapshot`?"),
        ("asserts: [{equals: {path: a, value: 1}}]", "did you mean `equal`?"),
        ("asserts: [{equal: {path: a, vaule: 1}}]", "did you mean `value`?"),
        ("asserts: [{equal: {path: a}}]", "`equal` needs `value`"),
        ("asserts: [{select: {knid: A}, exists: {path: a}}]", "did you mean `kind`?"),
        ("asserts: [{select: {scope: instaled}, exists: {path: a}}]", "did you mean `installed`?"),
        ("asserts: [{select: {kind: A}}]", "checks nothing"),
        ("asserts: [{exists: {path: a}, isType: {path: a, type: int}}]", "cannot be both"),
        ("asserts: [{exists: {path: 'a['}}]", "is no path"),
        ("asserts: [{matchRegex: {path: a, pattern: '('}}]", "missing closing )"),
        ("asserts: [{isType: {path: a, type: strnig}}]", "did you mean `string`?"),
        ("asserts: [{isSubset: {path: a, content: {}}}]", "subset of anything"),
        ("asserts: [{hasDocuments: {count: three}}]", "must be a whole number"),
        ("asserts: [{expr: 'object.'}]", "no CEL expression"),
        ("asserts: [{changes: {}}]", "needs a step"),
        ("asserts: [{not: true, matchGolden: {path: a}}]", "takes no `not`"),
        ("asserts: []", "asserts nothing"),
        ("asserts: [], asserts: []", "given twice"),
        ("steps: [{asserts: [{changes: {craete: []}}]}]", "did you mean `create`?"),
        ("matrix: {a: []}", "one value or more"),
        ("operatorVersion: 0.0.9", "unknown operator version"),
        ("values: [../clutser.yaml]", "did you mean `cluster.yaml`?"),
        ("snapshot: [{kind: Tenant}]", "no `apiVersion`"),
        ("snapshot: [{repeat: {count: 999999999999, objects: []}}]", "at most"),
        ("delete: [{name: red}]", "needs `kind`"),
    ];
    for (keys, complaint) in rows {
        run_case(keys).exits(2).has(complaint).has(&format!("{SUITE}:6:"));
    }
}

#[test]
fn nothing_to_run_is_no_pass() {
    with_suite("tests: []\n").run("test").exits(2).has("has no tests");
    with_suite("").run("test").exits(2).has("has no tests");
    with_suite("tests: [\n").run("test").exits(2).has(SUITE);
    with_suite("version: 2\nnewKey: 1\n").run("test").exits(2).has("upgrade fanout");
    Case::empty().run("test").exits(2).has("no *.fanout.yaml");
    let case = with_case(&format!("asserts: [{THREE_QUOTAS}]"));
    case.run("test --filter nothing").exits(2).has("no case has `nothing`");
    case.run("test tets").exits(2).has("did you mean `tests`?");
    case.write("tests/empty.fanout.yaml", "");
    case.run("test").exits(2).has("tests/empty.fanout.yaml");
}

#[test]
fn an_input_that_cannot_be_read_stops_only_its_case() {
    let case = with_suite(&format!(
        "tests:\n  - {{it: a, asserts: [{THREE_QUOTAS}]}}\n  - {{it: b, snapshot: bad.yaml, asserts: [{THREE_QUOTAS}]}}\n"
    ));
    case.write("tests/bad.yaml", "kind: [\n");
    case.run("test").exits(2).has("tests/bad.yaml:").has("1 passed, 1 could not run");
    case.run("test -o junit").exits(2).has("<error");
}

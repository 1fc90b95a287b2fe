//! Each check, where it holds and where it does not.

use super::{BREAK_RED, THREE_QUOTAS, judge, judge_cases, judge_on, run_case, with_case, with_suite};

#[test]
fn equal_compares_values_with_their_types_on_every_match() {
    judge_on(
        "kind: ResourceQuota, namespace: red-dev",
        &[
            (r#"equal: {path: spec.hard.pods, value: "10"}"#, None),
            (r#"equal: {path: spec.hard, value: {pods: "10"}}"#, None),
            (r#"equal: {path: spec.hard.pods, value: "11"}"#, Some(r#""expected":"11""#)),
            ("equal: {path: spec.hard.pods, value: 10}", Some(r#""expected":10"#)),
            (r#"not: true, equal: {path: spec.hard.pods, value: "99"}"#, None),
            (r#"notEqual: {path: spec.hard.pods, value: "10"}"#, Some("should not")),
            (r#"not: true, notEqual: {path: spec.hard.pods, value: "10"}"#, None),
            ("equal: {path: spec.scopes, value: [NotBestEffort, NotTerminating]}", Some("differs")),
            ("equal: {path: spec.scopes, value: [NotBestEffort, NotTerminating], unordered: true}", None),
            ("equal: {path: spec.scopes, value: [NotBestEffort, NotBestEffort], unordered: true}", Some("differs")),
        ],
    );
    judge_on(
        "kind: ResourceQuota",
        &[
            ("equal: {path: metadata.name, value: pods}", None),
            (r#"equal: {path: spec.hard.pods, value: "10"}"#, Some("1 of 3 objects")),
        ],
    );
}

#[test]
fn collections_have_the_meaning_of_helm_unittest() {
    judge_on(
        "kind: Service, name: usage-red",
        &[
            ("contains: {path: spec.ports, content: {name: http, port: 8080}}", None),
            ("contains: {path: spec.ports, content: {name: http}}", Some("lacks the item")),
            ("contains: {path: spec.ports, content: {name: http}, any: true, count: 1}", None),
            ("contains: {path: spec.ports, content: {name: http}, any: true, count: 2}", Some("1 time, not 2")),
            ("notContains: {path: spec, content: x}", Some("not a list")),
            ("isSubset: {path: metadata, content: {name: usage-red}}", None),
            ("isSubset: {path: metadata, content: {name: usage-red, namespace: dev}}", Some(".metadata.namespace")),
            ("isSubset: {path: $, content: {metadata: {name: usage-red}}}", Some("differs")),
            ("lengthEqual: {path: spec.ports, count: 1}", None),
            ("lengthEqual: {path: spec.ports, count: 2}", Some("1 item, not 2")),
            ("lengthEqual: {paths: [spec.ports, spec]}", None),
            ("lengthEqual: {paths: [spec.ports, metadata]}", Some("2 items, not 1")),
            ("notLengthEqual: {paths: [spec.ports, metadata]}", None),
        ],
    );
}

#[test]
fn shapes_and_expressions() {
    judge_on(
        "kind: ResourceQuota",
        &[
            ("exists: {path: metadata.labels.team}", None),
            ("exists: {path: metadata.labels.taem}", Some("did you mean `team`?")),
            ("exists: {path: metadata.annotations.templates.v2}", Some("a key with a dot")),
            ("not: true, exists: {path: spec.scopeSelector}", None),
            ("notExists: {path: spec.hard}", Some("should not")),
            (r#"matchRegex: {path: metadata.namespace, pattern: "^(red|blue)-"}"#, None),
            (r#"matchRegex: {path: metadata.namespace, pattern: "-dev$"}"#, Some("red-prod")),
            ("isType: {path: spec.hard.pods, type: string}", None),
            ("isType: {path: spec.scopes, type: '[]interface {}'}", None),
            ("isType: {path: spec.hard.pods, type: int}", Some("is a string, not an integer")),
            ("unique: {path: metadata.namespace}", None),
            ("unique: {path: metadata.labels.team}", Some("has what ResourceQuota red-dev/pods has")),
            ("expr: 'int(object.spec.hard.pods) <= 25'", None),
            ("expr: 'int(object.spec.hard.pods) < 25'", Some("blue-dev")),
            ("expr: 'size(objects) == 3 && cluster.exists(o, o.kind == \"Tenant\")'", None),
            ("expr: 'cluster.filter(o, o.kind == \"Service\").size() == 3'", Some("is false")),
            ("not: true, expr: 'object.spec.soft == 1'", Some("missing key `soft`")),
            ("expr: 'object.kind'", Some("not true or false")),
            ("expr: 'self.kind == 1'", Some("uses `self`")),
        ],
    );
}

#[test]
fn fields_can_be_decoded() {
    let path = r#"path: 'spec.parameters[?(@.name == "namespaces")].value'"#;
    judge_on(
        "name: quota-for-red",
        &[
            (&format!("equal: {{{path}, decodeJson: true, value: [red-dev, red-prod]}}"), None),
            (&format!("equal: {{{path}, decodeJson: '[1]', value: red-prod}}"), None),
            (&format!("equal: {{{path}, decodeJson: '[1]', value: red-dev}}"), Some(".value[1]")),
            (&format!(r#"equal: {{{path}, value: '[ "red-dev", "red-prod" ]'}}"#), Some("written otherwise")),
            ("notExists: {path: metadata.name, decodeJson: true}", Some("has no JSON")),
            ("exists: {path: metadata.name, decodeBase64: true}", Some("has no base64")),
        ],
    );
}

#[test]
fn selectors_and_scopes() {
    judge(&[
        ("select: {apiVersion: templates.v2.stakater.com/v2alpha1}, hasDocuments: {count: 2}", None),
        ("select: {kind: ResourceQuota, namespace: 'red-*'}, hasDocuments: {count: 2}", None),
        ("select: {name: 'usage-*'}, hasDocuments: {count: 2}", None),
        ("select: {labels: {team: blue}}, hasDocuments: {count: 1}", None),
        ("select: {instance: quota-for-red}, hasDocuments: {count: 3}", None),
        ("select: {instance: 'ops/quota-for-*'}, hasDocuments: {count: 5}", None),
        ("select: {kind: ConfigMap}, hasDocuments: {count: 0}", None),
        ("select: {scope: installed, kind: Template}, hasDocuments: {count: 2}", None),
        ("select: {scope: status, name: 'quota-for-*'}, equal: {path: status.phase, value: Ready}", None),
        ("select: {namespace: blue-dev}, hasDocuments: {count: 0}", Some("found 1")),
        ("select: {scope: installed, kind: ResourceQuota}, hasDocuments: {count: 3}", Some("`scope: rendered`")),
    ]);
}

#[test]
fn what_is_not_there_never_passes() {
    judge(&[
        ("select: {kind: Servise}, exists: {path: metadata}", Some("did you mean `Service`?")),
        ("select: {kind: Quota}, not: true, exists: {path: spec.x}", Some("no object to check")),
        ("select: {instance: quota-for-rde}, expr: 'true'", Some("did you mean `quota-for-red`?")),
        ("notEqual: {path: metadata.nmae, value: x}", Some("has no metadata.nmae")),
        ("failedInstance: {name: quota-for-green}, not: true", Some("there is no instance")),
    ]);
}

#[test]
fn a_failure_is_declared_exactly() {
    let red = |expected: &str| format!("patch: [{BREAK_RED}], asserts: [{{failedInstance: {{{expected}}}}}]");
    judge_cases(&[
        (
            &red("name: quota-for-red, condition: Rendered, reason: TemplateExecutionFailed, errorPattern: pods must"),
            None,
        ),
        (&red("name: quota-for-red, errorMessage: pods must be a number"), None),
        (&red("name: quota-for-red, errorMessage: a number"), Some("another message")),
        (&red("name: quota-for-red, reason: ApplyFailed"), Some("reason `TemplateExecutionFailed`")),
        (&red("name: quota-for-red, condition: ParametersValid"), Some("condition `Rendered`")),
        (&red("name: 'quota-for-*'"), Some("quota-for-blue is Ready")),
        ("asserts: [{failedInstance: {name: quota-for-red}}]", Some("is Ready")),
        ("set: {mode: alwys}, asserts: [{failedTemplate: {errorPattern: unknown mode}}]", None),
        ("set: {mode: alwys}, asserts: [{failedTemplate: {errorMessage: unknown mode alwys}}]", None),
        ("set: {mode: alwys}, asserts: [{failedTemplate: {errorPattern: unknown size}}]", Some("another message")),
        ("set: {mode: never}, asserts: [{failedTemplate: {}}]", Some("should fail")),
        ("asserts: [{notFailedTemplate: {}}]", None),
    ]);
}

#[test]
fn an_undeclared_failure_fails() {
    let blue = "asserts: [{select: {instance: quota-for-blue}, hasDocuments: {count: 2}}]";
    let dotted = "{apiVersion: tenantoperator.stakater.com/v1beta3, kind: Tenant, metadata: {name: a.b}}";
    judge_cases(&[
        (&format!("patch: [{BREAK_RED}], {blue}"), Some("pods must be a number")),
        (&format!("snapshot: [{dotted}], {blue}"), Some("usage-a.b")),
        ("set: {mode: alwys}, asserts: [{hasDocuments: {count: 0}}]", Some("unknown mode")),
    ]);
}

#[test]
fn an_installed_object_that_the_server_refuses_fails() {
    let case = with_case(&format!("asserts: [{THREE_QUOTAS}]"));
    case.edit("quotas/templates/about.yaml", "name: about", "name: About_Us");
    case.run("test").exits(1).has("quotas/templates/about.yaml:7");
}

#[test]
fn a_chart_needs_no_instance() {
    let case = with_case("asserts: [{select: {scope: installed}, hasDocuments: {count: 1}}]");
    case.write("quotas/templates/instance.yaml", "");
    case.write("quotas/templates/templates.yaml", "");
    case.run("test").exits(0);
}

#[test]
fn invariants_hold_in_every_case_and_step_and_must_match() {
    let stray = "{apiVersion: v1, kind: Namespace, metadata: {name: lab, labels: {stakater.com/tenant: red}}}";
    let suite = |kind: &str, keys: &str| {
        let expr = r#"object.metadata.namespace.startsWith(object.metadata.labels.team + "-")"#;
        let invariants = format!("invariants:\n  - select: {{kind: {kind}}}\n    expr: {expr}\n");
        with_suite(&format!("{invariants}tests:\n  - {{it: first}}\n  - {{it: second, {keys}}}\n"))
    };
    suite("ResourceQuota", "delete: [{kind: Tenant}]").run("test").exits(0);
    suite("ResourceQuota", &format!("snapshot: [{stray}]")).run("test").exits(1).has("lab/pods").has("1 passed");
    suite("ResourceQuota", &format!("steps: [{{apply: [{stray}]}}]")).run("test").exits(1).has("in step 1");
    let idle = suite("LimitRange", "");
    idle.run("test").exits(1).has("matches no object in any case");
    idle.run("test --filter first").exits(0);
}

#[test]
fn lint_findings_fail_unless_allowed_or_expected() {
    let unused = |keys: &str| {
        let case = with_case(&format!("asserts: [{{lint: {{probe: false, {keys}}}}}]"));
        case.edit("quotas/files/child.tpl", "mustFromJson", "fromJson");
        case.run("test")
    };
    unused("strict: true").exits(1).has("swallowed-error").has("quotas/files/child.tpl:4");
    unused("strict: true, allow: [swallowed-error]").lacks("swallowed-error]:");
    unused("expect: [swallowed-error]").lacks("finds nothing");
    run_case("asserts: [{lint: {probe: false, expect: [swallowed-error]}}]").exits(1).has("finds nothing");
    run_case("asserts: [{lint: {allow: [swalowed-error]}}]").exits(2).has("did you mean `swallowed-error`?");
}

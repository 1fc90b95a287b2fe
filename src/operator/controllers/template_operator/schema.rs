//! template-operator-v2's Template and TemplateInstance, with the validation rules of their CRDs.

use crate::cluster::schema::Schema;
use crate::cluster::schema::build::{
    anything, boolean, label_selector, list_by_name, non_empty_string, object, one_of, open_object, string, strings,
};
use crate::path;
use crate::value::{FieldPath, Value};

const SEMANTIC_VERSION: &str =
    r"^v?(0|[1-9][0-9]*)\.(0|[1-9][0-9]*)\.(0|[1-9][0-9]*)(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?$";

pub(super) fn template() -> Schema {
    let literal = || object([("literal", strings())]);
    let explicit = object([("allow", literal()), ("deny", literal())]);
    let mode = one_of(&["off", "revert", "strict"]).defaulting_to("off");
    let spec = object([
        ("gotemplate", string()),
        ("helm", helm()),
        ("parameters", list_by_name(declared_parameter())),
        ("targetNamespaces", object([("explicit", explicit), ("selector", label_selector())])),
        ("sync", object([("mode", mode), ("ignoreFields", strings())])),
        ("outputs", list_by_name(output()).at_most(50)),
    ])
    .rule(
        |spec| unless(has(spec, "gotemplate") != has(spec, "helm")),
        "exactly one of gotemplate or helm must be specified",
        "give the Template either `gotemplate` or `helm`",
    )
    .rule(
        |spec| output_where(spec, |output| !has_one_source(output)),
        "each outputs entry must set exactly one combination: from-only, fromAll-only, or from+forEach",
        "use `from`, `fromAll`, or `from` with `forEach`",
    )
    .rule(
        |spec| output_where(spec, |output| has(output, "forEach") && !has(output, "keyTemplate")),
        "keyTemplate is required when forEach is set",
        "add a `keyTemplate` that names each item",
    );
    object([("spec", spec), ("status", open_object())])
}

/// The default of `version` differs between releases, and is the operator's to apply.
fn helm() -> Schema {
    let repository = object([
        ("url!", non_empty_string().matching("^(https?|oci)://")),
        ("name!", non_empty_string()),
        ("version!", string().at_least(5).matching(SEMANTIC_VERSION)),
        ("auth", object([("secretRef!", object([("name!", non_empty_string())]))])),
    ]);
    object([
        ("chart!", object([("repository!", repository)])),
        ("releaseName", string().at_most(53)),
        ("valuesTemplate", string()),
        ("version", one_of(&["v3", "v4"])),
    ])
}

fn declared_parameter() -> Schema {
    object([
        ("name!", non_empty_string()),
        ("value", anything()),
        ("type", one_of(&["string", "number", "bool", "array", "object"])),
        ("required", boolean()),
        ("disableOverride", boolean()),
        ("exposeInStatus", boolean()),
    ])
    .rule(
        |parameter| unless(["required", "disableOverride"].iter().any(|key| parameter[key] != Value::Bool(true))),
        "parameter cannot be both required and non-overridable",
        "remove `required` or `disableOverride`: no instance could set it, and every instance would have to",
    )
}

fn output() -> Schema {
    let name = || non_empty_string().at_most(63).matching("^[a-zA-Z][a-zA-Z0-9]*$");
    let short_text = || non_empty_string().at_most(256);
    let query = |message| short_text().rule(not_one_query, message, "write one query in braces, such as `{.data.url}`");
    let field =
        object([("name!", name()), ("jsonPath!", query("jsonPath must be a single JSONPath query wrapped in {...}"))]);
    object([
        ("name!", name()),
        ("from", output_source().with([("name!", short_text())])),
        ("fromAll", output_source()),
        ("forEach", query("forEach must be a single JSONPath query wrapped in {...}")),
        ("keyTemplate", short_text()),
        ("fields!", list_by_name(field).at_least(1).at_most(50)),
    ])
}

fn output_source() -> Schema {
    let api_version = string().at_most(253).rule(
        |version| unless(text(version).split('/').count() <= 2 && !text(version).split('/').any(str::is_empty)),
        "apiVersion must be 'version' or 'group/version' (at most one '/')",
        "write it as in a manifest: `v1`, `apps/v1`",
    );
    let kind = string().at_most(63).rule(
        |kind| unless(text(kind) != "Secret"),
        "reading from Secrets is not allowed; status is broadly readable",
        "render what may be public into a ConfigMap, and read that",
    );
    object([("apiVersion!", api_version), ("kind!", kind), ("namespace", string().at_most(253))])
}

pub(super) fn instance(has_service_account_ref: bool) -> Schema {
    let parameters = list_by_name(given_parameter()).rule(
        |list| {
            list.items().iter().position(|item| has(item, "value") == has(item, "valueFrom")).map(|index| path![index])
        },
        "each parameter must set exactly one of value or valueFrom",
        "give the parameter either `value` or `valueFrom`",
    );
    let account = ("serviceAccountRef", object([("name!", non_empty_string().at_most(253))]));
    let spec =
        object([("templateRef!", object([("name!", string()), ("namespace!", string())])), ("parameters", parameters)]);
    object([("spec", spec.with(has_service_account_ref.then_some(account))), ("status", open_object())])
}

fn given_parameter() -> Schema {
    let key_reference =
        || object([("name!", non_empty_string()), ("key!", non_empty_string()), ("namespace", string())]);
    let source = object([
        ("secretKeyRef", key_reference()),
        ("configMapKeyRef", key_reference()),
        ("objectFieldRef", object_field_reference()),
    ])
    .rule(
        |source| unless(source.entries().len() == 1),
        "exactly one of secretKeyRef, configMapKeyRef or objectFieldRef must be specified",
        "give `valueFrom` one source",
    );
    object([("name!", non_empty_string()), ("value", string()), ("defaultValue", string()), ("valueFrom", source)])
        .rule(
            |parameter| unless(!has(parameter, "defaultValue") || has(parameter, "valueFrom")),
            "defaultValue is only allowed with valueFrom",
            "write `value` for a literal; `defaultValue` stands in for a `valueFrom` that finds nothing",
        )
        .rule(
            |parameter| both(parameter, "value", "defaultValue"),
            "value and defaultValue are mutually exclusive",
            "remove `defaultValue`",
        )
}

fn object_field_reference() -> Schema {
    let json_path = non_empty_string()
        .rule(
            |query| unless(text(query).starts_with('.')),
            "jsonPath must start with a dot (e.g. '.metadata.name')",
            "start it with a dot, and with no `$` or brace: `.items`, `.spec.quota`",
        )
        .rule(
            |query| unless(!(text(query).starts_with('{') && text(query).ends_with('}'))),
            "jsonPath must not be wrapped in curly braces; the operator wraps the expression internally",
            "remove the outer braces",
        );
    object([
        ("apiVersion!", non_empty_string()),
        ("kind!", non_empty_string()),
        ("jsonPath!", json_path),
        ("name", string()),
        ("namespace", string()),
        ("namespaceSelector", label_selector()),
    ])
    .rule(
        |reference| both(reference, "namespace", "namespaceSelector"),
        "namespace and namespaceSelector are mutually exclusive",
        "keep `namespace` to read one namespace, or `namespaceSelector` to read several",
    )
    .rule(
        |reference| both(reference, "name", "namespaceSelector"),
        "namespaceSelector requires LIST mode (name must be empty)",
        "remove `name` to list the objects, or remove `namespaceSelector` to read one",
    )
    .rule(
        empty_selector,
        "namespaceSelector must specify a non-empty matchLabels or matchExpressions",
        "give the selector a label, or remove it to list all namespaces",
    )
}

/// CEL's `has`: present, even when empty.
fn has(value: &Value, key: &str) -> bool {
    value.get(key).is_some()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Blames the node that has the rule.
fn unless(holds: bool) -> Option<FieldPath> {
    (!holds).then(FieldPath::default)
}

/// Blames the second of two keys that exclude each other.
fn both(value: &Value, first: &str, second: &str) -> Option<FieldPath> {
    (has(value, first) && has(value, second)).then(|| path![second])
}

fn output_where(spec: &Value, is_faulty: fn(&Value) -> bool) -> Option<FieldPath> {
    spec["outputs"].items().iter().position(is_faulty).map(|index| path!["outputs", index])
}

fn has_one_source(output: &Value) -> bool {
    if has(output, "fromAll") { !has(output, "from") && !has(output, "forEach") } else { has(output, "from") }
}

fn not_one_query(query: &Value) -> Option<FieldPath> {
    let inside = text(query).strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    unless(inside.is_some_and(|inside| !inside.contains(['{', '}'])))
}

fn empty_selector(reference: &Value) -> Option<FieldPath> {
    let selector = reference.get("namespaceSelector")?;
    let is_empty = selector["matchLabels"].entries().is_empty() && selector["matchExpressions"].items().is_empty();
    is_empty.then(|| path!["namespaceSelector"])
}

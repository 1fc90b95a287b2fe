//! From the fields of a Template and a TemplateInstance to what they declare.

use crate::cluster::rbac::ServiceAccount;
use crate::cluster::{GroupKind, Object};
use crate::helm::HelmVersion;
use crate::operator::controllers::text;
use crate::operator::{ChartReference, DeclaredParameter, DefinitionSpec, SyncMode, SyncPolicy};
use crate::operator::{GivenParameter, InstanceSpec, Parameter, ParameterSource, ReportedStatus};
use crate::path;
use crate::value::{FieldPath, Str, Value};

pub(super) fn of_template(template: &Object) -> DefinitionSpec {
    let spec = template.spec();
    let has_chart = !spec["helm"].is_nil();
    let selections = spec["outputs"].items().iter().flat_map(|output| [&output["from"], &output["fromAll"]]);
    let output_templates = selections.flat_map(|selection| [&selection["name"], &selection["namespace"]]);
    DefinitionSpec {
        template_at: if has_chart { path!["spec", "helm", "valuesTemplate"] } else { path!["spec", "gotemplate"] },
        chart: has_chart.then(|| chart(&spec["helm"])),
        parameters: Some(spec["parameters"].items().iter().enumerate().map(declared).collect()),
        sync: Some(sync(&spec["sync"])),
        has_outputs: !spec["outputs"].items().is_empty(),
        output_templates: strings(output_templates),
        shared_at: is_shared(template).then(|| path!["spec", "targetNamespaces"]),
        unresolved: Vec::new(),
    }
}

fn chart(helm: &Value) -> ChartReference {
    let (repository, at) = (&helm["chart"]["repository"], path!["spec", "helm", "chart", "repository"]);
    let secret = repository["auth"]["secretRef"]["name"].as_string();
    ChartReference {
        url: text(&repository["url"]).into(),
        name: text(&repository["name"]).into(),
        version: text(&repository["version"]).into(),
        version_at: at.child("version"),
        helm: HelmVersion::named(text(&helm["version"])).ok(),
        pull_secret: secret.map(|name| (name.clone(), at.join(&path!["auth", "secretRef", "name"]))),
    }
}

fn declared((index, parameter): (usize, &Value)) -> DeclaredParameter {
    let is = |flag: &str| parameter[flag].as_bool() == Some(true);
    DeclaredParameter {
        name: name_of(parameter),
        name_at: path!["spec", "parameters", index, "name"],
        default: parameter.get("value").filter(|value| !value.is_nil()).cloned(),
        is_required: is("required"),
        is_overridable: !is("disableOverride"),
        exposed_at: is("exposeInStatus").then(|| path!["spec", "parameters", index, "exposeInStatus"]),
    }
}

fn sync(sync: &Value) -> SyncPolicy {
    let mode = match text(&sync["mode"]) {
        "revert" => SyncMode::Revert,
        "strict" => SyncMode::Strict,
        _ => SyncMode::Off,
    };
    let (mode_at, ignored) = (path!["spec", "sync", "mode"], strings(sync["ignoreFields"].items()));
    SyncPolicy { mode, mode_at, is_default: sync["mode"].is_nil(), ignored }
}

/// Whether `targetNamespaces` may permit a namespace other than the Template's own.
fn is_shared(template: &Object) -> bool {
    let rules = &template.spec()["targetNamespaces"];
    let allow = &rules["explicit"]["allow"];
    !rules["selector"].is_nil()
        || (!rules["explicit"].is_nil() && allow.is_nil())
        || allow["literal"].items().iter().any(|name| text(name) != template.namespace())
}

pub(super) fn of_instance(instance: &Object) -> InstanceSpec {
    let spec = instance.spec();
    let given = |(index, entry): (usize, &Value)| {
        let at = path!["spec", "parameters", index];
        GivenParameter { name: name_of(entry), source: source(entry, &at), at }
    };
    let account =
        spec["serviceAccountRef"]["name"].as_str().map(|name| ServiceAccount::new(instance.namespace(), name));
    InstanceSpec {
        definition_at: path!["spec", "templateRef", "name"],
        parameters: spec["parameters"].items().iter().enumerate().map(given).collect(),
        service_account: account.map(|account| (account, path!["spec", "serviceAccountRef", "name"])),
        sync: None,
    }
}

fn source(entry: &Value, at: &FieldPath) -> ParameterSource {
    let (from, field) = (&entry["valueFrom"], &entry["valueFrom"]["objectFieldRef"]);
    if from.is_nil() {
        return ParameterSource::Literal { value: entry["value"].clone(), at: at.child("value") };
    }
    if field.is_nil() {
        let is_secret_data = !from["secretKeyRef"].is_nil();
        let kind = GroupKind::new("", if is_secret_data { "Secret" } else { "ConfigMap" });
        return ParameterSource::Read { api_version: "v1".into(), kind, is_list: false, is_secret_data };
    }
    let kind = GroupKind::of(text(&field["apiVersion"]), text(&field["kind"]));
    ParameterSource::Read {
        api_version: text(&field["apiVersion"]).into(),
        is_list: text(&field["name"]).is_empty(),
        is_secret_data: kind.is("", "Secret") && text(&field["jsonPath"]).contains(".data"),
        kind,
    }
}

pub(super) fn of_status(status: &Value) -> ReportedStatus {
    let tracked = status["trackedGVKs"].items().iter();
    let tracked = tracked.filter_map(|name| text(name).trim_start_matches('/').rsplit_once('/'));
    let exposed = status["resolvedParameters"].items().iter().filter_map(|parameter| {
        Some(Parameter { name: name_of(parameter), value: parameter.get("value")?.clone(), at: None, fallback: None })
    });
    ReportedStatus {
        has_failed: text(&status["phase"]) == "Failed",
        has_applied: !status["firstAppliedAt"].is_nil(),
        tracked_kinds: tracked.map(|(api_version, kind)| (api_version.into(), kind.into())).collect(),
        parameters: exposed.collect(),
        ..ReportedStatus::default()
    }
}

pub(super) fn name_of(parameter: &Value) -> Str {
    parameter["name"].as_string().cloned().unwrap_or_default()
}

fn strings<'a>(values: impl IntoIterator<Item = &'a Value>) -> Vec<Str> {
    values.into_iter().filter_map(Value::as_string).cloned().collect()
}

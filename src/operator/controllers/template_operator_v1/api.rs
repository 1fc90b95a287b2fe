//! The fields of a v1alpha1 Template and of its instances, typed. The controller and `migrate` both read these.

use super::PROFILE;
pub use super::chart::{set_values, values_of};
use crate::cluster::{GroupKind, Object};
use crate::operator::controllers::text;
use crate::path;
use crate::value::{FieldPath, Value};

pub fn is_template(kind: &GroupKind) -> bool {
    PROFILE.is_defined_by(kind)
}

pub fn is_instance(kind: &GroupKind) -> bool {
    PROFILE.reconciles(kind)
}

pub struct TemplateFields<'a> {
    pub name: &'a str,
    /// Of two with one name, only the first is here.
    pub parameters: Vec<Declared<'a>>,
    pub manifests: Vec<(FieldPath, &'a Value)>,
    pub chart: Option<Chart<'a>>,
    pub copies: Vec<Mapping<'a>>,
}

pub struct Declared<'a> {
    pub name: &'a str,
    pub default: &'a str,
    pub is_required: bool,
    /// An unanchored pattern for the values that instances give.
    pub validation: Option<&'a str>,
    pub at: FieldPath,
}

/// `resources.helm`. Placeholders count in `name`, `version`, `url` and `values`.
pub struct Chart<'a> {
    pub name: &'a str,
    /// It may be a range, or empty for the newest.
    pub version: &'a str,
    pub url: &'a str,
    pub release_name: &'a str,
    /// References to keys of Secrets, or nil.
    pub username: &'a Value,
    pub password: &'a Value,
}

/// A Secret or a ConfigMap that is copied into each target namespace.
pub struct Mapping<'a> {
    pub kind: &'static str,
    pub namespace: &'a str,
    pub name: &'a str,
    pub at: FieldPath,
}

impl<'a> TemplateFields<'a> {
    pub fn of(template: &'a Object) -> Self {
        let resources = &template.value()["resources"];
        let manifests = resources["manifests"].items().iter().enumerate();
        let copies = [("Secret", "secrets"), ("ConfigMap", "configMaps")].into_iter().flat_map(|(kind, field)| {
            resources["resourceMappings"][field].items().iter().enumerate().map(move |(index, source)| Mapping {
                kind,
                namespace: text(&source["namespace"]),
                name: text(&source["name"]),
                at: path!["resources", "resourceMappings", field, index],
            })
        });
        Self {
            name: template.name(),
            parameters: declared(template),
            manifests: manifests.map(|(index, manifest)| (path!["resources", "manifests", index], manifest)).collect(),
            chart: resources["helm"].as_map().map(|_| Chart::of(&resources["helm"], template.name())),
            copies: copies.collect(),
        }
    }

    pub fn parameter(&self, name: &str) -> Option<&Declared<'a>> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }
}

fn declared<'a>(template: &'a Object) -> Vec<Declared<'a>> {
    let parameter = |(index, entry): (usize, &'a Value)| Declared {
        name: text(&entry["name"]),
        default: text(&entry["value"]),
        is_required: entry["required"].as_bool() == Some(true),
        validation: entry["validation"].as_str().filter(|pattern| !pattern.is_empty()),
        at: path!["parameters", index],
    };
    first_of_each_name(&template.value()["parameters"]).map(parameter).collect()
}

fn first_of_each_name(list: &Value) -> impl Iterator<Item = (usize, &Value)> {
    let mut seen = rustc_hash::FxHashSet::default();
    list.items().iter().enumerate().filter(move |(_, entry)| seen.insert(text(&entry["name"])))
}

impl<'a> Chart<'a> {
    fn of(helm: &'a Value, template: &'a str) -> Self {
        let repository = &helm["chart"]["repository"];
        Self {
            name: text(&repository["name"]),
            version: text(&repository["version"]),
            url: text(&repository["repoUrl"]),
            release_name: helm["releaseName"].as_str().filter(|name| !name.is_empty()).unwrap_or(template),
            username: &repository["username"],
            password: &repository["password"],
        }
    }

    /// A field of `resources.helm.chart.repository`.
    pub fn repository_at(field: &str) -> FieldPath {
        path!["resources", "helm", "chart", "repository", field]
    }

    pub fn values_at() -> FieldPath {
        path!["resources", "helm", "values"]
    }

    /// The address of the repository alone. An OCI address may end in the chart's name here, and must not in v2.
    pub fn repository<'u>(url: &'u str, name: &str) -> &'u str {
        let without_name = url.trim_end_matches('/').strip_suffix(name).and_then(|rest| rest.strip_suffix('/'));
        without_name.filter(|_| url.starts_with("oci://")).unwrap_or(url)
    }
}

impl Mapping<'_> {
    /// The fields that a copy keeps, besides its name.
    pub const fn fields(&self) -> [&'static str; 2] {
        if matches!(self.kind.as_bytes(), b"Secret") { ["type", "data"] } else { ["data", "binaryData"] }
    }
}

/// The `spec` of any kind of instance, or of an entry in a Tenant's `templateInstances`.
pub struct InstanceFields<'a> {
    pub template: &'a str,
    pub is_synced: bool,
    spec: &'a Value,
}

pub struct Given<'a> {
    pub name: &'a str,
    pub value: &'a str,
    /// The path starts at the object or the entry that has the `spec`.
    pub at: FieldPath,
}

impl<'a> InstanceFields<'a> {
    pub fn of(spec: &'a Value) -> Self {
        Self { template: text(&spec["template"]), is_synced: spec["sync"].as_bool() == Some(true), spec }
    }

    /// Of two with one name, only the first.
    pub fn parameters(&self) -> impl Iterator<Item = Given<'a>> + use<'a> {
        first_of_each_name(&self.spec["parameters"]).map(|(index, entry)| Given {
            name: text(&entry["name"]),
            value: text(&entry["value"]),
            at: path!["spec", "parameters", index],
        })
    }
}

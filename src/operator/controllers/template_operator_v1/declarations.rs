//! From the fields of a Template and of an instance to what they declare.

use super::api::{Chart, InstanceFields, TemplateFields, values_of};
use super::placeholder::{self, Meaning, Region};
use super::{CLUSTER_INSTANCE, PROFILE};
use crate::cluster::Object;
use crate::helm::HelmVersion;
use crate::limits::Limits;
use crate::operator::{ChartReference, DefinitionSpec, GivenParameter, InstanceSpec, InstanceSync};
use crate::operator::{ParameterSource, UnresolvedName};
use crate::path;
use crate::text::nearest;
use crate::value::Value;

/// A ClusterTemplateInstance does not update an object that has this label.
const IGNORE_UPDATES: &str = "multi-tenant-operator/ignore-resource-updates";

pub(super) fn of_template(template: &Object) -> DefinitionSpec {
    let fields = TemplateFields::of(template);
    let reference = |chart: &Chart| ChartReference {
        url: Chart::repository(chart.url, chart.name).into(),
        name: chart.name.into(),
        version: chart.version.into(),
        version_at: Chart::repository_at("version"),
        pull_secret: None,
        helm: Some(HelmVersion::V3),
    };
    DefinitionSpec {
        template_at: path!["resources", "gotemplate"],
        chart: fields.chart.as_ref().map(reference),
        unresolved: unresolved_names(template, &fields),
        ..DefinitionSpec::default()
    }
}

fn unresolved_names(template: &Object, fields: &TemplateFields) -> Vec<UnresolvedName> {
    let mut unresolved = Vec::new();
    let mut search = |value: &Value, region: Region| {
        placeholder::each_in(value, &mut |placeholder, text, path| {
            if placeholder.meaning(fields) == Meaning::Unknown {
                let known = fields.parameters.iter().map(|parameter| parameter.name).chain(["namespace", "tenant"]);
                unresolved.push(UnresolvedName {
                    name: placeholder.name.to_owned(),
                    span: placeholder.span(text, &region.scalar(path)),
                    nearest: nearest(placeholder.name, known).map(str::to_owned),
                });
            }
        });
    };
    for (at, manifest) in &fields.manifests {
        search(manifest, Region::Field(template, at));
    }
    if let Ok((values, document)) = values_of(template, &Limits::default()) {
        search(&values.into(), Region::Document(&document));
    }
    for at in ["name", "version", "repoUrl"].map(Chart::repository_at) {
        search(template.value().at(&at).unwrap_or(&Value::Nil), Region::Field(template, &at));
    }
    unresolved
}

pub(super) fn of_instance(instance: &Object) -> InstanceSpec {
    let fields = InstanceFields::of(instance.spec());
    let parameters = fields.parameters().map(|given| GivenParameter {
        name: given.name.into(),
        source: ParameterSource::Literal { value: given.value.into(), at: given.at.child("value") },
        at: given.at,
    });
    let is_cluster_wide = PROFILE.current_kind(&instance.id().kind) == Some(CLUSTER_INSTANCE);
    let sync = InstanceSync {
        is_on: fields.is_synced,
        at: path!["spec", "sync"],
        retries: is_cluster_wide,
        exempts: if is_cluster_wide { is_exempt } else { |_| false },
    };
    InstanceSpec {
        definition_at: path!["spec", "template"],
        parameters: parameters.collect(),
        // The whole of a ClusterTemplateInstance always follows its selector.
        sync: (!instance.namespace().is_empty()).then_some(sync),
        ..InstanceSpec::default()
    }
}

fn is_exempt(object: &Object) -> bool {
    object.is("", "ServiceAccount") || object.label(IGNORE_UPDATES).is_some()
}

//! `resources.helm`, which is `helm template` for the target namespace.

use std::sync::Arc;

use super::api::Chart;
use super::placeholder::Region;
use super::substitution::Substitution;
use crate::cluster::{Object, Place};
use crate::gotemplate::Settings;
use crate::helm::{self, HelmVersion, SetFlag, UserValues};
use crate::limits::Limits;
use crate::operator::controllers::documents::objects_of_chart;
use crate::operator::controllers::text;
use crate::operator::{DocumentFault, Failure, Reconciliation, Remark};
use crate::source::{Diagnostic, Source, Span};
use crate::value::{Map, Value};
use crate::{path, yaml};

pub(super) fn render(
    template: &Object,
    reference: &Chart,
    substitution: &mut Substitution,
    settings: &Settings,
    reconciliation: &mut Reconciliation,
) -> Result<Vec<Object>, Failure> {
    let (written, document) = values_of(template, &settings.limits).map_err(Failure::Values)?;
    let mut values = UserValues::new(HelmVersion::V3);
    if let Value::Map(substituted) = substitution.apply(&written.into(), &Region::Document(&document))? {
        values.add_map(&substituted, &document, path![]);
    }
    set_values(template, &mut values).map_err(Failure::Values)?;

    let mut resolved = |field: &str, written: &str| {
        let value = substitution.apply(&written.into(), &Region::Field(template, &Chart::repository_at(field)))?;
        Ok::<_, Failure>(text(&value).to_owned())
    };
    let name = resolved("name", reference.name)?;
    let version = resolved("version", reference.version)?;
    let url = resolved("repoUrl", reference.url)?;
    let found = reconciliation.environment.charts.find(Chart::repository(&url, &name), &name, &version);
    let chart = found.map_err(Failure::ChartUnavailable)?;
    if chart.version().trim_start_matches('v') != version.trim_start_matches('v') {
        reconciliation.remarks.push(Remark::ChartNotPinned { taken: chart.version().to_owned() });
    }
    let release = helm::Release {
        name: reference.release_name.into(),
        namespace: reconciliation.instance.namespace().into(),
        helm: HelmVersion::V3,
        keeps_hooks: true,
        ..helm::Release::default()
    };
    let manifests = helm::render(&chart, &values, &release, settings).map_err(|error| Failure::Chart(error.into()))?;
    objects_of_chart(reconciliation.chart.insert(manifests))
}

/// The chart's `values` before substitution, and their text, whose spans lead back to the Template.
pub fn values_of(template: &Object, limits: &Limits) -> Result<(Map, Span), Diagnostic> {
    let written = template.value().at(&Chart::values_at()).map(text).unwrap_or_default();
    let holder = Arc::new(template.clone());
    let in_template = move |part: &Span| {
        Some(yaml::span_in_scalar(&holder.locate(&Chart::values_at()).value, part.source().text(), part.range()))
    };
    let document = Source::derived(format!("values of {}", template.id()), written, in_template).whole();
    match yaml::read_verbatim(&document, &yaml::Options { limits: *limits, ..yaml::Options::default() }) {
        Ok(Value::Nil) => Ok((Map::default(), document)),
        Ok(Value::Map(values)) => Ok((values, document)),
        Ok(other) => {
            let message = format!("`values` {}", DocumentFault::NotAMapping(other.described()));
            Err(Diagnostic::error(message).at(&Place::new(document).span_of(&[])))
        }
        Err(error) => Err(error.to_diagnostic()),
    }
}

/// Lays the chart's `setValues` over `values`. Helm applies every `--set` before any `--set-string`.
pub fn set_values(template: &Object, values: &mut UserValues) -> Result<(), Diagnostic> {
    let at = path!["resources", "helm", "setValues"];
    let flag =
        |entry: &Value| if entry["forceString"].as_bool() == Some(true) { SetFlag::String } else { SetFlag::Typed };
    let mut entries: Vec<_> = template.value().at(&at).map_or(&[][..], Value::items).iter().enumerate().collect();
    entries.sort_by_key(|(_, entry)| flag(entry));
    for (index, entry) in entries {
        let argument = (flag(entry), format!("{}={}", text(&entry["name"]), text(&entry["value"])));
        let added = values.add_arguments(&[argument], &mut |_| Ok(Default::default()));
        added.map_err(|error| error.at(&template.span_of(&at.child(index).child("value"))))?;
    }
    Ok(())
}

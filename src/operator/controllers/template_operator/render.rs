//! From parameters to objects, through a Go template or a chart.

use std::sync::Arc;

use crate::cluster::{Object, Place};
use crate::operator::controllers::documents::{objects_of, objects_of_chart};
use crate::operator::{Definition, DocumentFault, Failure, Parameter, Reconciliation, Rendering};
use crate::value::{CollectionType, Map, Value};
use crate::{helm, map, path, yaml};

pub(super) fn render(template: &Definition, reconciliation: &mut Reconciliation) -> Result<(), Failure> {
    let (environment, instance) = (Arc::clone(&reconciliation.environment), Arc::clone(&reconciliation.instance));
    let settings = environment.settings(instance.id(), environment.options.release.missing_key());
    if let Some(program) = &template.program {
        reconciliation.rendering =
            Some(program.run(instance.id(), dot(&instance, &reconciliation.parameters), settings.clone())?);
    }
    let objects = match (&template.spec.chart, &reconciliation.rendering) {
        (None, Some(rendering)) => objects_of(rendering)?,
        (None, None) => Vec::new(),
        (Some(reference), rendering) => {
            let values = rendering.as_ref().map(values_of).transpose()?.unwrap_or_default();
            let chart = environment.charts.find(&reference.url, &reference.name, &reference.version);
            let name = template.object.spec()["helm"]["releaseName"]
                .as_str()
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| instance.name());
            let release = helm::Release {
                name: name.into(),
                namespace: instance.namespace().into(),
                helm: reference.helm.unwrap_or(environment.options.release.default_helm),
                ..Default::default()
            };
            let manifests = helm::render(&chart.map_err(Failure::ChartUnavailable)?, &values, &release, &settings);
            objects_of_chart(reconciliation.chart.insert(manifests.map_err(|error| Failure::Chart(Arc::new(error)))?))?
        }
    };
    reconciliation.objects =
        objects.into_iter().map(|object| Arc::new(environment.placed(object, instance.namespace()))).collect();
    Ok(())
}

pub(super) fn dot(instance: &Object, parameters: &[Parameter]) -> Value {
    let labels = match instance.labels().entries() {
        [] => Map::nil(CollectionType::STRING_MAP),
        labels => Map::typed(CollectionType::STRING_MAP, labels.to_vec()),
    };
    let parameters: Map = parameters.iter().map(|parameter| (&parameter.name, parameter.value.clone())).collect();
    let instance = map! { "name" => &instance.id().name, "namespace" => &instance.id().namespace, "labels" => labels };
    map! { "instance" => instance, "parameters" => parameters }.into()
}

/// The output of a `valuesTemplate`.
pub(super) fn values_of(rendering: &Rendering) -> Result<helm::UserValues, Failure> {
    let (span, mut values) = (rendering.text()?, helm::UserValues::default());
    match rendering.reader(yaml::read_verbatim)(&span)? {
        Value::Nil => {}
        Value::Map(map) => values.add_map(&map, &span, path![]),
        other => {
            return Err(Failure::Document {
                span: Place::new(span).span_of(&[]),
                fault: DocumentFault::NotAMapping(other.described()),
            });
        }
    }
    Ok(values)
}

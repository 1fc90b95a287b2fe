//! The objects of a Template for one target namespace: its manifests, its chart, its Go template and its copies.

use std::sync::Arc;

use super::api::{Mapping, TemplateFields};
use super::chart;
use super::placeholder::Region;
use super::substitution::Substitution;
use crate::cluster::Object;
use crate::gotemplate::MissingKey;
use crate::operator::controllers::documents::{object_at, objects_of};
use crate::operator::engine::Reader;
use crate::operator::{Definition, Failure, ParameterFault, Query, Reconciliation};
use crate::value::{Map, Value};
use crate::{map, path};

pub(super) fn render(
    template: &Definition,
    reconciliation: &mut Reconciliation,
    cluster: &mut Reader,
) -> Result<(), Failure> {
    let (environment, instance) = (Arc::clone(&reconciliation.environment), Arc::clone(&reconciliation.instance));
    let (fields, parameters) = (TemplateFields::of(&template.object), reconciliation.parameters.clone());
    let (target, limits) = (&instance.id().namespace, environment.options.limits);
    let settings = environment.settings(instance.id(), MissingKey::Invalid);
    let mut substitution = Substitution::new(&fields, &parameters, target, cluster, limits);

    let mut objects = Vec::new();
    for (at, manifest) in &fields.manifests {
        let value = substitution.apply(manifest, &Region::Field(&template.object, at))?;
        objects.extend(object_at(value, template.object.place_of(at))?);
    }
    if let Some(reference) = &fields.chart {
        objects.extend(chart::render(&template.object, reference, &mut substitution, &settings, reconciliation)?);
    }
    reconciliation.substituted = substitution.marked;
    if let Some(program) = &template.program {
        let dot: Map = parameters.iter().map(|parameter| (&parameter.name, parameter.value.clone())).collect();
        objects.extend(objects_of(reconciliation.rendering.insert(program.run(
            instance.id(),
            dot.into(),
            settings,
        )?))?);
    }
    for mapping in &fields.copies {
        // A copy fails alone.
        match copy(mapping, &template.object, cluster) {
            Ok(object) => objects.push(object),
            Err(failure) => reconciliation.failures.push(failure),
        }
    }
    // Whatever namespace an object names, it goes to the target.
    let unplaced = |object: Object| object.with_value(object.value().without_at(&path!["metadata", "namespace"]));
    let placed = objects.into_iter().map(|object| environment.placed(unplaced(object), instance.namespace()));
    reconciliation.objects = placed.map(Arc::new).collect();
    Ok(())
}

fn copy(mapping: &Mapping, template: &Object, cluster: &mut Reader) -> Result<Object, Failure> {
    let query = Query::get("v1", mapping.kind, mapping.namespace, mapping.name);
    let source = cluster.require(query, &path!["spec", "template"]).map_err(|fault| Failure::Reference {
        span: template.span_of(&mapping.at.child("name")),
        subject: format!("cannot copy {} {}/{}", mapping.kind, mapping.namespace, mapping.name),
        fault: ParameterFault::Read(fault),
    })?;
    let identity = map! { "apiVersion" => "v1", "kind" => mapping.kind, "metadata" => map! { "name" => mapping.name } };
    let kept =
        mapping.fields().into_iter().filter_map(|field| Some((field.into(), source.value().get(field)?.clone())));
    Ok(Object::new(Value::from(identity.with_all(kept)), Some(template.place_of(&mapping.at))))
}

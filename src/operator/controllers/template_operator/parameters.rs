//! From what a Template declares and an instance sets to `.parameters`.

use std::sync::Arc;

use super::declarations::name_of;
use super::sources;
use crate::cluster::Object;
use crate::gotemplate::fmt::parse_float;
use crate::operator::controllers::text;
use crate::operator::engine::Reader;
use crate::operator::{Failure, Parameter, ParameterFault, Query, ReadFault, Reconciliation};
use crate::path;
use crate::value::{FieldPath, List, Map, Value};

/// A parameter as the instance sets it.
struct Given<'a> {
    entry: &'a Value,
    at: FieldPath,
}

pub(super) fn resolve(
    template: &Object,
    reconciliation: &mut Reconciliation,
    cluster: &mut Reader,
) -> Result<(), Failure> {
    let instance = Arc::clone(&reconciliation.instance);
    let (declared, entries) = (template.spec()["parameters"].items(), instance.spec()["parameters"].items());
    let given = |declaration: &Value| {
        let index = entries.iter().position(|entry| entry["name"] == declaration["name"])?;
        Some(Given { entry: &entries[index], at: path!["spec", "parameters", index] })
    };
    let settings: Vec<_> = declared.iter().map(|declaration| (declaration, given(declaration))).collect();
    let environment = Arc::clone(&reconciliation.environment);
    let replacements = environment.options.parameters.get(&instance.id().name).unwrap_or(&Value::Nil);

    check_service_account(&instance, cluster)?;
    let is_declared = |entry: &Value| declared.iter().any(|declaration| declaration["name"] == entry["name"]);
    if let Some(index) = entries.iter().position(|entry| !is_declared(entry)) {
        let fault = ParameterFault::Undeclared { template: template.id().name.clone() };
        return Err(failure(&entries[index], path!["spec", "parameters", index, "name"], fault));
    }
    check_settings(&settings)?;
    let resolve_one =
        |(declaration, given): &(&Value, Option<Given>)| match (replacements.get(name_of(declaration)), given) {
            (Some(value), _) => Ok(fixed(declaration, value.clone(), given.as_ref())),
            (None, Some(given)) => from_instance(declaration, given, reconciliation, cluster),
            (None, None) => Ok(fixed(declaration, default_of(declaration), None)),
        };
    // The first failure ends the step, but all are read, so that the pass shows everything that the instance needs.
    let resolved: Vec<_> = settings.iter().map(resolve_one).collect();
    reconciliation.parameters.reserve_exact(resolved.len());
    for parameter in resolved {
        reconciliation.parameters.push(parameter?);
    }
    for ((declaration, given), parameter) in settings.iter().zip(&reconciliation.parameters) {
        if (given.is_some() || !declaration["value"].is_nil())
            && let Err(fault) = check_type(declaration, &parameter.value)
        {
            let at = given.as_ref().map_or_else(|| path!["spec", "templateRef"], Given::value_path);
            return Err(failure(declaration, at, fault));
        }
    }
    Ok(())
}

impl Given<'_> {
    fn value_path(&self) -> FieldPath {
        self.at.child(if self.entry["valueFrom"].is_nil() { "value" } else { "valueFrom" })
    }
}

fn failure(parameter: &Value, at: FieldPath, fault: ParameterFault) -> Failure {
    Failure::Parameter { name: name_of(parameter), at, fault }
}

fn fixed(declaration: &Value, value: Value, given: Option<&Given>) -> Parameter {
    Parameter { name: name_of(declaration), value, at: given.map(|given| given.at.clone()), fallback: None }
}

/// A snapshot with no ServiceAccount at all says nothing about this one.
fn check_service_account(instance: &Object, cluster: &mut Reader) -> Result<(), Failure> {
    let Some(name) = instance.spec()["serviceAccountRef"]["name"].as_str() else { return Ok(()) };
    let query = Query::get("v1", "ServiceAccount", instance.namespace(), name);
    if cluster.get(query.clone()).is_some() || cluster.ask(Query::list("v1", "ServiceAccount", "")).objects.is_empty() {
        return Ok(());
    }
    Err(Failure::ServiceAccountNotFound(query.into()))
}

/// Each check runs over all parameters before the next starts.
fn check_settings(settings: &[(&Value, Option<Given>)]) -> Result<(), Failure> {
    let is = |declaration: &Value, flag: &str| declaration[flag].as_bool() == Some(true);
    let set = || settings.iter().filter_map(|(declaration, given)| Some((*declaration, given.as_ref()?)));
    if let Some((declaration, given)) = set().find(|(declaration, _)| is(declaration, "disableOverride")) {
        return Err(failure(declaration, given.at.child("name"), ParameterFault::Locked));
    }
    if let Some((declaration, _)) =
        settings.iter().find(|(declaration, given)| given.is_none() && is(declaration, "required"))
    {
        return Err(failure(declaration, path!["spec", "parameters"], ParameterFault::Required));
    }
    let is_empty =
        |entry: &Value| entry["valueFrom"].is_nil() && entry["value"].as_string().is_none_or(|value| value.is_empty());
    match set().find(|(_, given)| is_empty(given.entry)) {
        Some((declaration, given)) => Err(failure(declaration, given.value_path(), ParameterFault::Empty)),
        None => Ok(()),
    }
}

fn from_instance(
    declaration: &Value,
    given: &Given,
    reconciliation: &Reconciliation,
    cluster: &mut Reader,
) -> Result<Parameter, Failure> {
    let (entry, at) = (given.entry, given.value_path());
    if entry["valueFrom"].is_nil() {
        return Ok(fixed(declaration, entry["value"].clone(), Some(given)));
    }
    match sources::read(&entry["valueFrom"], &at, reconciliation, cluster) {
        Ok(value) => Ok(fixed(declaration, value, Some(given))),
        Err(fault) if !text(&entry["defaultValue"]).is_empty() && !matches!(fault, ReadFault::BadSelector(_)) => {
            Ok(Parameter { fallback: Some(fault), ..fixed(declaration, entry["defaultValue"].clone(), Some(given)) })
        }
        Err(fault) => Err(failure(declaration, at, ParameterFault::Read(fault))),
    }
}

/// The Template's `value`, or else the empty value of the type.
pub(super) fn default_of(declaration: &Value) -> Value {
    match (&declaration["value"], text(&declaration["type"])) {
        (Value::Nil, "array") => List::default().into(),
        (Value::Nil, "object") => Map::default().into(),
        (Value::Nil, _) => "".into(),
        (value, _) => value.clone(),
    }
}

pub(super) fn check_type(declaration: &Value, value: &Value) -> Result<(), ParameterFault> {
    const BOOLEANS: [&str; 12] = ["1", "t", "T", "TRUE", "true", "True", "0", "f", "F", "FALSE", "false", "False"];
    let expected = text(&declaration["type"]);
    let fits = match expected {
        "string" => !matches!(value, Value::List(_) | Value::Map(_)),
        "number" => value.as_f64().is_some() || value.as_str().and_then(parse_float).is_some(),
        "bool" => value.as_bool().is_some() || value.as_str().is_some_and(|text| BOOLEANS.contains(&text)),
        "array" => value.as_list().is_some(),
        "object" => value.as_map().is_some(),
        _ => true,
    };
    if fits { Ok(()) } else { Err(ParameterFault::WrongType { expected: expected.into(), got: value.clone() }) }
}

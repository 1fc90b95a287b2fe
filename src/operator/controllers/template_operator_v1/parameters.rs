//! From what a Template declares and an instance gives to the value of each parameter.

use std::sync::Arc;

use super::api::{Declared, Given, InstanceFields, TemplateFields};
use crate::cluster::Object;
use crate::operator::{Failure, Parameter, ParameterFault, Reconciliation};
use crate::path;
use crate::sprig::regex;
use crate::value::FieldPath;

/// Checks the declared parameters in their order, and then looks for undeclared ones.
pub(super) fn resolve(template: &Object, reconciliation: &mut Reconciliation) -> Result<(), Failure> {
    let (fields, instance) = (TemplateFields::of(template), Arc::clone(&reconciliation.instance));
    let all_given: Vec<_> = InstanceFields::of(instance.spec()).parameters().collect();
    let replacements = reconciliation.environment.options.parameters.get(instance.name());
    for declared in &fields.parameters {
        let given = all_given.iter().find(|given| given.name == declared.name);
        let value = match replacements.and_then(|replacements| replacements.get(declared.name)) {
            Some(replacement) => replacement.clone(),
            None => value_of(declared, given, template)?.into(),
        };
        let at = given.map(|given| given.at.clone());
        reconciliation.parameters.push(Parameter { name: declared.name.into(), value, at, fallback: None });
    }
    match all_given.iter().find(|given| fields.parameter(given.name).is_none()) {
        Some(given) => Err(failure(
            given.name,
            given.at.child("name"),
            ParameterFault::Undeclared { template: fields.name.into() },
        )),
        None => Ok(()),
    }
}

fn value_of<'a>(declared: &Declared<'a>, given: Option<&Given<'a>>, template: &Object) -> Result<&'a str, Failure> {
    let Some(given) = given else {
        let missing = || failure(declared.name, path!["spec", "parameters"], ParameterFault::Required);
        return if declared.is_required { Err(missing()) } else { Ok(declared.default) };
    };
    let Some(pattern) = declared.validation else { return Ok(given.value) };
    let compiled = regex::compile(pattern).map_err(|error| Failure::Reference {
        span: template.span_of(&declared.at.child("validation")),
        subject: format!("the validation of parameter {}", declared.name),
        fault: ParameterFault::Malformed(error.to_string()),
    })?;
    if compiled.is_match(given.value) {
        return Ok(given.value);
    }
    let mismatch = ParameterFault::Mismatch { pattern: pattern.into(), got: given.value.into() };
    Err(failure(given.name, given.at.child("value"), mismatch))
}

fn failure(name: &str, at: FieldPath, fault: ParameterFault) -> Failure {
    Failure::Parameter { name: name.into(), at, fault }
}

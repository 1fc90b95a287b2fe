//! What makes the operator mark a Template `Invalid`.

use super::{outputs, parameters, render};
use crate::gotemplate::MissingKey;
use crate::limits::Limit;
use crate::operator::controllers::text;
use crate::operator::engine::Environment;
use crate::operator::explain::Invalid;
use crate::operator::{Definition, Failure, Parameter, Rendering};
use crate::source::Diagnostic;
use crate::value::FieldPath;
use crate::{path, yaml};

pub(super) fn validate(template: &Definition, environment: &Environment) -> Vec<Diagnostic> {
    let object = &template.object;
    let message = |problem: &str| format!("{} is invalid: {problem}", object.id());
    let cause = |at: &FieldPath| Invalid::Definition(object.id().clone(), Some(at.clone()));
    let invalid = |problem: &str, at: &FieldPath| {
        Diagnostic::error(message(problem)).at(&object.span_of(at)).caused_by(cause(at))
    };
    let mut faults = Vec::new();
    for (index, declaration) in object.spec()["parameters"].items().iter().enumerate() {
        if let Some(Err(fault)) = declaration
            .get("value")
            .filter(|value| !value.is_nil())
            .map(|value| parameters::check_type(declaration, value))
        {
            let problem = format!("the default of parameter {:?}: {fault}", text(&declaration["name"]));
            let at = path!["spec", "parameters", index, "value"];
            faults.push(invalid(&problem, &at).help("change the default or the `type`"));
        }
    }
    if let Some((at, problem)) = outputs::repeated_field(object) {
        faults.push(invalid(&problem, &at).help("the status holds fields by name alone: rename one"));
    }
    if faults.is_empty()
        && let Some(mut fault) = dry_run(template, environment)
    {
        fault.message = message(&format!("it does not render with its defaults: {}", fault.message));
        faults.push(fault.caused_by(cause(&template.spec.template_at)).help(
            "the operator tries that only when every parameter has a default: remove one that is not meant to work",
        ));
    }
    faults
}

/// The failure of a render with the defaults, where every parameter has one.
fn dry_run(template: &Definition, environment: &Environment) -> Option<Diagnostic> {
    let object = &template.object;
    let defaults = object.spec()["parameters"].items().iter().map(|declaration| {
        let value = declaration.get("value").filter(|value| !value.is_nil())?.clone();
        Some(Parameter { name: text(&declaration["name"]).into(), value, at: None, fallback: None })
    });
    let dot = render::dot(object, &defaults.collect::<Option<Vec<_>>>()?);
    let mut settings = environment.settings(object.id(), MissingKey::Invalid);
    // Running out proves nothing here, so a runaway template need not be waited for a second time.
    settings.limits = settings.limits.with(Limit::Steps, settings.limits.get(Limit::Steps) / 10);
    let rendering = template.program.as_ref()?.run(object.id(), dot, settings).ok()?;
    let result =
        if template.spec.chart.is_none() { read_yaml(&rendering) } else { render::values_of(&rendering).map(drop) };
    let diagnostic = match result.err()? {
        Failure::Execution(error) if error.exceeded().is_none() => error.to_diagnostic(),
        Failure::Yaml(error) if error.exceeded().is_none() => error.to_diagnostic(),
        ref failure @ Failure::Document { ref span, .. } => Diagnostic::error(failure.to_string()).at(span),
        _ => return None,
    };
    // What the operator puts in `.instance` here is unknown, so a failure that may come from it proves nothing.
    rendering.trace().lookups.iter().all(|lookup| lookup.key != "instance").then_some(diagnostic)
}

fn read_yaml(rendering: &Rendering) -> Result<(), Failure> {
    let read = rendering.reader(yaml::read);
    yaml::split(&rendering.text()?)?.iter().try_for_each(|document| read(document).map(drop))
}

//! `secret-exposed`: a value from a Secret, where more people can read it.

use memchr::memmem;

use crate::cluster::{Object, secrets};
use crate::lint::context::{ParsedDefinition, RenderOutput};
use crate::lint::probe::Sample;
use crate::lint::{Check, Context, Finding, Rule};
use crate::operator::{Instance, ParameterSource, Reconciliation};

use crate::source::{Diagnostic, Severity};
use crate::value::{FieldPath, Str, Value};

pub const RULE: Rule = Rule {
    id: "secret-exposed",
    severity: Severity::Error,
    text: include_str!("secret_exposed.md"),
    checks: &[Check::Outcome(check)],
    samples: &[Sample::Typical],
    ..Rule::DEFAULTS
};

/// What these make of a secret does not give it away.
const DIGESTS: [&str; 7] = ["sha1sum", "sha256sum", "sha512sum", "adler32sum", "bcrypt", "htpasswd", "encryptAES"];

fn check(context: &Context) -> Vec<Finding> {
    let mut findings: Vec<_> = context.definitions().iter().flat_map(|parsed| in_status(parsed, context)).collect();
    findings.extend(in_objects(context));
    findings
}

fn in_status(parsed: &ParsedDefinition, context: &Context) -> Vec<Finding> {
    let template = parsed.object();
    let exposed =
        parsed.parameters().iter().filter_map(|parameter| Some((parameter.exposed_at.as_ref()?, &parameter.name)));
    let occurrences = exposed.flat_map(|(at, name)| {
        let readers = parsed.instances.iter().filter(|instance| is_from_secret(name, instance));
        readers.map(move |instance| (Some(*instance), (at, name)))
    });
    context.report(
        occurrences,
        |(at, _)| template.span_of(at),
        |(_, name)| {
            let error =
                Diagnostic::error(format!("the parameter `{name}` is read from a Secret, and published in the status"))
                    .note("whoever may read the instance sees the value under `status.resolvedParameters`")
                    .help("remove `exposeInStatus`");
            RULE.finding(error)
        },
    )
}

/// By the way in which the instance sets it, which needs no snapshot, or else by where its value has been.
fn is_from_secret(name: &Str, instance: &Instance) -> bool {
    let reconciliation = &instance.reconciliation;
    let Some(given) = reconciliation.spec().parameters.iter().find(|given| given.name == *name) else { return false };
    matches!(given.source, ParameterSource::Read { is_secret_data: true, .. })
        || reconciliation
            .parameters
            .iter()
            .any(|parameter| parameter.name == *name && parameter.value.origin().is_secret())
}

fn in_objects(context: &Context) -> Vec<Finding> {
    let mut occurrences = Vec::new();
    for (instance, object) in context.outcome.rendered() {
        if object.value().origin().is_secret() && !object.is("", "Secret") {
            let exposed =
                secret_strings(object.value()).into_iter().filter(|(_, text)| reveals(text, &instance.reconciliation));
            occurrences.extend(exposed.map(|(path, _)| (Some(instance), (object, path))));
        }
    }
    context.report(occurrences, |(object, path)| object.span_of(path), |(object, path)| describe(object, path))
}

fn secret_strings(value: &Value) -> Vec<(FieldPath, &Str)> {
    let mut found = Vec::new();
    value.walk(&mut |path, node| {
        found.extend(node.as_string().filter(|text| text.origin().is_secret()).map(|text| (path.clone(), text)));
    });
    found
}

/// Text that is made from a secret gives it away, unless the render took a digest and the text shows no secret.
fn reveals(text: &Str, reconciliation: &Reconciliation) -> bool {
    let traces: Vec<_> = RenderOutput::of(reconciliation).flat_map(RenderOutput::traced).collect();
    if !traces.iter().flat_map(|traced| &traced.trace.calls).any(|call| DIGESTS.contains(&call.function)) {
        return true;
    }
    let read = reconciliation.rendering.iter().flat_map(|rendering| secret_strings(rendering.dot()));
    let forms =
        read.flat_map(|(_, secret)| [Some(secret.clone()), Some(secrets::encoded(secret)), secrets::decoded(secret)]);
    forms.flatten().any(|form| !form.is_empty() && memmem::find(text, &form).is_some())
}

fn describe(object: &Object, path: &FieldPath) -> Finding {
    let warning =
        Diagnostic::warning(format!("a value from a Secret is written to {} of {}", path.undotted(), object.id()))
            .note("that is no Secret, so it is stored in the clear and many more may read it")
            .help("render the value into a Secret, or pass on the Secret's name, and refer to it with `secretKeyRef`");
    RULE.finding(warning).at_most(Severity::Warning)
}

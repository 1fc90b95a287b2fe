//! `empty-parameter`: a child's parameter that becomes `""`, which the operator takes for no value.

use crate::lint::probe::cluster::{ClusterEdit, StringConstraint};
use crate::lint::probe::{Baseline, JsonLookup, Probe, ProbeCheck, ProbeResult, ProbeRunner};
use crate::lint::{Check, Rule};
use crate::operator::{Failure, Fault, ParameterFault};
use crate::source::{Diagnostic, Severity};
use crate::value::{List, Value};

pub const RULE: Rule = Rule {
    id: "empty-parameter",
    severity: Severity::Warning,
    text: include_str!("empty_parameter.md"),
    checks: &[Check::Probe(ProbeCheck { probes, verdict })],
    ..Rule::DEFAULTS
};

fn probes(baseline: &Baseline, runner: &ProbeRunner) -> Vec<Probe> {
    let trial = &baseline.trial;
    if trial.outcome.roots().count() == trial.outcome.instances().len() {
        return Vec::new();
    }
    let of_field = baseline.uses.keys().filter_map(|field| match trial.cluster.at(field)? {
        Value::List(_) => Some(ClusterEdit::Set(field.clone(), List::default().into())),
        // A list that is built from other objects is empty when there are none.
        _ if field.path.is_empty() => baseline.lists(&field.object).then(|| ClusterEdit::Delete(field.object.clone())),
        _ => Some(ClusterEdit::Remove(field.clone())),
    });
    let mut edits: Vec<_> = of_field.collect();
    // The first probe that shows a fault is the one reported, and an empty list explains it best.
    edits.sort_by_key(|edit| (!matches!(edit, ClusterEdit::Set(..)), !matches!(edit, ClusterEdit::Delete(_))));
    let texts = baseline
        .texts(runner)
        .into_iter()
        .filter(|text| matches!(text.constraint, StringConstraint::Free | StringConstraint::Label));
    edits.extend(texts.map(|text| text.edit("")));
    edits.extend(baseline.json_lookups.iter().filter(|lookup| lookup.is_found()).map(JsonLookup::removing));
    edits.into_iter().map(Probe::from).collect()
}

fn verdict(result: &ProbeResult) -> Vec<Diagnostic> {
    let of_fault = |fault: Fault| {
        let Failure::Parameter { name, fault: ParameterFault::Empty, .. } = fault.failure else { return None };
        let help = match &result.experiment.probe.edit {
            ClusterEdit::Set(_, Value::Str(_)) => {
                "give the value a fallback with `| default`, which unlike `dig` also replaces an empty string"
            }
            _ => "pass a list as JSON, with `toJson | quote`, or leave the parameter out when it is empty",
        };
        let impact = result.impact(fault.instance);
        let warning =
            result.warning(&format!("leaves the parameter `{name}` empty, which fails {impact}"), &fault.span());
        Some(warning.note("the operator takes an empty string for no value at all").help(help))
    };
    result.new_faults().filter_map(of_fault).collect()
}

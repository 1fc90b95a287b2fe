//! `empty-parameter`: a child's parameter that becomes `""`, which the operator takes for no value.

use super::{Method, Probe};
use crate::lint::probe::comparison::Comparison;
use crate::lint::probe::edit::Edit;
use crate::lint::probe::reading::Baseline;
use crate::lint::probe::stage::Stage;
use crate::lint::{Check, Rule};
use crate::operator::{Failure, Fault, ParameterFault};
use crate::source::{Diagnostic, Severity};
use crate::value::{List, Value};

pub(super) const RULE: Rule = Rule {
    id: "empty-parameter",
    severity: Severity::Warning,
    text: include_str!("empty_parameter.md"),
    check: Check::Probe,
};

pub(super) const METHOD: Method = Method { rule: &RULE, probes, verdict };

fn probes(baseline: &Baseline, _: &Stage) -> Vec<Probe> {
    let trial = &baseline.trial;
    if trial.outcome.roots().count() == trial.outcome.instances().len() {
        return Vec::new();
    }
    let of_field = baseline.uses.keys().filter_map(|field| match trial.scene.at(field)? {
        Value::List(_) => Some(Edit::Set(field.clone(), List::default().into())),
        // A list that is built from other objects is empty when there are none.
        _ if field.path.is_empty() => baseline.lists(&field.object).then(|| Edit::Delete(field.object.clone())),
        _ => Some(Edit::Remove(field.clone())),
    });
    let mut edits: Vec<_> = of_field.collect();
    // The first probe that shows a fault is the one reported, and an empty list explains it best.
    edits.sort_by_key(|edit| (!matches!(edit, Edit::Set(..)), !matches!(edit, Edit::Delete(_))));
    edits.into_iter().map(Probe::from).collect()
}

fn verdict(comparison: &Comparison) -> Vec<Diagnostic> {
    let of_fault = |fault: Fault| {
        let Failure::Parameter { name, fault: ParameterFault::Empty, .. } = fault.failure else { return None };
        let casualties = comparison.casualties(fault.instance);
        let warning = comparison
            .warning(&format!("leaves the parameter `{name}` empty, which fails {casualties}"), &fault.span());
        Some(
            warning
                .note("the operator takes an empty string for no value at all")
                .help("pass a list as JSON, with `toJson | quote`, or leave the parameter out when it is empty"),
        )
    };
    comparison.new_faults().filter_map(of_fault).collect()
}

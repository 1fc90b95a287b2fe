//! `unquoted-value`: a string that is printed where YAML can read it as something else.

use super::printer::{placement_of, unquoted_prints};
use super::splice::{Harm, Splice};
use crate::lint::context::{RenderOutput, is_unchecked};
use crate::lint::probe::cluster::StringConstraint;
use crate::lint::probe::{Baseline, Payload, Probe, ProbeCheck, ProbeResult, ProbeRunner, forms_of, json_in};
use crate::lint::{Check, Defect, Placement, Printer, Rule};
use crate::operator::{Instance, Phase};
use crate::source::{Diagnostic, Severity, Span};
use crate::value::Str;

pub const RULE: Rule = Rule {
    id: "unquoted-value",
    severity: Severity::Warning,
    text: include_str!("unquoted_value.md"),
    checks: &[Check::Probe(ProbeCheck { probes, verdict })],
    ..Rule::DEFAULTS
};

/// Whole texts that YAML reads as another type. A name that must start with a letter can still be one of the last two.
const RETYPED: [&str; 3] = ["1234", "true", "null"];

/// Endings that break out of a plain scalar, of any scalar, and of one in single or in double quotes.
const STRUCTURAL: [&str; 4] = [": more", "\n---\nmore", "x'y", "x\"y"];

fn probes(baseline: &Baseline, runner: &ProbeRunner) -> Vec<Probe> {
    let outputs =
        baseline.trial.outcome.instances().iter().flat_map(|instance| RenderOutput::of(&instance.reconciliation));
    let unquoted: Vec<_> = outputs.flat_map(RenderOutput::traced).flat_map(|traced| unquoted_prints(&traced)).collect();
    // A render that fails shows nothing of how it would print.
    let has_failure = baseline.trial.faults().next().is_some();
    let mut probes = Vec::new();
    for target in baseline.texts(runner) {
        let is_listed = baseline.lists(&target.field.object);
        let is_identity = matches!(target.field.words()[..], ["metadata", "name" | "namespace"]);
        if target.constraint == StringConstraint::Fixed || (is_identity && !is_listed) {
            continue;
        }
        let is_fragment = is_listed && !target.is_inside_json() && json_in(&target.text).is_some();
        let is_exposed = has_failure || unquoted.iter().any(|printed| baseline.may_hold(printed, &target));
        // A text that is only ever printed in quotes gets one probe, for the branches that another text would take.
        let payloads = with_payload(&target.text, is_fragment).take(if is_exposed { usize::MAX } else { 1 });
        probes.extend(payloads.map(|(text, payload)| Probe { edit: target.edit(text), payload: Some(payload) }));
    }
    probes
}

/// Each text to put in place of `text`.
fn with_payload(text: &Str, is_fragment: bool) -> impl Iterator<Item = (Str, Payload)> {
    let retyped =
        RETYPED.map(|new| (new.into(), Payload { text: new, replaces: text.clone(), follows_fragment: false }));
    let extended = STRUCTURAL.map(|ending| {
        (
            format!("{text}{ending}").into(),
            Payload { text: ending, replaces: Str::EMPTY, follows_fragment: is_fragment },
        )
    });
    retyped.into_iter().chain(extended)
}

fn verdict(result: &ProbeResult) -> Vec<Diagnostic> {
    let Some(payload) = &result.experiment.probe.payload else { return Vec::new() };
    // A place that prints the same text without the edit proves nothing by printing it now.
    let prints_it_anyway = |span: &Span| {
        let writes = result.before().traces().flat_map(|trace| &trace.writes).filter(|write| write.span == *span);
        writes.filter_map(|write| write.printed.as_ref()?.as_str()).any(|printed| printed.contains(payload.text))
    };
    let original = result.before().cluster.text_at(&result.experiment.probe.edit.field()).unwrap_or_default();
    let mut warnings = Vec::new();
    for instance in result.after.outcome.instances() {
        for traced in RenderOutput::of(&instance.reconciliation).flat_map(RenderOutput::traced) {
            let splice = Splice::find(&traced, payload, &original, |span| !prints_it_anyway(span));
            let is_absorbed = |harm: &Harm| matches!(harm, Harm::Retyped(_)) && chart_absorbs(result, instance);
            let harmed = splice.harmed().into_iter().filter(|(_, harm)| !is_absorbed(harm));
            for (printer, harm) in harmed {
                let placement = placement_of(&printer, &traced, payload);
                let warning = warning(result, instance, printer.span(), harm).help(advice(&printer, placement));
                warnings.push(warning.caused_by(Defect::Unquoted { printer, placement }));
            }
        }
    }
    warnings
}

/// Whether a chart renders the same forms as before, as it does when it quotes a value that reached it as a number.
fn chart_absorbs(result: &ProbeResult, instance: &Instance) -> bool {
    instance.reconciliation.chart.is_some()
        && result.counterpart(instance).is_some_and(|earlier| forms_of(earlier) == forms_of(instance))
}

fn warning(result: &ProbeResult, instance: &Instance, site: &Span, harm: Harm) -> Diagnostic {
    let consequence = match harm {
        Harm::Retyped(found) => format!("turns this value into {found}"),
        Harm::Restructured => "changes the structure of the rendered YAML".into(),
        Harm::Broken => "breaks the rendered YAML".into(),
    };
    let warning = result.warning(&consequence, site);
    match instance.phase() {
        Phase::Failed => warning.note(format!("that fails {}", result.impact(instance))),
        Phase::Ready
            if instance.reconciliation.objects.iter().any(|object| is_unchecked(object, result.runner.actual)) =>
        {
            warning.note("whether the API server takes the result may depend on a CRD that is not in sight")
        }
        Phase::Ready => warning.note("the instance stays Ready, and applies the result"),
    }
}

const fn advice(printer: &Printer, placement: Placement) -> &'static str {
    match (printer, placement) {
        (_, Placement::Fragment) => "parse the text and print it again: `| mustFromJson | toJson`",
        (_, Placement::BlockScalar) => {
            "indent every line of the value with `| indent N | trim`, where N is the indentation of this line"
        }
        (Printer::Call(_), Placement::Whole) => "quote the argument, as in `printf \"key: %s\" (quote $name)`",
        (Printer::Call(_), _) => {
            "build the whole value first and quote that, as in `printf \"key: %s\" (print \"prefix-\" $name | quote)`"
        }
        (_, Placement::Whole) => "end the action with `| quote`",
        (_, Placement::Indented) => "pipe the value to `quote` before it is indented",
        (_, Placement::Quoted) => "remove the quotes around the action, and end it with `| quote`",
        (_, Placement::Part) => {
            "build the whole value in one action and quote that, as in `printf \"prefix-%s\" $name | quote`"
        }
    }
}

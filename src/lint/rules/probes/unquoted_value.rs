//! `unquoted-value`: a string that is printed where YAML can read it as something else.

mod splice;

use super::{Method, Probe};
use crate::json;
use crate::lint::probe::comparison::Comparison;
use crate::lint::probe::edit::Edit;
use crate::lint::probe::reading::Baseline;
use crate::lint::probe::scene::Field;
use crate::lint::probe::shape::StringConstraint;
use crate::lint::probe::stage::Stage;
use crate::lint::probe::trial::outputs;
use crate::lint::{Check, Rule};
use crate::operator::{Failure, Instance, Phase};
use crate::source::{Diagnostic, Severity, Span};
use crate::value::{FieldPath, Str, Value};
use splice::{Effect, Form, Splice};

pub(super) const RULE: Rule = Rule {
    id: "unquoted-value",
    severity: Severity::Warning,
    text: include_str!("unquoted_value.md"),
    check: Check::Probe,
};

pub(super) const METHOD: Method = Method { rule: &RULE, probes, verdict };

/// Whole texts that YAML reads as another type. A name that must start with a letter can still be one of the last two.
const RETYPED: [&str; 3] = ["1234", "true", "null"];

/// Endings that break out of a plain scalar, of any scalar, and of one in single or in double quotes.
const STRUCTURAL: [&str; 4] = [COLON, "\n---\nmore", "x'y", "x\"y"];

const COLON: &str = ": more";

/// The harmful part of a planted text, and what stood in its place before.
pub(super) struct Bait {
    text: &'static str,
    replaces: Str,
    /// Whether it follows a list or a mapping that one of many objects supplies as text.
    follows_fragment: bool,
}

fn probes(baseline: &Baseline, stage: &Stage) -> Vec<Probe> {
    let mut probes = Vec::new();
    for (field, text, wording) in baseline.texts(stage) {
        let is_listed = baseline.lists(&field.object);
        let is_identity = matches!(field.words()[..], ["metadata", "name" | "namespace"]);
        if wording == StringConstraint::Fixed || (is_identity && !is_listed) {
            continue;
        }
        let parsed = json::parse(&text, json::Numbers::Kubernetes).ok().filter(|parsed| parsed.depth() > 0);
        probes.extend(baited(&text, is_listed && parsed.is_some()).map(|(text, bait)| probe(field, text, bait)));
        for (parsed, path, inner) in parsed.iter().filter_map(first_string) {
            let inside = |text| json::to_string(&parsed.with_at(&path, text)).into();
            probes.extend(baited(&inner, false).map(|(text, bait)| probe(field, inside(text), bait)));
        }
    }
    probes
}

fn probe(field: &Field, text: Str, bait: Bait) -> Probe {
    Probe { edit: Edit::text(field, text), bait: Some(bait) }
}

/// Each text to plant in place of `text`.
fn baited(text: &Str, is_fragment: bool) -> impl Iterator<Item = (Str, Bait)> {
    let retyped = RETYPED.map(|new| (new.into(), Bait { text: new, replaces: text.clone(), follows_fragment: false }));
    let extended = STRUCTURAL.map(|ending| {
        (format!("{text}{ending}").into(), Bait { text: ending, replaces: Str::EMPTY, follows_fragment: is_fragment })
    });
    retyped.into_iter().chain(extended)
}

/// A template that parses JSON from an annotation may print the strings in it.
fn first_string(parsed: &Value) -> Option<(&Value, FieldPath, Str)> {
    let mut first = None;
    parsed.walk(&mut |path, value| {
        if let (None, Value::Str(text)) = (&first, value) {
            first = Some((parsed, path.clone(), text.clone()));
        }
    });
    first
}

fn verdict(comparison: &Comparison) -> Vec<Diagnostic> {
    let Some(bait) = &comparison.experiment.probe.bait else { return Vec::new() };
    // A place that prints the same text without the edit proves nothing by printing it now.
    let prints_it_anyway = |span: &Span| {
        let writes = comparison.before().traces().flat_map(|trace| &trace.writes).filter(|write| write.span == *span);
        writes.filter_map(|write| write.printed.as_ref()?.as_str()).any(|printed| printed.contains(bait.text))
    };
    let original = comparison.before().scene.text_at(&comparison.experiment.probe.edit.field()).unwrap_or_default();
    let mut warnings = Vec::new();
    for instance in comparison.after.outcome.instances() {
        for (output, trace) in outputs(&instance.reconciliation) {
            let splice = Splice::find(output.text(), trace, bait, &original, |span| !prints_it_anyway(span));
            let is_absorbed =
                |effect: &Effect| matches!(effect, Effect::Retyped(_)) && chart_absorbs(comparison, instance);
            let harmed = splice.harmed().into_iter().filter(|(_, effect)| !is_absorbed(effect));
            warnings.extend(harmed.map(|(site, effect)| warning(comparison, instance, &site, effect)));
        }
    }
    warnings.extend(broken_charts(comparison).filter(|_| bait.text == COLON));
    warnings
}

/// Whether a chart renders the same forms as before, as it does when it quotes a value that reached it as a number.
fn chart_absorbs(comparison: &Comparison, instance: &Instance) -> bool {
    let forms = |instance: &Instance| {
        instance.reconciliation.objects.iter().map(|object| Form::of(object.value())).collect::<Vec<_>>()
    };
    instance.reconciliation.chart.is_some()
        && comparison.counterpart(instance).is_some_and(|earlier| forms(earlier) == forms(instance))
}

/// A chart that prints broken YAML leaves no output to look at. A stray colon is noticed on its own line, though.
fn broken_charts(comparison: &Comparison) -> impl Iterator<Item = Diagnostic> {
    comparison.new_faults().filter_map(|fault| {
        let Failure::Chart(error) = fault.failure else { return None };
        Some(warning(comparison, fault.instance, &error.yaml()?.span, Effect::Broken))
    })
}

fn warning(comparison: &Comparison, instance: &Instance, site: &Span, effect: Effect) -> Diagnostic {
    let consequence = match effect {
        Effect::Retyped(found) => format!("turns this value into {found}"),
        Effect::Restructured => "changes the structure of the rendered YAML".into(),
        Effect::Broken => "breaks the rendered YAML".into(),
    };
    let warning = comparison.warning(&consequence, site);
    let warning = match instance.phase() {
        Phase::Failed => warning.note(format!("that fails {}", comparison.casualties(instance))),
        Phase::Ready => warning.note("the instance stays Ready, and applies the result"),
    };
    warning.help(advice(site, comparison.experiment.probe.bait.as_ref()))
}

/// `quote` works only where the action is the whole value.
fn advice(site: &Span, bait: Option<&Bait>) -> &'static str {
    let line = site.enclosing_line();
    let (before, after) = line.text().split_once(site.first_line().text()).unwrap_or_default();
    let starts_value =
        before.trim().is_empty() || before.ends_with([' ', '[']) && before.trim_end().ends_with([':', '-', ',', '[']);
    let ends_value = after.trim().is_empty() || after.trim_start().starts_with([',', '}', ']', ':']);
    match bait {
        Some(bait) if bait.follows_fragment => "parse the text and print it again: `| mustFromJson | toJson`",
        _ if starts_value && ends_value => "end the action with `| quote`",
        _ => "build the whole value in one action and quote that, as in `printf \"prefix-%s\" $name | quote`",
    }
}

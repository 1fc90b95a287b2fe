//! Findings for a terminal.

use super::View;
use crate::lint::Report;
use crate::report::{Tone, draw, escape};
use crate::source::Severity;
use crate::text::{counted, some_of};

pub(super) fn write(report: &Report, view: View) -> String {
    let findings = report.findings.iter().map(|finding| draw(&finding.diagnostic, view.mask, view.palette) + "\n");
    findings.chain([summary(report, view)]).collect()
}

/// A line on how much was looked at, and one on how much was found.
pub(super) fn summary(report: &Report, view: View) -> String {
    let severities = [Severity::Error, Severity::Warning, Severity::Note];
    let present = severities.into_iter().filter(|severity| report.count(*severity) > 0);
    let counts: Vec<_> = present
        .map(|severity| view.palette.paint(severity.into(), counted(report.count(severity), severity.name())))
        .collect();
    let mut total = if counts.is_empty() { view.palette.paint(Tone::Good, "No findings") } else { counts.join(", ") };
    if report.allowed > 0 {
        total += &format!(" ({} allowed by comments)", report.allowed);
    }
    if let Some(worst) = report.findings.iter().min_by_key(|finding| finding.diagnostic.severity) {
        total += &format!(". `fanout explain {}` says more about a rule", worst.rule);
    }
    format!("{}\n{total}.\n", view.palette.paint(Tone::Faint, extent(report, view)))
}

fn extent(report: &Report, view: View) -> String {
    let (instances, objects) = (counted(report.instances, "instance"), counted(report.objects, "rendered object"));
    let mut text = format!("Checked {instances} and {objects}.");
    if report.unchecked_objects > 0 {
        text += &format!(" No schema was known for {}.", counted(report.unchecked_objects, "object"));
    }
    let Some(probing) = &report.probing else { return text };
    if probing.probes > 0 {
        text += &format!(" Ran {}.", counted(probing.probes, "probe"));
    }
    let branching = report.reach.iter().filter(|reach| reach.branches > 0);
    let reach = some_of(branching.map(|it| format!("{} {}/{}", it.template, it.reached, it.branches)), 6);
    if !reach.is_empty() {
        text += &format!(" Branches reached: {}.", escape::terminal(&view.mask.text(&reach)));
    }
    if probing.is_capped {
        text += " Probing stopped early and may have missed something: raise `--max-probes`.";
    }
    text
}

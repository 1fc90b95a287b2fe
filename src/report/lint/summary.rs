//! The last lines of the formats for people.

use super::View;
use crate::lint::Report;
use crate::report::{Tone, escape};
use crate::source::{Applicability, Severity};
use crate::text::{counted, some_of};

/// A line on how much was looked at, and one on how much was found.
pub(super) fn write(report: &Report, view: View) -> String {
    let severities = [Severity::Error, Severity::Warning, Severity::Note];
    let present = severities.into_iter().filter(|severity| report.count(*severity) > 0);
    let counts: Vec<_> = present
        .map(|severity| view.palette.paint(severity.into(), counted(report.count(severity), severity.name())))
        .collect();
    let mut total = if counts.is_empty() { view.palette.paint(Tone::Good, "No findings") } else { counts.join(", ") };
    let hidden = [(report.allowed, "allowed by comments"), (report.baselined.len(), "in the baseline")];
    let hidden: Vec<_> =
        hidden.iter().filter(|(count, _)| *count > 0).map(|(count, why)| format!("{count} {why}")).collect();
    if !hidden.is_empty() {
        total += &format!(" ({})", hidden.join(", "));
    }
    if let Some(worst) = report.findings.iter().min_by_key(|finding| finding.diagnostic.severity) {
        total += &format!(". `fanout explain {}` says more about a rule", worst.rule);
    }
    format!("{}\n{total}.\n{}", view.palette.paint(Tone::Faint, extent(report, view)), fixes(report))
}

/// A line on what `--fix` would do, where there is anything to say.
fn fixes(report: &Report) -> String {
    if report.untried_fixes.is_none() {
        return match report.findings.iter().filter(|finding| finding.may_have_fix()).count() {
            0 => String::new(),
            count => format!(
                "{} may have a fix: `--diff` shows the edits, and `--fix` makes them.\n",
                counted(count, "finding")
            ),
        };
    }
    let fixes = report.findings.iter().filter_map(|finding| finding.diagnostic.fix());
    match fixes.filter(|fix| fix.applicability == Applicability::Unsafe).count() {
        0 => String::new(),
        count => format!(
            "`--unsafe-fixes` mends {} more, with edits that may change what is rendered or grant more.\n",
            count
        ),
    }
}

fn extent(report: &Report, view: View) -> String {
    let (instances, objects) = (counted(report.instances, "instance"), counted(report.objects, "rendered object"));
    let mut text = format!("Checked {instances} and {objects}.");
    if report.unchecked_objects > 0 {
        text += &format!(" No schema was known for {}.", counted(report.unchecked_objects, "object"));
    }
    let Some(probing) = &report.probing else { return text + " Probing was off." };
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

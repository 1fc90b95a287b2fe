//! What is said beside the findings: what was not read, rendered or tried.

use super::probe::Probing;
use super::runner::Report;
use crate::input::Project;
use crate::operator::Outcome;
use crate::source::{Diagnostic, Severity};
use crate::text::{counted, some_of};

/// What every command says on standard error, less what a rule has to say here.
pub fn notices(project: &Project, outcome: &Outcome, report: &Report) -> Vec<Diagnostic> {
    let is_reported = |notice: &Diagnostic| {
        let mut unjudged = report.findings.iter().filter(|finding| !finding.is_certain);
        notice.code.is_some() || unjudged.any(|finding| finding.diagnostic.span() == notice.span())
    };
    let unreported = |notices: Vec<Diagnostic>| notices.into_iter().filter(|notice| !is_reported(notice)).collect();
    let without_snapshot = project.request.snapshots.is_empty();
    let of_outcome = match report.probing.as_ref().filter(|probing| without_snapshot && probing.fills_empty_reads()) {
        Some(probing) => beside_samples(outcome, probing),
        None => outcome.notices(),
    };
    [unreported(project.warnings.clone()), unreported(of_outcome), Vec::from_iter(untried_fixes(report))].concat()
}

pub fn untried_fixes(report: &Report) -> Option<Diagnostic> {
    let count = report.untried_fixes.filter(|count| *count > 0)?;
    let message =
        format!("the fixes of {} were not tried, as the limit on trials was reached", counted(count, "finding"));
    Some(
        Diagnostic::new(Severity::Note, message)
            .help("run again with `--fix`, leaving out with `--allow RULE` the rules whose fixes are unsafe"),
    )
}

/// Running with no snapshot is usual, so one line says it.
fn beside_samples(outcome: &Outcome, probing: &Probing) -> Vec<Diagnostic> {
    let absent = outcome.absent_kinds();
    let kinds = some_of(absent.iter().map(|kind| &kind.kind), 5);
    let which = if absent.is_empty() { String::new() } else { format!(" ({kinds})") };
    let message =
        format!("there is no snapshot, so the templates ran only on made-up objects{which}; pass one with `-s`");
    let samples: Vec<_> = probing.samples.iter().map(|(_, sample)| sample).collect();
    [vec![Diagnostic::new(Severity::Note, message)], outcome.notices_beside(&samples)].concat()
}

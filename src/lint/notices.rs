//! What is said beside the findings: what was not read, rendered or tried.

use super::probe::Probing;
use super::runner::Report;
use crate::input::Project;
use crate::operator::Outcome;
use crate::source::{Diagnostic, Severity};
use crate::text::counted;

/// What every command says on standard error, less what a rule has to say here.
pub fn notices(project: &Project, outcome: &Outcome, report: &Report) -> Vec<Diagnostic> {
    let is_reported = |notice: &Diagnostic| {
        let mut unjudged = report.findings.iter().filter(|finding| !finding.is_certain);
        notice.code.is_some() || unjudged.any(|finding| finding.diagnostic.span() == notice.span())
    };
    let unreported = |notices: Vec<Diagnostic>| notices.into_iter().filter(|notice| !is_reported(notice)).collect();
    let (of_files, mut of_outcome): (Vec<_>, Vec<_>) =
        (unreported(project.warnings.clone()), unreported(outcome.notices()));
    let has_synthetic_objects = report.probing.as_ref().is_some_and(Probing::fills_empty_reads);
    if project.request.snapshots.is_empty() && has_synthetic_objects {
        of_outcome = vec![without_snapshot(&of_outcome)];
    }
    [of_files, of_outcome, untried_fixes(report).into_iter().collect()].concat()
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

/// Running with no snapshot is usual, so what follows from that is said in one line each.
fn without_snapshot(notices: &[Diagnostic]) -> Diagnostic {
    let mut note = Diagnostic::new(
        Severity::Note,
        "there is no snapshot, so only probes, on made-up objects, show what the templates do",
    );
    note.notes.extend(notices.iter().map(|notice| match notice.span() {
        Some(span) => format!("{span}: {}", notice.message),
        None => notice.message.clone(),
    }));
    note.help("`fanout snapshot` captures what they read from a cluster; pass that with `-s`")
}

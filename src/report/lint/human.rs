//! Findings for a terminal.

use super::{View, summary};
use crate::lint::Report;
use crate::report::draw;
use crate::source::{Applicability, Diagnostic, Help};

pub(super) fn write(report: &Report, view: View) -> String {
    let diagnostics = report.findings.iter().map(|finding| with_flags(finding.diagnostic.clone()));
    let drawn = diagnostics.map(|diagnostic| draw(&diagnostic, view.mask, view.palette) + "\n");
    drawn.chain([summary::write(report, view)]).collect()
}

/// Says of a fix which flags make it.
fn with_flags(mut diagnostic: Diagnostic) -> Diagnostic {
    for help in &mut diagnostic.help {
        if let Help::Fix(fix) = help {
            let flags = if fix.applicability == Applicability::Safe { "--fix" } else { "--fix --unsafe-fixes" };
            *help = format!("`{flags}` would {}", fix.description).into();
        }
    }
    diagnostic
}

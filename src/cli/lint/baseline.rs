//! `--baseline` and `--update-baseline`.

use std::path::Path;

use super::shown;
use crate::cli::session::Session;
use crate::input::real_path;
use crate::lint::{BaselineFile, Report};
use crate::output;
use crate::report::Mask;
use crate::source::{Diagnostic, Severity};
use crate::text::counted;

/// Writes the findings to the baseline, after which they are no longer reported.
pub(super) fn update(
    path: &Path,
    baseline: &BaselineFile,
    report: &mut Report,
    mask: &Mask,
    session: &Session,
) -> Result<(), Diagnostic> {
    if report.is_incomplete() {
        session.console.say(&format!("{} is left as it was, as a part of the input could not be read.", shown(path)));
        return Ok(());
    }
    let text = baseline.text_with(&report.findings, |message| mask.text(message).into_owned());
    output::replace(&real_path(path), text.as_bytes())?;
    session.wrote(path);
    session.console.say(&format!("Wrote {} to {}.", counted(report.findings.len(), "finding"), shown(path)));
    report.baselined = std::mem::take(&mut report.findings);
    Ok(())
}

/// An entry that is left over would hide its finding if that came back.
pub(super) fn stale_entries(path: &Path, baseline: &BaselineFile, report: &Report) -> Option<Diagnostic> {
    let count = baseline.size().saturating_sub(report.baselined.len());
    (count > 0 && !report.is_incomplete()).then(|| {
        let message = format!("{} lists {} that this run did not find", path.display(), counted(count, "finding"));
        Diagnostic::new(Severity::Note, message).help("`--update-baseline` drops those that were mended")
    })
}

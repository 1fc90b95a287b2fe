//! `--fix` and `--diff`.

use crate::cli::session::{Exit, Session, Stop};
use crate::grouping::grouped;
use crate::lint::fix::Fixed;
use crate::lint::{Analysis, untried_fixes};
use crate::output;
use crate::report::escape;
use crate::report::lint::patch;
use crate::source::{Diagnostic, Severity};
use crate::text::{counted, some_of};

const INCOMPLETE: &str = "A part of the input could not be read, so nothing was fixed.";

/// Writes each file in one step. Gives what remains, and how many findings were mended.
pub(super) fn write_fixes(fixed: Fixed, session: &Session) -> Result<(Analysis, usize), Diagnostic> {
    for file in &fixed.files {
        if session.files().bytes(file.id.path())? != file.before {
            let error = Diagnostic::error(format!("{} changed while its fixes were being tried", file.name));
            return Err(error.note("no file was written").help("run again"));
        }
        if file.id.path().metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
            let error = Diagnostic::error(format!("{} has fixes, and is read-only", file.name));
            return Err(error.note("no file was written").help("make it writable, or print the fixes with `--diff`"));
        }
    }
    for file in &fixed.files {
        output::replace(file.id.path(), &file.after)?;
        session.wrote(file.id.path());
    }
    if fixed.remaining.report.is_incomplete() {
        session.console.say(INCOMPLETE);
    } else if !fixed.files.is_empty() {
        session.console.say(&format!("Fixed {}.", extent(&fixed)));
    }
    Ok((fixed.remaining, fixed.rules.len()))
}

pub(super) fn print_patch(fixed: Fixed, session: &Session) -> Result<Exit, Stop> {
    let (console, report) = (&session.console, &fixed.remaining.report);
    let mask = console.mask([&fixed.remaining.outcome]);
    let patch = patch::write(&fixed.files, &mask, console.palette);
    console.print(patch.bytes)?;

    let unread = report.findings.iter().filter(|finding| finding.is_about_unread_input());
    let mut notices: Vec<_> = unread.map(|finding| finding.diagnostic.clone()).chain(untried_fixes(report)).collect();
    if patch.is_masked {
        let note = Diagnostic::new(Severity::Note, "a secret is masked in this patch, so it does not apply");
        notices.push(note.help("use `--fix`, or pass `--show-secrets`"));
    }
    console.report(&notices, &mask);

    if report.is_incomplete() {
        console.say(INCOMPLETE);
        return Ok(Exit::CannotRun);
    }

    let mut summary =
        if fixed.files.is_empty() { "Nothing to fix.".to_owned() } else { format!("Would fix {}.", extent(&fixed)) };
    if !report.findings.is_empty() {
        summary += &format!(" That leaves {}", counted(report.findings.len(), "finding"));
        summary += &match report.findings.iter().filter(|finding| finding.diagnostic.fix().is_some()).count() {
            0 => ".".to_owned(),
            count => format!(", of which `--unsafe-fixes` mends {count}."),
        };
    }
    console.say(&summary);
    Ok(Exit::found_if(!fixed.files.is_empty()))
}

/// As in `3 findings in a.yaml (2 optional-key, 1 unquoted-value)`.
fn extent(fixed: &Fixed) -> String {
    let files = some_of(fixed.files.iter().map(|file| escape::terminal(&file.name)), 5);
    let by_rule = grouped(fixed.rules.iter().map(|rule| (rule, rule)));
    let rules: Vec<_> = by_rule.iter().map(|alike| format!("{} {}", alike.len(), alike[0])).collect();
    format!("{} in {files} ({})", counted(fixed.rules.len(), "finding"), rules.join(", "))
}

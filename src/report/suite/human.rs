//! Test results for a terminal: a line for each case, then the failures, then the counts.

use super::masking::found;
use crate::json;
use crate::report::diff::field_lines;
use crate::report::{self, Mask, Palette, Tone, escape};
use crate::suite::{CaseFailure, CaseResult, Counterexample, Evidence, Mismatch, Results, SuiteResult, Verdict};
use crate::text::counted;
use crate::yaml;

/// Of one failure. More are counted, and JSON has them all.
const MAX_MISMATCHES: usize = 10;

/// In characters, for a value that is shown as it was found.
const LONGEST_VALUE: usize = 400;

pub fn draw(results: &Results, mask: &Mask, palette: Palette) -> String {
    let safe = |text: &str| escape::terminal(&mask.text(text)).into_owned();
    let mut text = String::new();
    for SuiteResult { name, file, cases } in &results.suites {
        let file = file.display().to_string();
        let place =
            if *name == file { String::new() } else { format!("  {}", palette.paint(Tone::Faint, safe(&file))) };
        text += &format!("{}{place}\n", palette.paint(Tone::Strong, safe(name)));
        text.extend(cases.iter().map(|case| format!("  {} {}\n", badge(case.verdict(), palette), safe(&case.name))));
    }
    for suite in &results.suites {
        for case in suite.cases.iter().filter(|case| case.verdict() != Verdict::Passed) {
            let title = palette.paint(Tone::Strong, safe(&format!("{} > {}", suite.name, case.name)));
            text += &format!("\n── {title}\n{}", problems(case, mask, palette));
        }
    }
    text + "\n" + &summary(results, palette) + "\n"
}

fn badge(verdict: Verdict, palette: Palette) -> String {
    match verdict {
        Verdict::Passed => palette.paint(Tone::Good, "ok   "),
        Verdict::Failed => palette.paint(Tone::Bad, "FAIL "),
        Verdict::CannotRun => palette.paint(Tone::Bad, "ERROR"),
    }
}

/// Everything that is wrong with a case.
pub(super) fn problems(case: &CaseResult, mask: &Mask, palette: Palette) -> String {
    let errors = case.errors.iter().map(|error| report::draw(error, mask, palette));
    let failures = case.failures.iter().map(|it| failure(it, mask, palette));
    errors
        .chain(failures)
        .chain(case.counterexample.iter().map(|it| counterexample(it, mask)))
        .collect::<Vec<_>>()
        .join("\n")
}

/// The keys are indented as those of a case, so that they can be pasted.
fn counterexample(Counterexample { seed, run, keys }: &Counterexample, mask: &Mask) -> String {
    let keys = escape::terminal_lines(&yaml::to_string(&mask.value(keys)), "    ");
    format!(
        "`fuzz` found this in run {run}, with the seed {seed}. To keep it, add these keys to a case:\n\n    {keys}\n"
    )
}

/// The mismatches stand between the excerpts and the advice.
fn failure(failure: &CaseFailure, mask: &Mask, palette: Palette) -> String {
    let (mut without_help, whole) = (failure.diagnostic.clone(), report::draw(&failure.diagnostic, mask, palette));
    without_help.help.clear();
    let mut text = report::draw(&without_help, mask, palette);
    let help = whole.get(text.len()..).unwrap_or_default();
    for shown in failure.mismatches.iter().take(MAX_MISMATCHES) {
        text.extend(mismatch(shown, mask, palette).iter().map(|line| format!("  {line}\n")));
    }
    if let Some(more @ 1..) = failure.mismatches.len().checked_sub(MAX_MISMATCHES) {
        text += &format!("  ... and {more} more\n");
    }
    text + help
}

fn mismatch(mismatch: &Mismatch, mask: &Mask, palette: Palette) -> Vec<String> {
    let sentence = escape::terminal(&mask.text(&format!("{} {}", mismatch.object, mismatch.problem))).into_owned();
    let (heading, details) = match (&mismatch.evidence, found(&mismatch.evidence, mask)) {
        (_, Some(value)) => {
            let whole = json::to_string(&value);
            let shown: String = whole.chars().take(LONGEST_VALUE).collect();
            let ellipsis = if shown.len() < whole.len() { "…" } else { "" };
            (format!("{sentence}:"), vec![format!("{}{ellipsis}", escape::terminal(&shown))])
        }
        (Evidence::Fields(fields), _) => (
            format!("{sentence} {}", palette.paint(Tone::Faint, "(expected → actual)")),
            field_lines(fields, mask, palette),
        ),
        _ => (sentence, Vec::new()),
    };
    std::iter::once(heading).chain(details.iter().map(|line| format!("  {line}"))).collect()
}

fn summary(results: &Results, palette: Palette) -> String {
    let mut parts = vec![palette.paint(Tone::Good, format_args!("{} passed", results.count(Verdict::Passed)))];
    let others = [
        (results.count(Verdict::Failed), "failed", Tone::Bad),
        (results.count(Verdict::CannotRun), "could not run", Tone::Bad),
        (results.filtered_out, "filtered out", Tone::Faint),
    ];
    let others = others.into_iter().filter(|(count, ..)| *count > 0);
    parts.extend(others.map(|(count, what, tone)| palette.paint(tone, format_args!("{count} {what}"))));
    format!("{}: {}", counted(results.suites.len(), "suite"), parts.join(", "))
}

//! Test results for scripts. `docs/testing.md` lists the keys, none of which may change.

use serde_json::{Value as Json, json};

use crate::compare::FieldChange;
use crate::report::Mask;
use crate::report::diff::{located, masked_path, masked_sides};
use crate::report::objects::Format;
use crate::source::Diagnostic;
use crate::suite::{CaseResult, Coverage, Evidence, Failure, FileCoverage, Mismatch, Results, SuiteResult, Verdict};

pub fn write(results: &Results, mask: &Mask) -> Vec<u8> {
    let report = json!({
        "summary": {
            "passed": results.count(Verdict::Passed),
            "failed": results.count(Verdict::Failed),
            "errored": results.count(Verdict::CannotRun),
            "filteredOut": results.filtered_out,
        },
        "suites": each(&results.suites, |it| suite(it, mask)),
        "updated": each(&results.goldens, |golden| golden.path.display().to_string().into()),
        "coverage": results.coverage.as_ref().map(coverage),
    });
    Format::Json.single(&report.into())
}

fn each<T>(items: impl IntoIterator<Item = T>, convert: impl Fn(T) -> Json) -> Json {
    items.into_iter().map(convert).collect()
}

fn suite(suite: &SuiteResult, mask: &Mask) -> Json {
    let cases = each(&suite.cases, |it| case(it, mask));
    json!({"name": mask.text(&suite.name), "file": suite.file.display().to_string(), "cases": cases})
}

fn case(case: &CaseResult, mask: &Mask) -> Json {
    let status = match case.verdict() {
        Verdict::Passed => "passed",
        Verdict::Failed => "failed",
        Verdict::CannotRun => "errored",
    };
    json!({
        "name": mask.text(&case.name),
        "line": case.span.line(),
        "status": status,
        "failures": each(&case.failures, |it| failure(it, mask)),
        "errors": each(&case.errors, |error| diagnostic(error, mask)),
    })
}

fn diagnostic(diagnostic: &Diagnostic, mask: &Mask) -> Json {
    let texts = |texts| each(texts, |text: &String| mask.text(text).into());
    let mut written = json!(located(diagnostic, mask));
    written["notes"] = texts(&diagnostic.notes);
    written["help"] = each(&diagnostic.help, |help| mask.text(&help.to_string()).into());
    written
}

fn failure(failure: &Failure, mask: &Mask) -> Json {
    let mut written = diagnostic(&failure.diagnostic, mask);
    written["step"] = failure.step.into();
    written["objects"] = each(&failure.mismatches, |it| mismatch(it, mask));
    written
}

fn mismatch(Mismatch { object, problem, evidence, .. }: &Mismatch, mask: &Mask) -> Json {
    let mut written = json!({
        "kind": object.kind.kind,
        "namespace": mask.string(&object.namespace),
        "name": mask.string(&object.name),
        "problem": mask.text(problem),
    });
    if let Some(value) = super::found(evidence, mask) {
        written["actual"] = value.to_serde();
    } else if let Evidence::Fields(fields) = evidence {
        written["fields"] = each(fields, |it| field(it, mask));
    }
    written
}

fn field(field: &FieldChange, mask: &Mask) -> Json {
    let [expected, actual] = masked_sides(field, mask);
    json!({"path": masked_path(field, mask), "expected": expected, "actual": actual})
}

fn coverage(coverage: &Coverage) -> Json {
    let files = each(&coverage.0, |(path, measured)| file(path, measured));
    json!({"lines": coverage.line_share(), "branches": coverage.branch_share(), "files": files})
}

fn file(path: &str, file: &FileCoverage) -> Json {
    let lines = file.lines.iter().filter(|(_, runs)| **runs == 0);
    let branches = file.branches.iter().filter(|(_, branch)| branch.arms().contains(&0));
    json!({
        "file": path,
        "lines": file.line_share(),
        "branches": file.branch_share(),
        "uncoveredLines": each(lines, |(line, _)| (*line).into()),
        "uncoveredBranches": each(branches, |(at, branch)| {
            json!({"line": at.line, "column": at.column, "entered": branch.taken, "skipped": branch.skipped})
        }),
    })
}

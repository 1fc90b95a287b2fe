//! Test results for scripts. `docs/testing.md` lists the keys, which later releases only add to.

use std::borrow::Cow;

use serde::Serialize;

use super::masking::found;
use crate::report::diff::{masked_path, masked_sides};
use crate::report::{Mask, json_document};
use crate::source::{Diagnostic, Position};
use crate::suite::{self, Evidence, Results, Share, Verdict};
use crate::value::Value;

#[derive(Serialize)]
struct Document<'a> {
    summary: Summary,
    suites: Vec<Suite<'a>>,
    updated: Vec<String>,
    coverage: Option<Coverage<'a>>,
    mutation: Option<Mutation<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Summary {
    passed: usize,
    failed: usize,
    errored: usize,
    filtered_out: usize,
}

#[derive(Serialize)]
struct Suite<'a> {
    name: Cow<'a, str>,
    file: String,
    cases: Vec<Case<'a>>,
}

#[derive(Serialize)]
struct Case<'a> {
    name: Cow<'a, str>,
    line: usize,
    status: &'static str,
    failures: Vec<Failure<'a>>,
    errors: Vec<Message<'a>>,
    counterexample: Option<Counterexample>,
}

#[derive(Serialize)]
struct Message<'a> {
    message: Cow<'a, str>,
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    notes: Vec<Cow<'a, str>>,
    help: Vec<String>,
}

#[derive(Serialize)]
struct Failure<'a> {
    #[serde(flatten)]
    message: Message<'a>,
    step: Option<usize>,
    objects: Vec<Mismatch<'a>>,
}

#[derive(Serialize)]
struct Mismatch<'a> {
    kind: String,
    namespace: String,
    name: String,
    problem: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actual: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fields: Option<Vec<FieldDifference>>,
}

#[derive(Serialize)]
struct FieldDifference {
    path: String,
    expected: Option<Value>,
    actual: Option<Value>,
}

#[derive(Serialize)]
struct Counterexample {
    seed: usize,
    run: usize,
    #[serde(flatten)]
    keys: Value,
}

#[derive(Serialize)]
struct Coverage<'a> {
    lines: Share,
    branches: Share,
    files: Vec<FileCoverage<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FileCoverage<'a> {
    file: &'a str,
    lines: Share,
    branches: Share,
    uncovered_lines: Vec<usize>,
    uncovered_branches: Vec<Branch>,
}

#[derive(Serialize)]
struct Branch {
    line: usize,
    column: usize,
    entered: usize,
    skipped: usize,
}

#[derive(Serialize)]
struct Mutation<'a> {
    killed: usize,
    total: usize,
    survivors: Vec<Survivor<'a>>,
}

#[derive(Serialize)]
struct Survivor<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    edit: Cow<'a, str>,
    covered: bool,
}

pub fn write(results: &Results, mask: &Mask) -> Vec<u8> {
    let suites = results.suites.iter().map(|suite| Suite {
        name: mask.text(&suite.name),
        file: suite.file.display().to_string(),
        cases: suite.cases.iter().map(|it| case(it, mask)).collect(),
    });
    json_document(&Document {
        summary: Summary {
            passed: results.count(Verdict::Passed),
            failed: results.count(Verdict::Failed),
            errored: results.count(Verdict::CannotRun),
            filtered_out: results.filtered_out,
        },
        suites: suites.collect(),
        updated: results.goldens.iter().map(|golden| golden.path.display().to_string()).collect(),
        coverage: results.coverage.as_ref().map(coverage),
        mutation: results.mutation.as_ref().map(|it| mutation(it, mask)),
    })
}

fn case<'a>(case: &'a suite::CaseResult, mask: &Mask) -> Case<'a> {
    let failures = case.failures.iter().map(|failure| Failure {
        message: message(&failure.diagnostic, mask),
        step: failure.step,
        objects: failure.mismatches.iter().map(|it| mismatch(it, mask)).collect(),
    });
    Case {
        name: mask.text(&case.name),
        line: case.span.line(),
        status: match case.verdict() {
            Verdict::Passed => "passed",
            Verdict::Failed => "failed",
            Verdict::CannotRun => "errored",
        },
        failures: failures.collect(),
        errors: case.errors.iter().map(|error| message(error, mask)).collect(),
        counterexample: case.counterexample.as_ref().map(|found| Counterexample {
            seed: found.seed,
            run: found.run,
            keys: mask.value(&found.keys),
        }),
    }
}

fn message<'a>(diagnostic: &'a Diagnostic, mask: &Mask) -> Message<'a> {
    let span = diagnostic.span();
    Message {
        message: mask.text(&diagnostic.message),
        file: span.map(|span| span.source().name()),
        line: span.map(|span| span.start().line),
        column: span.map(|span| span.start().column),
        notes: diagnostic.notes.iter().map(|note| mask.text(note)).collect(),
        help: diagnostic.help.iter().map(|help| mask.text(&help.to_string()).into()).collect(),
    }
}

fn mismatch<'a>(suite::Mismatch { object, problem, evidence, .. }: &'a suite::Mismatch, mask: &Mask) -> Mismatch<'a> {
    let difference = |field| {
        let [expected, actual] = masked_sides(field, mask);
        FieldDifference { path: masked_path(field, mask), expected, actual }
    };
    Mismatch {
        kind: mask.string(&object.kind.kind).to_string(),
        namespace: mask.string(&object.namespace).to_string(),
        name: mask.string(&object.name).to_string(),
        problem: mask.text(problem),
        actual: found(evidence, mask),
        fields: if let Evidence::Fields(fields) = evidence {
            Some(fields.iter().map(difference).collect())
        } else {
            None
        },
    }
}

fn coverage(coverage: &suite::Coverage) -> Coverage<'_> {
    let files = coverage.0.iter().map(|(path, file)| {
        let branches = file.branches.iter().filter(|(_, branch)| branch.arms().contains(&0));
        let branches = branches.map(|(&Position { line, column }, it)| Branch {
            line,
            column,
            entered: it.taken,
            skipped: it.skipped,
        });
        FileCoverage {
            file: path,
            lines: file.line_share(),
            branches: file.branch_share(),
            uncovered_lines: file.lines.iter().filter(|(_, runs)| **runs == 0).map(|(line, _)| *line).collect(),
            uncovered_branches: branches.collect(),
        }
    });
    Coverage { lines: coverage.line_share(), branches: coverage.branch_share(), files: files.collect() }
}

fn mutation<'a>(mutation: &'a suite::Mutation, mask: &Mask) -> Mutation<'a> {
    let survivors = mutation.survivors.iter().map(|survivor| {
        let span = survivor.edit.span();
        let Position { line, column } = span.start();
        let edit = mask.text(&survivor.description);
        Survivor { file: span.source().name(), line, column, edit, covered: survivor.is_covered() }
    });
    Mutation { killed: mutation.killed, total: mutation.score().total, survivors: survivors.collect() }
}

//! Test results as JUnit XML: one `testcase` for each matrix combination and operator release.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::human;
use crate::report::{Mask, Palette, escape};
use crate::source::Diagnostic;
use crate::suite::{CaseResult, Results, Verdict};

pub fn write(results: &Results, mask: &Mask) -> Result<String, Diagnostic> {
    let mut report = Report::new("fanout test");
    for suite in &results.suites {
        let name = one_line(&suite.name, mask);
        let mut written = TestSuite::new(&name);
        written.set_time(suite.cases.iter().map(|case| case.duration).sum());
        written.add_test_cases(suite.cases.iter().map(|case| test_case(case, &name, mask)));
        report.add_test_suite(written);
    }
    report.to_string().map_err(|error| Diagnostic::error(format!("cannot write JUnit XML: {error}")))
}

fn test_case(case: &CaseResult, suite: &str, mask: &Mask) -> TestCase {
    let mut status = match case.verdict() {
        Verdict::Passed => TestCaseStatus::success(),
        Verdict::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Verdict::CannotRun => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    if let Some(first) = case.problems().next() {
        status.set_message(one_line(&first.message, mask));
        status.set_description(escape::xml(&human::problems(case, mask, Palette::default())));
    }
    let mut written = TestCase::new(one_line(&case.name, mask), status);
    written.set_classname(suite).set_time(case.duration);
    written.extra.insert("file".into(), one_line(case.span.source().name(), mask).into());
    written.extra.insert("line".into(), case.span.line().to_string().into());
    written
}

fn one_line(text: &str, mask: &Mask) -> String {
    escape::xml(&escape::terminal(&mask.text(text)))
}

//! Findings as JUnit XML: one test case for each, which fails if the finding fails the run.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::entry::Entry;
use crate::report::escape;
use crate::source::Severity;

const NAME: &str = "fanout lint";

pub(super) fn write(entries: &[Entry], is_strict: bool) -> Vec<u8> {
    let mut suite = TestSuite::new(NAME);
    suite.add_test_cases(entries.iter().map(|entry| case(entry, is_strict)));
    // Many readers take a report without tests for a fault.
    if entries.is_empty() {
        suite.add_test_case(TestCase::new("no findings", TestCaseStatus::success()));
    }
    let mut report = Report::new(NAME);
    report.add_test_suite(suite);
    // Only the writer can fail, and a string never does.
    report.to_string().unwrap_or_default().into_bytes()
}

fn case(entry: &Entry, is_strict: bool) -> TestCase {
    let name = entry.place().map_or_else(|| entry.rule.to_owned(), |place| format!("{} at {place}", entry.rule));
    let text = xml_lines(&format!("{}: {}", entry.severity.name(), entry.full_text()));
    let mut case = TestCase::new(xml_lines(&name), TestCaseStatus::success());
    if entry.severity == Severity::Error || (is_strict && entry.severity == Severity::Warning) {
        case.status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        case.status
            .set_message(escape::xml(&escape::terminal(&entry.message)))
            .set_type(entry.rule)
            .set_description(text);
    } else {
        case.set_system_out(text);
    }
    case.set_classname(entry.location.as_ref().map_or_else(|| NAME.to_owned(), |location| xml_lines(&location.file)));
    case
}

fn xml_lines(text: &str) -> String {
    escape::xml(&escape::terminal_lines(text, ""))
}

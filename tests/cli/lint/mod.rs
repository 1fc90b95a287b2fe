//! `lint` and `explain`.

mod access;
mod charts;
mod control;
mod example;
mod failures;
mod fixes;
mod formats;
mod habits;
mod manual;
mod objects;
mod templates;

use std::collections::BTreeSet;

use crate::support::Run;

/// Questions to what `lint -o json` printed.
trait Findings: Sized {
    /// The rule and `SEVERITY FILE:LINE` of each finding.
    fn findings(&self) -> Vec<(String, String)>;

    fn of_rule(&self, rule: &str) -> Vec<String> {
        self.findings().into_iter().filter(|(found, _)| found == rule).map(|(_, place)| place).collect()
    }

    /// The rule's findings are exactly these, each `SEVERITY FILE:LINE`.
    #[track_caller]
    fn finds(self, rule: &str, expected: &[&str]) -> Self {
        assert_eq!(self.of_rule(rule), expected, "{rule} among {:?}", self.findings());
        self
    }

    /// The rule has findings, and each is `SEVERITY FILE`.
    #[track_caller]
    fn finds_in(self, rule: &str, expected: &str) -> Self {
        let found = self.of_rule(rule);
        let files: BTreeSet<_> = found.iter().map(|place| place.rsplit_once(':').unwrap().0).collect();
        assert_eq!(files, BTreeSet::from([expected]), "{rule} among {:?}", self.findings());
        self
    }

    /// Exactly these rules report errors.
    #[track_caller]
    fn has_errors_of(self, rules: &[&str]) -> Self {
        let findings = self.findings();
        let errors = findings.iter().filter(|(_, place)| place.starts_with("error ")).map(|(rule, _)| rule.as_str());
        assert_eq!(errors.collect::<BTreeSet<_>>(), rules.iter().copied().collect(), "{findings:?}");
        self
    }
}

impl Findings for Run {
    fn findings(&self) -> Vec<(String, String)> {
        let describe = |finding: &serde_json::Value| {
            let text = |field: &str| finding[field].as_str().unwrap_or_default();
            (text("rule").into(), format!("{} {}:{}", text("severity"), text("file"), finding["line"]))
        };
        self.json()["diagnostics"].as_array().unwrap().iter().map(describe).collect()
    }
}

//! What a rule is.

use super::{Finding, Subject};
use crate::source::Severity;

/// One kind of fault, with the text that explains it and the check that finds it.
pub struct Rule {
    pub id: &'static str,
    /// That of its findings, unless a finding is milder or a level is set.
    pub severity: Severity,
    /// Markdown for `fanout explain` and `docs/rules.md`: one line that sums the rule up, paragraphs that say why it
    /// matters, and an example under each of the headings `### Bad` and `### Good`.
    pub text: &'static str,
    pub check: Check,
}

/// How the findings of a rule come about.
pub enum Check {
    /// It looks at the input and at what reconciling it gives.
    Always(fn(&Subject) -> Vec<Finding>),
    /// The same, but only when a level is set for the rule.
    OnRequest(fn(&Subject) -> Vec<Finding>),
    /// Probing finds them, for all such rules in one run.
    Probe,
}

impl Rule {
    /// Its findings, unless they are probing's to find.
    pub(super) fn run(&self, subject: &Subject) -> Vec<Finding> {
        match self.check {
            Check::Always(check) | Check::OnRequest(check) => check(subject),
            Check::Probe => Vec::new(),
        }
    }

    /// The first line of its text.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default()
    }
}

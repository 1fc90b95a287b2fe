//! What a rule is.

use super::context::flow::Facts;
use super::context::{Context, Host, ParsedDefinition};
use super::finding::Finding;
use super::probe::{ProbeCheck, Sample};
use crate::operator::Fault;
use crate::source::{Diagnostic, Severity};

/// One kind of fault, with the text that explains it and the checks that find it.
pub struct Rule {
    pub id: &'static str,
    /// The severity of its findings, unless a finding is milder or a level is set.
    pub severity: Severity,
    /// Whether it is off until a level is set for it.
    pub is_opt_in: bool,
    /// Markdown for `fanout explain` and `docs/rules.md`: one line that sums the rule up, paragraphs that say why it
    /// matters, and an example under each of the headings `### Bad` and `### Good`.
    pub text: &'static str,
    pub checks: &'static [Check],
    /// The ids of less specific rules. They stay silent about a line or a failure that this rule reports.
    pub supersedes: &'static [&'static str],
    /// The synthetic clusters on which its checks also run. A rule that depends on what else a cluster holds has none.
    pub samples: &'static [Sample],
}

/// What a rule looks at.
pub enum Check {
    /// One failure of an instance. It is also asked about the failures that a template causes on any synthetic cluster.
    Failure(fn(Fault, &Context) -> Option<Claim>),
    /// The syntax tree of any Go template, a chart's too, with the branches that never ran.
    Syntax(fn(&Facts, Host) -> Vec<Finding>),
    /// One definition, with its declarations, its syntax tree and its instances.
    Definition(fn(&ParsedDefinition) -> Vec<Finding>),
    /// The input, and what reconciling it gives.
    Outcome(fn(&Context) -> Vec<Finding>),
    /// A small cluster before and after one edit.
    Probe(ProbeCheck),
}

/// What a rule makes of a failure that is its to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Certain,
    /// It may not happen on the real cluster, for this reason.
    Uncertain(&'static str),
    /// Its cause is reported at another place, or it only follows from running without a snapshot.
    Silent,
}

impl Rule {
    /// For the fields that a rule leaves out.
    pub(super) const DEFAULTS: Self = Self {
        id: "",
        severity: Severity::Error,
        is_opt_in: false,
        text: "",
        checks: &[],
        supersedes: &[],
        samples: &[],
    };

    /// The first line of its text.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default()
    }

    /// A finding with the severity of this rule, whatever that of `diagnostic`.
    pub fn finding(&self, mut diagnostic: Diagnostic) -> Finding {
        diagnostic.code = Some(self.id);
        diagnostic.severity = self.severity;
        Finding { rule: self.id, diagnostic, counterexample: None, is_certain: true }
    }

    /// The findings of its checks, but for those of failures and probes.
    pub(super) fn run(&self, context: &Context) -> Vec<Finding> {
        let run_check = |check: &Check| match check {
            Check::Syntax(check) => context.syntax_trees().flat_map(|(facts, host)| check(facts, host)).collect(),
            Check::Definition(check) => context.definitions().iter().flat_map(check).collect(),
            Check::Outcome(check) => check(context),
            Check::Failure(_) | Check::Probe(_) => Vec::new(),
        };
        self.checks.iter().flat_map(run_check).collect()
    }

    pub(super) fn claim(&self, fault: Fault, context: &Context) -> Option<Claim> {
        self.checks.iter().find_map(|check| match check {
            Check::Failure(claim) => claim(fault, context),
            _ => None,
        })
    }

    pub(super) fn probe_check(&self) -> Option<&'static ProbeCheck> {
        self.checks.iter().find_map(|check| match check {
            Check::Probe(check) => Some(check),
            _ => None,
        })
    }
}

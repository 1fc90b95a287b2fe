//! `lint`: what `fanout lint` says of the case's input and cluster.

use super::head::AssertionHead;
use crate::input::Level;
use crate::lint::{self, Finding, Rule, rule_named};
use crate::source::Severity;
use crate::suite::failure::CaseFailure;
use crate::suite::node::{Node, Read};
use crate::suite::state::ClusterState;

pub(super) struct LintCheck {
    is_strict: bool,
    probes: Option<bool>,
    allowed: Vec<&'static Rule>,
    /// The rules that must find something.
    expected: Vec<&'static Rule>,
}

impl LintCheck {
    pub fn read(node: &Node) -> Read<Self> {
        node.allow(&[&["strict", "probe", "allow", "expect"]])?;
        let rule = |id: &Node| rule_named(&id.text()?).map_err(|error| error.at(&id.span()));
        Ok(Self {
            is_strict: node.flag("strict")?,
            probes: node.optional("probe", Node::boolean)?,
            allowed: node.each("allow", rule)?,
            expected: node.each("expect", rule)?,
        })
    }

    /// A failure for each finding that counts, and for each expected rule that has none.
    pub fn judge(
        &self,
        assertion: &AssertionHead,
        state: &ClusterState,
        configured: &lint::Options,
    ) -> Vec<CaseFailure> {
        let mut options = configured.clone();
        options.skips_probes = self.probes.map_or(options.skips_probes, |probes| !probes);
        self.allowed.iter().for_each(|rule| options.levels.set(rule, Level::Allow));
        self.expected.iter().for_each(|rule| options.levels.set(rule, Level::Warn));
        let findings = lint::lint(&state.project, &state.outcome, &options).findings;
        let silent = self.expected.iter().filter(|rule| findings.iter().all(|finding| finding.rule != rule.id));
        let silent = silent.map(|rule| assertion.error(format!("`{}` finds nothing, and should", rule.id)));
        let counted = findings.iter().filter(|finding| self.counts(finding));
        let counted = counted.map(|finding| finding.diagnostic.clone().related(assertion.span.clone(), "fails this"));
        silent.chain(counted).map(CaseFailure::from).collect()
    }

    fn counts(&self, finding: &Finding) -> bool {
        let mildest = if self.is_strict { Severity::Warning } else { Severity::Error };
        finding.diagnostic.severity <= mildest && self.expected.iter().all(|rule| rule.id != finding.rule)
    }
}

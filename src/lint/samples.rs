//! Runs the rules on the synthetic clusters that probing builds.
//!
//! Without this, a lint with no snapshot would pass a template that fails for every Tenant. No real cluster is known
//! to hold such objects, so these findings are warnings at most.

use rustc_hash::FxHashSet;

use super::context::Context;
use super::failures;
use super::finding::Finding;
use super::probe::{Sample, is_template_fault};
use super::rule::Rule;
use crate::operator::Outcome;
use crate::source::Severity;

const NOTE: &str = "seen with objects that fanout made up, as the snapshot has none that get here";

/// What the `enabled` rules find on the grown clusters, less what is `known` already.
pub(super) fn findings(enabled: &[&Rule], actual: &Context, known: &[Finding]) -> Vec<Finding> {
    // A probe that breaks the same line says more: which object does it.
    let proved: FxHashSet<_> = known.iter().filter(|it| it.counterexample.is_some()).map(Finding::line).collect();
    let mut seen: FxHashSet<_> = known.iter().map(|finding| (finding.rule, finding.line())).collect();
    let mut findings = Vec::new();
    for (sample, outcome) in actual.grown.iter().filter(|(sample, _)| *sample != Sample::Other) {
        let mut found = judge(*sample, &actual.with_sample(*sample, outcome), enabled, actual.outcome);
        found.retain(|finding| !seen.contains(&(finding.rule, finding.line())));
        // A defect that is about a whole kind or resource is said once, wherever it was seen.
        found.retain(|finding| !known.iter().any(|other| other.diagnostic.has_same_cause(&finding.diagnostic)));
        if *sample == Sample::Failing {
            found.retain(|finding| !proved.contains(&finding.line()));
        }
        seen.extend(found.iter().map(|finding| (finding.rule, finding.line())));
        findings.extend(found.into_iter().map(softened));
    }
    findings
}

fn judge(sample: Sample, context: &Context, enabled: &[&Rule], actual: &Outcome) -> Vec<Finding> {
    let rules: Vec<_> = enabled.iter().filter(|rule| rule.samples.contains(&sample)).collect();
    let mut findings: Vec<_> = rules.iter().flat_map(|rule| rule.run(context)).collect();
    let mut causes = context.outcome.causes();
    if sample == Sample::Failing {
        causes.retain(|cause| is_template_fault(cause.first, actual));
        findings.extend(failures::findings(&causes, context));
    } else {
        causes.retain(|cause| rules.iter().any(|rule| rule.claim(cause.first, context).is_some()));
        findings.extend(failures::findings(&causes, context));
        findings.retain(|finding| finding.is_certain);
    }
    findings
}

fn softened(mut finding: Finding) -> Finding {
    finding.diagnostic.notes.push(NOTE.into());
    finding.at_most(Severity::Warning)
}

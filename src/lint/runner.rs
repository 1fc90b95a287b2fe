//! Runs the rules, and decides which of their findings are reported, how severely and in which order.

use super::rules::{invalid_input, missing_key};
use super::{Finding, Options, Rule, Subject, all_rules, allowance, made_up, overlap, probe};
use crate::input::Project;
use crate::operator::Outcome;
use crate::source::Severity;

/// The result of a run.
pub struct Report {
    /// By file and line.
    pub findings: Vec<Finding>,
    /// How many more were allowed by a comment.
    pub allowed: usize,
    /// How many instances were reconciled, and how many objects they rendered.
    pub instances: usize,
    pub objects: usize,
    /// `None` when probing is off.
    pub probing: Option<probe::Probing>,
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.diagnostic.severity == severity).count()
    }

    /// Whether a part of the input could not be judged at all.
    pub fn is_incomplete(&self) -> bool {
        self.findings.iter().any(|finding| finding.rule == invalid_input::RULE.id)
    }
}

/// Judges `outcome`, which is that of `project`.
pub fn lint(project: &Project, outcome: &Outcome, options: &Options) -> Report {
    let subject = Subject::new(project, outcome, options.operator_account.as_ref());
    let is_wanted = |rule: &&Rule| options.levels.is_enabled(rule) && rule.id != invalid_input::RULE.id;
    let enabled: Vec<_> = all_rules().filter(is_wanted).collect();
    let mut findings: Vec<_> = enabled.iter().flat_map(|rule| rule.run(&subject)).collect();
    let mut probing = run_probes(outcome, options);
    if let Some(probing) = &mut probing {
        if !subject.has_snapshot() {
            prefer_optional_keys(&mut findings, &probing.findings);
        }
        findings.append(&mut probing.findings);
        let made_up = made_up::findings(probing, &subject, &findings);
        findings.extend(made_up.into_iter().filter(|finding| enabled.iter().any(|rule| rule.id == finding.rule)));
    }
    findings.iter_mut().for_each(|finding| options.levels.apply(finding));
    let (allowed, findings): (Vec<_>, Vec<_>) = findings.into_iter().partition(allowance::is_allowed);
    // No level and no comment makes up for an input that was not read.
    let mut findings = overlap::remove([invalid_input::check(&subject), findings].concat());
    findings.sort_by_cached_key(|finding| {
        (finding.diagnostic.span().map(|span| (span.source().name().to_owned(), span.start())), finding.rule)
    });
    let (instances, objects) = (outcome.instances().len(), outcome.rendered().count());
    Report { findings, allowed: allowed.len(), instances, objects, probing }
}

fn run_probes(outcome: &Outcome, options: &Options) -> Option<probe::Probing> {
    let enabled = probe::RULES.iter().filter(|rule| options.levels.is_enabled(rule));
    let rules: Vec<_> = enabled.map(|rule| rule.id).collect();
    let most_probes = options.max_probes.unwrap_or(probe::MAX_PROBES);
    (!options.skips_probes).then(|| probe::run(outcome, &probe::Options { rules: &rules, most_probes }))
}

/// With no snapshot every optional source is absent, which says nothing about a real cluster.
fn prefer_optional_keys(findings: &mut Vec<Finding>, probed: &[Finding]) {
    let optional: Vec<_> =
        probed.iter().filter(|finding| finding.rule == "optional-key").map(overlap::line_of).collect();
    findings.retain(|finding| finding.rule != missing_key::RULE.id || !optional.contains(&overlap::line_of(finding)));
}

//! Runs the rules, and decides which of their findings are reported, how severely and in which order.

use rustc_hash::FxHashSet;

use super::rules::{invalid_input, invalid_object, invalid_resource, missing_key, rbac_missing, unknown_field};
use super::{Check, Finding, Options, Rule, Subject, all_rules, allowance, overlap, probe};
use crate::input::Project;
use crate::operator::Outcome;
use crate::source::Severity;

/// The rules that also judge what is rendered for the objects that probing makes up.
const SPECIMEN_RULES: [&Rule; 4] =
    [&invalid_object::RULE, &invalid_resource::RULE, &unknown_field::RULE, &rbac_missing::RULE];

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
    let mut findings = check(all_rules(), &subject, options);
    let mut probing = run_probes(outcome, options);
    if let Some(probing) = &mut probing {
        if !subject.has_snapshot() {
            prefer_optional_keys(&mut findings, &probing.findings);
        }
        findings.append(&mut probing.findings);
        if let Some(specimen) = &probing.specimen {
            findings.extend(on_specimen(
                &Subject::new(project, specimen, subject.account.as_ref()),
                &findings,
                options,
            ));
        }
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

fn check<'r>(rules: impl IntoIterator<Item = &'r Rule>, subject: &Subject, options: &Options) -> Vec<Finding> {
    let is_wanted = |rule: &&Rule| options.levels.is_enabled(rule) && rule.id != invalid_input::RULE.id;
    let findings = |rule: &Rule| match rule.check {
        Check::Always(check) | Check::OnRequest(check) => check(subject),
        Check::Probe => Vec::new(),
    };
    rules.into_iter().filter(is_wanted).flat_map(findings).collect()
}

fn run_probes(outcome: &Outcome, options: &Options) -> Option<probe::Probing> {
    let enabled = probe::RULES.iter().filter(|rule| options.levels.is_enabled(rule));
    let rules: Vec<_> = enabled.map(|rule| rule.id).collect();
    let most_probes = options.max_probes.unwrap_or(probe::MOST_PROBES);
    (!options.skips_probes).then(|| probe::run(outcome, &probe::Options { rules: &rules, most_probes }))
}

/// With no snapshot every optional source is absent, which says nothing about a real cluster.
fn prefer_optional_keys(findings: &mut Vec<Finding>, probed: &[Finding]) {
    let optional: Vec<_> =
        probed.iter().filter(|finding| finding.rule == "optional-key").map(overlap::line_of).collect();
    findings.retain(|finding| finding.rule != missing_key::RULE.id || !optional.contains(&overlap::line_of(finding)));
}

/// What only a cluster with more in it than the snapshot would show. No such cluster is known, so these are warnings.
fn on_specimen(specimen: &Subject, known: &[Finding], options: &Options) -> Vec<Finding> {
    let lines: FxHashSet<_> = known.iter().map(|finding| (finding.rule, overlap::line_of(finding))).collect();
    let mut findings = check(SPECIMEN_RULES, specimen, options);
    findings.retain(|finding| finding.is_certain && !lines.contains(&(finding.rule, overlap::line_of(finding))));
    let softened = |mut finding: Finding| {
        finding.diagnostic.notes.push("seen with objects that fanout made up, as the snapshot has none to read".into());
        finding.at_most(Severity::Warning)
    };
    findings.into_iter().map(softened).collect()
}

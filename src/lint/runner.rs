//! Runs the rules, and decides which of their findings are reported, how severely and in which order.

use super::allow_comment::{self, AllowComments};
use super::context::{Context, is_unchecked};
use super::finding::Finding;
use super::options::Options;
use super::probe::{self, Probing, Proof};
use super::reach::{self, Reach};
use super::rule::Rule;
use super::rules::all_rules;
use super::rules::input::invalid_input;
use super::{failures, overlap, samples};
use crate::input::Project;
use crate::operator::Outcome;
use crate::source::Severity;

/// The result of a run.
pub struct Report {
    /// By file and line.
    pub findings: Vec<Finding>,
    /// Those that the baseline lists. They are counted, and not reported.
    pub baselined: Vec<Finding>,
    /// How many more were allowed by a comment.
    pub allowed: usize,
    /// How many instances were reconciled, and how many objects they rendered.
    pub instances: usize,
    pub objects: usize,
    /// How many objects are of a kind whose schema is unknown.
    pub unchecked_objects: usize,
    /// Empty when probing is off.
    pub reach: Vec<Reach>,
    /// `None` when probing is off.
    pub probing: Option<Probing>,
    /// How many findings had their fix left untried, at the limit on trials. `None` when fixes were not asked for.
    pub untried_fixes: Option<usize>,
}

impl Report {
    /// The baselined ones too.
    pub fn all_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().chain(&self.baselined)
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.diagnostic.severity == severity).count()
    }

    /// Whether a part of the input could not be judged at all.
    pub fn is_incomplete(&self) -> bool {
        self.findings.iter().any(Finding::is_about_unread_input)
    }
}

/// Judges `outcome`, which is that of `project`.
pub fn lint(project: &Project, outcome: &Outcome, options: &Options) -> Report {
    // No level and no comment makes up for an input that was not read.
    let is_enabled = |rule: &&Rule| rule.id == invalid_input::RULE.id || options.levels.is_enabled(rule);
    let enabled: Vec<_> = all_rules().filter(is_enabled).collect();

    let (probing, proved) = (!options.skips_probes).then(|| run_probes(outcome, &enabled, options)).unzip();
    let context = Context::new(project, outcome, probing.as_ref().map_or(&[], |probing| &probing.samples));

    let in_time = enabled.iter().take_while(|_| !outcome.is_cancelled());
    let mut findings: Vec<_> = in_time.flat_map(|rule| rule.run(&context)).collect();
    findings.extend(failures::findings(&outcome.causes(), &context));
    findings
        .extend(allow_comment::unknown_rules(&project.sources).into_iter().map(|it| invalid_input::RULE.finding(it)));
    findings.extend(proved.into_iter().flatten());
    if !context.has_snapshot() {
        overlap::prefer_optional_keys(&mut findings);
    }
    findings.extend(samples::findings(&enabled, &context, &findings));
    findings.retain(|finding| enabled.iter().any(|rule| rule.id == finding.rule));

    let (mut kept, mut others): (Vec<_>, Vec<_>) =
        findings.into_iter().partition(|it| it.rule == invalid_input::RULE.id);
    others.iter_mut().for_each(|finding| options.levels.apply(finding));
    let mut comments = AllowComments::default();
    let (allowed, reported): (Vec<_>, Vec<_>) = others.into_iter().partition(|finding| comments.allow(finding));
    kept.extend(reported);

    let mut findings = overlap::remove(kept);
    findings.sort_by_cached_key(|finding| {
        (finding.diagnostic.span().map(|span| (span.source().name().to_owned(), span.start())), finding.rule)
    });
    let (baselined, findings) = match &options.baseline {
        Some(baseline) => baseline.partition(findings),
        None => (Vec::new(), findings),
    };
    let (instances, objects) = (outcome.instances().len(), outcome.rendered().count());
    let unchecked_objects = context.objects().filter(|(_, object)| is_unchecked(object, outcome)).count();
    let reach = probing.as_ref().map(|probing| reach::of(&context, probing)).unwrap_or_default();
    Report {
        findings,
        baselined,
        reach,
        allowed: allowed.len(),
        instances,
        objects,
        unchecked_objects,
        probing,
        untried_fixes: None,
    }
}

fn run_probes(outcome: &Outcome, enabled: &[&Rule], options: &Options) -> (Probing, Vec<Finding>) {
    let (rules, checks): (Vec<&Rule>, Vec<_>) =
        enabled.iter().filter_map(|rule| Some((*rule, rule.probe_check()?))).unzip();
    let (probing, proofs) = probe::run(outcome, &checks, options.max_probes.unwrap_or(probe::MAX_PROBES));
    let finding = |Proof { check, diagnostic, counterexample }| {
        let severity = diagnostic.severity;
        let mut finding = rules[check].finding(diagnostic).proved_by(counterexample);
        finding.diagnostic.severity = severity;
        finding
    };
    (probing, proofs.into_iter().map(finding).collect())
}

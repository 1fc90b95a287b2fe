//! Edits that mend findings.
//!
//! `propose` turns the [`Defect`](super::Defect) of a finding into edits, with `template` for Go templates and
//! `manifest` for YAML. `proof` makes them in a `workspace`, and lints again to see what they do. Nothing here writes
//! to disk.

mod batch;
mod manifest;
mod proof;
mod propose;
mod template;
mod workspace;

use rustc_hash::FxHashSet;

use super::analysis::Analysis;
use super::defect::Defect;
use super::finding::Finding;
use super::fingerprint::fingerprint;
use super::options::Options;
use crate::input::{Loader, Request};
use crate::source::{Applicability, Diagnostic, Help};
use proof::{Proved, Prover};
use propose::Candidate;
use workspace::Workspace;

pub use workspace::FixedFile;

/// A fix can uncover the next fault, so fixing goes on until none is left, or for this many passes.
const MAX_PASSES: usize = 100;

/// The result of [`apply`].
pub struct Fixed {
    pub files: Vec<FixedFile>,
    /// The rule of each finding that was mended.
    pub rules: Vec<&'static str>,
    /// Of the files as they then are. Its findings have the fixes that were not applied.
    pub remaining: Analysis,
}

/// Lints, and gives each finding the fix that was seen to mend it, if there is one: see [`Diagnostic::fix`].
pub fn offer(loader: &Loader, request: &Request, options: &Options) -> Analysis {
    let workspace = Workspace::new(loader, request, options);
    let mut analysis = workspace.analyse();
    let proved = Prover::new(&workspace, &analysis).prove(propose::candidates(&analysis));
    attach(proved, &mut analysis);
    analysis
}

/// The files as they would be with every safe fix, and with [`Applicability::Unsafe`] the others too.
pub fn apply(loader: &Loader, request: &Request, options: &Options, most: Applicability) -> Result<Fixed, Diagnostic> {
    let mut workspace = Workspace::new(loader, request, options);
    let mut analysis = workspace.analyse();
    let (mut rules, mut tried_in_vain) = (Vec::new(), FxHashSet::default());
    loop {
        let findings = &analysis.report.findings;
        let mut prover = Prover::new(&workspace, &analysis);
        let (mut proved, mut wanted) = (Proved::default(), Vec::new());
        for tier in tiers(propose::candidates(&analysis), findings, &tried_in_vain) {
            let tried: Vec<_> = tier.iter().map(|candidate| candidate.finding).collect();
            proved.extend(prover.prove(tier));
            wanted.extend(proved.fixes.iter().filter(|attempt| attempt.fix.applicability <= most).cloned());
            let mendable: FxHashSet<_> = wanted.iter().map(|attempt| attempt.finding).collect();
            tried_in_vain.extend(tried.iter().filter(|it| !mendable.contains(it)).map(|&it| key(&findings[it])));
            if !wanted.is_empty() {
                break;
            }
        }
        if wanted.is_empty() || workspace.generation() == MAX_PASSES {
            drop(prover);
            proved.untried += wanted.len();
            attach(proved, &mut analysis);
            return Ok(Fixed { files: workspace.into_changes(), rules, remaining: analysis });
        }
        let (made, trial) = prover.combine(wanted)?;
        rules.extend(made.iter().map(|attempt| findings[attempt.finding].rule));
        (workspace, analysis) = trial.finish();
    }
}

/// Stays the same from one pass to the next.
type Key = (Option<String>, String);

fn key(finding: &Finding) -> Key {
    (finding.line().map(|(file, _)| file), fingerprint(finding))
}

/// The order in which `apply` tries candidates. It goes on to a tier only when the one before gave no fix.
///
/// An instance that fails renders nothing, so any fix to its template looks safe: what stops a render goes first.
/// What could not be mended in an earlier pass goes last.
fn tiers(candidates: Vec<Candidate>, findings: &[Finding], tried_in_vain: &FxHashSet<Key>) -> [Vec<Candidate>; 3] {
    let can_stop = |finding: &Finding| match finding.defect() {
        Some(Defect::AbsentKey { .. } | Defect::AbsentValue { .. } | Defect::TrimMarker { .. }) => true,
        defect => finding.counterexample.is_none() && matches!(defect, Some(Defect::Unquoted { .. })),
    };
    let is_stopped = findings.iter().any(|it| can_stop(it) && it.counterexample.is_none());
    let mut tiers: [Vec<Candidate>; 3] = Default::default();
    for candidate in candidates {
        let finding = &findings[candidate.finding];
        let tier =
            if tried_in_vain.contains(&key(finding)) { 2 } else { usize::from(!(is_stopped && can_stop(finding))) };
        tiers[tier].push(candidate);
    }
    tiers
}

fn attach(proved: Proved, analysis: &mut Analysis) {
    analysis.report.untried_fixes = Some(proved.untried);
    for attempt in proved.fixes {
        analysis.report.findings[attempt.finding].diagnostic.help.push(Help::Fix(attempt.fix));
    }
}

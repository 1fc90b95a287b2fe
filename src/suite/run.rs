//! Running suites, all their cases in parallel, and judging what no single case can.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use rayon::prelude::*;

use super::case::{Played, Runner};
use super::coverage::Tally;
use super::format::Case;
use super::golden::{self, Capture};
use super::{CaseResult, GoldenFile, Results, Suite, SuiteResult};
use crate::input::Loader;
use crate::lint;
use crate::source::Diagnostic;

pub struct Options {
    /// A case runs when its name holds one of these, or when there are none.
    pub filters: Vec<String>,
    pub updates_goldens: bool,
    /// The inputs that the settings name, which no update may replace.
    pub protected: Vec<PathBuf>,
    pub measures_coverage: bool,
    /// What the `lint` assertion starts from.
    pub lint: lint::Options,
}

/// The cases of one suite that ran.
type Run<'a> = Vec<(&'a Case, Played)>;

/// Fails, before any case runs, when an update would write over what is no golden.
pub fn run(suites: &[Suite], loader: &Loader, options: &Options) -> Result<Results, Vec<Diagnostic>> {
    if options.updates_goldens {
        golden::check_targets(suites, &options.protected)?;
    }
    let tally = options.measures_coverage.then(Tally::default);
    let mut runs: Vec<_> = suites.par_iter().map(|suite| play(suite, loader, options, tally.as_ref())).collect();
    let goldens = update_goldens(&mut runs);
    let filtered_out = suites.iter().zip(&runs).map(|(suite, run)| suite.cases.len() - run.len()).sum();
    let notices = [distinct_warnings(&runs), lasting_notices(&runs)].concat();
    let ran = suites.iter().zip(runs).filter(|(_, run)| !run.is_empty());
    let suites = ran.map(|(suite, run)| conclude(suite, run)).collect();
    Ok(Results { suites, filtered_out, notices, goldens, coverage: tally.map(Tally::by_file) })
}

fn play<'a>(suite: &'a Suite, loader: &Loader, options: &Options, tally: Option<&Tally>) -> Run<'a> {
    let runner = Runner { loader, options, tally, invariants: &suite.invariants };
    let is_wanted =
        |case: &&Case| options.filters.is_empty() || options.filters.iter().any(|text| case.name.contains(text));
    suite.cases.par_iter().with_max_len(1).filter(is_wanted).map(|case| (case, runner.play(case))).collect()
}

fn conclude(suite: &Suite, run: Run<'_>) -> SuiteResult {
    // A case that was left out, or could not run, may be the one in which an invariant matches.
    let is_whole = run.len() == suite.cases.len() && run.iter().all(|(_, played)| played.result.errors.is_empty());
    let is_idle = |position| is_whole && !run.iter().any(|(_, played)| played.matched_invariants.contains(&position));
    let idle = suite.invariants.iter().enumerate().filter(|(position, _)| is_idle(*position));
    let idle: Vec<_> = idle
        .map(|(position, invariant)| {
            let error = Diagnostic::error("this invariant matches no object in any case").at(&invariant.span);
            let failures = vec![error.help("correct its `select`, or add a case that it applies to").into()];
            CaseResult { failures, ..CaseResult::new(format!("invariant {}", position + 1), invariant.span.clone()) }
        })
        .collect();
    let cases = run.into_iter().map(|(_, played)| played.result).chain(idle).collect();
    SuiteResult { name: suite.name.clone(), file: suite.file.clone(), cases }
}

/// Works out each golden from all the cases that name it. Where they disagree, it stays as it is and they fail.
fn update_goldens(runs: &mut [Run<'_>]) -> Vec<GoldenFile> {
    let mut cases: Vec<_> = runs.iter_mut().flatten().map(|(_, played)| played).collect();
    let mut by_file: BTreeMap<PathBuf, (Vec<usize>, Vec<Capture>)> = BTreeMap::new();
    for (position, played) in cases.iter_mut().enumerate() {
        for capture in std::mem::take(&mut played.captures) {
            let (positions, captures) = by_file.entry(capture.real_path()).or_default();
            positions.push(position);
            captures.push(capture);
        }
    }
    let mut files = Vec::new();
    for (positions, captures) in by_file.into_values() {
        match golden::update(&captures) {
            Ok(file) => files.extend(file),
            Err(failures) => {
                for (capture, failure) in failures {
                    cases[positions[capture]].result.failures.push(failure);
                }
            }
        }
    }
    files
}

fn distinct_warnings(runs: &[Run<'_>]) -> Vec<Diagnostic> {
    let (all, mut seen) = (runs.iter().flatten().flat_map(|(_, played)| &played.warnings), BTreeSet::new());
    all.filter(|warning| seen.insert((&warning.message, warning.span().map(ToString::to_string)))).cloned().collect()
}

/// The notices that every stage of an extension gave. One case with an empty cluster is deliberate; all of them are not.
fn lasting_notices(runs: &[Run<'_>]) -> Vec<Diagnostic> {
    let mut by_extension: BTreeMap<&[PathBuf], Vec<Diagnostic>> = BTreeMap::new();
    for (case, played) in runs.iter().flatten() {
        for notices in &played.notices {
            let lasting = by_extension.entry(&case.setup.request.paths).or_insert_with(|| notices.clone());
            lasting.retain(|notice| notices.iter().any(|again| again.message == notice.message));
        }
    }
    by_extension.into_values().flatten().collect()
}

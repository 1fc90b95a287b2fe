//! Running suites, all their cases in parallel, and judging what no single case can.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use rayon::prelude::*;

use super::case::{CaseRun, CaseRunner, Purpose};
use super::coverage::{self, CountedTemplate, Counter};
use super::format::{Case, Suite};
use super::golden::{self, Capture, GoldenFile};
use super::golden_targets::check_targets;
use super::mutation::{CaseProfile, Mutation};
use super::options::Options;
use super::result::{CaseResult, Results, SuiteResult, Verdict};
use crate::input::Loader;
use crate::source::Diagnostic;

/// Fails, before any case runs, when an update would write over what is no golden.
///
/// `on_progress` is told how many of how many mutants have been tried.
pub fn run(
    suites: &[Suite],
    loader: &Loader,
    options: &Options,
    on_progress: impl Fn(usize, usize) + Sync,
) -> Result<Results, Vec<Diagnostic>> {
    if options.updates_goldens {
        check_targets(loader.files().as_ref(), suites, &options.protected)?;
    }
    let chosen = |suite| Suite::cases_named(suite, &options.filters);
    let counter = Counter::default();
    let is_counted = options.measures_coverage || options.mutates;
    let cases = suites.iter().flat_map(|suite| chosen(suite).map(move |case| (suite, case)));
    let runners: Vec<_> = (0..)
        .zip(cases)
        .map(|(id, (suite, case))| {
            let purpose = Purpose::Report(is_counted.then_some((&counter, id)));
            CaseRunner { case, invariants: &suite.invariants, loader, options, purpose }
        })
        .collect();
    let mut runs: Vec<_> = runners.par_iter().with_max_len(1).map(CaseRunner::run).collect();

    let templates = counter.take_templates();
    let goldens = update_goldens(&mut runs);
    let notices = [distinct_warnings(&runs), lasting_notices(runners.iter().map(|it| it.case).zip(&runs))].concat();
    let mut runs = runs.into_iter();
    let concluded = suites.iter().map(|suite| conclude(suite, runs.by_ref().take(chosen(suite).count()).collect()));
    let mut results = Results {
        suites: concluded.filter(|suite| !suite.cases.is_empty()).collect(),
        filtered_out: suites.iter().map(|suite| suite.cases.len()).sum::<usize>() - runners.len(),
        notices,
        goldens,
        coverage: options.measures_coverage.then(|| coverage::by_file(&templates)),
        mutation: None,
    };
    // A case that fails already would seem to notice every edit.
    if options.mutates && results.cases().all(|case| case.verdict() == Verdict::Passed) {
        results.mutation = Some(mutate(&templates, &runners, &results, loader, on_progress));
    }
    Ok(results)
}

/// `results` has one case for each of `runners`.
fn mutate(
    templates: &[CountedTemplate],
    runners: &[CaseRunner],
    results: &Results,
    loader: &Loader,
    on_progress: impl Fn(usize, usize) + Sync,
) -> Mutation {
    let profile = |(runner, result): (&CaseRunner, &CaseResult)| CaseProfile {
        duration: result.duration,
        is_fuzzed: runner.case.fuzz.is_some(),
    };
    let profiles: Vec<_> = runners.iter().zip(results.cases()).map(profile).collect();
    let run_case =
        |id: usize, loader: &Loader| CaseRunner { loader, purpose: Purpose::Mutant, ..runners[id] }.run().reaction();
    Mutation::measure(templates, &profiles, loader, run_case, on_progress)
}

/// The results of the cases of one suite, and a failing one for each invariant that none of them matched.
fn conclude(suite: &Suite, runs: Vec<CaseRun>) -> SuiteResult {
    // A case that was left out, or could not run, may be the one in which an invariant matches.
    let have_all_run = runs.len() == suite.cases.len() && runs.iter().all(|run| run.result.errors.is_empty());
    let mut unmatched = Vec::new();
    for (position, invariant) in suite.invariants.iter().enumerate() {
        if have_all_run && !runs.iter().any(|run| run.matched_invariants.contains(&position)) {
            let error = invariant.head.error("this invariant matches no object in any case");
            let mut result = CaseResult::new(format!("invariant {}", position + 1), invariant.head.span.clone());
            result.failures.push(error.help("correct its `select`, or add a case that it applies to").into());
            unmatched.push(result);
        }
    }
    let cases = runs.into_iter().map(|run| run.result).chain(unmatched).collect();
    SuiteResult { name: suite.name.clone(), file: suite.file.clone(), cases }
}

/// Works out each golden from all the cases that name it. Where they disagree, it stays as it is and they fail.
fn update_goldens(runs: &mut [CaseRun]) -> Vec<GoldenFile> {
    let mut by_file: BTreeMap<PathBuf, (Vec<usize>, Vec<Capture>)> = BTreeMap::new();
    for (position, run) in runs.iter_mut().enumerate() {
        for capture in std::mem::take(&mut run.captures) {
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
                    runs[positions[capture]].result.failures.push(failure);
                }
            }
        }
    }
    files
}

fn distinct_warnings(runs: &[CaseRun]) -> Vec<Diagnostic> {
    let mut seen = BTreeSet::new();
    let all = runs.iter().flat_map(|run| &run.warnings);
    all.filter(|warning| seen.insert((&warning.message, warning.span().map(ToString::to_string)))).cloned().collect()
}

/// The notices that every state of an extension gave. One case with an empty cluster is deliberate; all of them are not.
fn lasting_notices<'a>(runs: impl Iterator<Item = (&'a Case, &'a CaseRun)>) -> Vec<Diagnostic> {
    let mut by_extension: BTreeMap<&[PathBuf], Vec<Diagnostic>> = BTreeMap::new();
    for (case, run) in runs {
        for notices in &run.notices {
            let lasting = by_extension.entry(&case.setup.request.paths).or_insert_with(|| notices.clone());
            lasting.retain(|notice| notices.iter().any(|again| again.message == notice.message));
        }
    }
    by_extension.into_values().flatten().collect()
}

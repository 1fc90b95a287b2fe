//! `fanout test`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use rayon::prelude::*;

use super::engine_flags::{Determinism, EngineFlags};
use super::session::{Exit, Session, Stop};
use crate::input::{Files, Request, Settings, find_suites, real_path};
use crate::report::suite::{self as report, coverage, lcov};
use crate::report::{Mask, Palette, escape};
use crate::source::Diagnostic;
use crate::suite::{self, Coverage, Defaults, GoldenFile, Mutation, Results, Suite, Verdict};
use crate::text::some_of;
use crate::{lint, output};

/// Run the *.fanout.yaml suites of an extension
#[derive(Args)]
#[command(after_help = "\
Examples:
  fanout test
  fanout test tests/ --filter 'new tenant'
  fanout test --update
  fanout test --min-coverage 90 --lcov lcov.info -o junit > junit.xml
  fanout test --mutate --min-mutation-score 90")]
pub(super) struct Arguments {
    /// Suites, and folders to search for them [default: that of .fanout.yaml, or else the working directory]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// The format
    #[arg(short, long, value_name = "FORMAT", default_value = "human")]
    output: Output,

    /// Run only the cases whose name holds this text; repeatable
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,

    /// Write the goldens that are missing or differ
    #[arg(short, long)]
    update: bool,

    /// Show which lines and branches of the templates ran
    #[arg(long, help_heading = "Coverage")]
    coverage: bool,

    /// Fail when fewer than N percent of the lines, or of the branches, ran
    #[arg(long, value_name = "N", value_parser = percentage, help_heading = "Coverage")]
    min_coverage: Option<f64>,

    /// Also write the coverage as an LCOV tracefile
    #[arg(long, value_name = "FILE", help_heading = "Coverage")]
    lcov: Option<PathBuf>,

    /// Break the templates one small edit at a time, and show the edits that no case notices
    #[arg(long, conflicts_with = "update", help_heading = "Mutation")]
    mutate: bool,

    /// Fail when the cases notice fewer than N percent of the edits
    #[arg(long, value_name = "N", value_parser = percentage, conflicts_with = "update", help_heading = "Mutation")]
    min_mutation_score: Option<f64>,

    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Output {
    Human,
    Json,
    Junit,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|number| (0.0..=100.0).contains(number)).ok_or("give a number from 0 to 100")
}

pub(super) fn run(arguments: &Arguments, session: &Session) -> Result<Exit, Stop> {
    let (console, suites) = (&session.console, read_suites(arguments, session)?);
    let options = arguments.options(&session.settings)?;
    let results = suite::run(&suites, &session.loader, &options, |done, total| console.count("edits", done, total))
        .map_err(|diagnostics| Stop { exit: Exit::CannotRun, diagnostics })?;
    if results.suites.is_empty() {
        let error = Diagnostic::error(format!("no case has `{}` in its name", arguments.filter.join("` or `")));
        return Err(error.help("run without `--filter` to see the names").into());
    }
    let mask = if console.mask([]).is_off() { Mask::off() } else { report::mask(&results) };
    for golden in &results.goldens {
        write_golden(golden)?;
        session.wrote(&golden.path);
        console.say(&format!("wrote {}", escape::terminal(&session.files().shown(&golden.path))));
    }
    print(&results, arguments.output, &mask, session)?;
    let mut shortfalls = Vec::new();
    if let Some(coverage) = &results.coverage {
        if let Some(path) = &arguments.lcov {
            write_lcov(session.files(), coverage, path)?;
            session.wrote(path);
        }
        shortfalls.extend(arguments.min_coverage.into_iter().flat_map(|least| coverage_shortfalls(coverage, least)));
    }
    match (&results.mutation, arguments.min_mutation_score) {
        (Some(mutation), Some(least)) => shortfalls.extend(mutation_shortfall(mutation, least)),
        (None, _) if options.mutates => {
            shortfalls.push(Diagnostic::error("no edit was tried: every case must pass first"))
        }
        _ => {}
    }
    console.report(&[&results.notices[..], &shortfalls].concat(), &mask);
    Ok(match results.count(Verdict::CannotRun) {
        0 => Exit::found_if(results.count(Verdict::Failed) > 0 || !shortfalls.is_empty()),
        _ => Exit::CannotRun,
    })
}

impl Arguments {
    /// A suite takes from the settings what describes the extension, but not what describes a cluster or a release.
    fn defaults(&self, settings: &Settings) -> Result<Defaults, Diagnostic> {
        let request = Request {
            paths: settings.paths.clone(),
            chart_dirs: settings.chart_dirs.clone(),
            schemas: settings.schemas.clone(),
            options: self.engine.options(settings, Determinism::Pinned)?,
            ..Request::default()
        };
        Ok(Defaults { request, forced_release: self.engine.operator_version })
    }

    fn options(&self, settings: &Settings) -> Result<suite::Options, Diagnostic> {
        Ok(suite::Options {
            filters: self.filter.clone(),
            updates_goldens: self.update,
            protected: [&settings.paths[..], &settings.snapshot, &settings.values, &settings.schemas].concat(),
            measures_coverage: self.coverage || self.min_coverage.is_some() || self.lcov.is_some(),
            mutates: self.mutate || self.min_mutation_score.is_some(),
            lint: lint::Options::configured(settings)?,
        })
    }
}

/// Stops unless there are suites, and all of them can be read.
fn read_suites(arguments: &Arguments, session: &Session) -> Result<Vec<Suite>, Stop> {
    let project_folder = session.settings.path().and_then(Path::parent).unwrap_or_else(|| Path::new(""));
    let paths = if arguments.paths.is_empty() { &[project_folder.join(".")][..] } else { &arguments.paths };
    let files = find_suites(session.files(), paths)?;
    if files.is_empty() {
        let error = format!(
            "there is no *.fanout.yaml suite in {}",
            some_of(paths.iter().map(|path| session.files().shown(path)), 5)
        );
        return Err(Diagnostic::error(error).help("`fanout init DIR` writes an extension that has one").into());
    }
    let defaults = arguments.defaults(&session.settings)?;
    let read: Vec<_> = files.par_iter().map(|file| suite::read(session.loader.files(), file, &defaults)).collect();
    Stop::on(&read.iter().filter_map(|suites| suites.as_ref().err()).cloned().collect::<Vec<_>>(), Exit::CannotRun)?;
    let suites: Vec<_> = read.into_iter().flatten().flatten().collect();
    suites.iter().for_each(|suite| session.console.report(&suite.warnings, &session.console.mask([])));
    Ok(suites)
}

fn print(results: &Results, output: Output, mask: &Mask, session: &Session) -> Result<(), Diagnostic> {
    let console = &session.console;
    match output {
        Output::Human => {
            console.print(escape::without_commands(&report::human::draw(results, mask, console.palette)).as_bytes())?;
        }
        Output::Json => console.print(report::json::write(results, mask))?,
        Output::Junit => console.print(report::junit::write(results, mask)?)?,
    }
    // JSON holds these itself, and JUnit has no place for them.
    let palette = if output == Output::Human { console.palette } else { Palette::default() };
    let table = results.coverage.iter().map(|measured| coverage::table(measured, palette));
    for section in table.chain(results.mutation.iter().map(|it| report::mutation::draw(it, mask, palette))) {
        match output {
            Output::Human => console.print(format!("\n{section}"))?,
            Output::Junit => console.say(section.trim_end()),
            Output::Json => {}
        }
    }
    Ok(())
}

/// Through a link, if it is one: the file that was checked is the file that is written.
fn write_golden(golden: &GoldenFile) -> Result<(), Diagnostic> {
    match golden.exists {
        true => output::replace(&real_path(&golden.path), golden.text.as_bytes()),
        false => output::create(&golden.path, golden.text.as_bytes()),
    }
}

fn write_lcov(files: &dyn Files, coverage: &Coverage, path: &Path) -> Result<(), Diagnostic> {
    let text = lcov::write(coverage);
    if !files.exists(path) {
        return output::create(path, text.as_bytes());
    }
    let is_ours = |old: Vec<u8>| old.is_empty() || old.starts_with(lcov::SIGNATURE.as_bytes());
    if path.is_file() && is_ours(files.bytes(path)?) {
        return output::replace(path, text.as_bytes());
    }
    let error = Diagnostic::error(format!("{} exists, and is no tracefile of fanout's", files.shown(path)));
    Err(error.help("give `--lcov` another file, or remove this one"))
}

fn coverage_shortfalls(measured: &Coverage, least: f64) -> Vec<Diagnostic> {
    if measured.0.is_empty() {
        return vec![Diagnostic::error("`--min-coverage` has nothing to measure: no case has a template in a file")];
    }
    let shares = [("lines", measured.line_share()), ("branches", measured.branch_share())];
    let short = shares.into_iter().filter(|(_, share)| share.percent() < least);
    let error =
        |(what, share)| format!("{} of the {what} ran, and `--min-coverage` is {least}", coverage::percent(share));
    short.map(error).map(Diagnostic::error).collect()
}

fn mutation_shortfall(mutation: &Mutation, least: f64) -> Option<Diagnostic> {
    let score = mutation.score();
    if score.total == 0 {
        return Some(Diagnostic::error(
            "`--min-mutation-score` has nothing to measure: no case has a template in a file",
        ));
    }
    let message =
        format!("the cases notice {} of the edits, and `--min-mutation-score` is {least}", coverage::percent(score));
    (score.percent() < least).then(|| Diagnostic::error(message))
}

//! `fanout lint`.

mod baseline;
mod fixes;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{ArgGroup, Args};

use super::engine_flags::Determinism;
use super::input_flags::InputFlags;
use super::session::{Exit, Session, Stop, discard};
use crate::input::{Level, Settings};
use crate::lint::{self, Analysis, BaselineFile, Options, fix};
use crate::output;
use crate::report::escape;
use crate::report::lint::{Format, View, counterexamples};
use crate::source::{Applicability, Diagnostic, Severity};
use crate::text::counted;
use baseline::{stale_entries, update};
use fixes::{print_patch, write_fixes};

/// Find what fails on a cluster today, what will fail tomorrow, and habits that hide faults
#[derive(Args)]
#[command(group = ArgGroup::new("fixing").multiple(true))]
#[command(after_help = "\
Examples:
  fanout lint ./chart
  fanout lint ./chart -s cluster.yaml --strict -o github
  fanout lint ./chart -s cluster.yaml --fix
  fanout lint ./chart --allow nested-scan --deny nondeterministic

`fanout explain` lists the rules.")]
pub(super) struct Arguments {
    /// The format
    #[arg(short, long, value_name = "FORMAT", default_value = "human")]
    output: Format,

    /// Exit with status 1 on warnings too
    #[arg(long)]
    strict: bool,

    /// Do not report this rule; repeatable
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    allow: Vec<String>,

    /// Report this rule as a warning; repeatable
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    warn: Vec<String>,

    /// Report this rule as an error; repeatable
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    deny: Vec<String>,

    /// Do not look for the objects that would break the extension tomorrow
    #[arg(long)]
    no_probe: bool,

    /// Stop probing after this many changed clusters
    #[arg(long, value_name = "N", conflicts_with = "no_probe")]
    max_probes: Option<usize>,

    /// Write each counterexample there, as a snapshot that reproduces its finding
    #[arg(long, value_name = "DIR", conflicts_with = "no_probe")]
    counterexamples: Option<PathBuf>,

    /// Make the fixes that are proved safe, and report what remains
    #[arg(long, group = "fixing")]
    fix: bool,

    /// Print the fixes as a patch, and change no file; status 1 if there are any
    #[arg(long, group = "fixing", conflicts_with_all = ["output", "counterexamples", "update_baseline"])]
    diff: bool,

    /// With --fix or --diff: also the fixes that change what is rendered today, or grant more
    #[arg(long, requires = "fixing")]
    unsafe_fixes: bool,

    /// Count the findings in this file, and report only new ones
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Write today's findings to the baseline
    #[arg(long)]
    update_baseline: bool,

    #[command(flatten)]
    pub input: InputFlags,
}

pub(super) fn run(arguments: &Arguments, session: &Session) -> Result<Exit, Stop> {
    let (settings, console, loader) = (&session.settings, &session.console, &session.loader);
    let (mut options, mut request) =
        (arguments.options(settings)?, arguments.input.request(settings, Determinism::Pinned)?);
    let baseline = arguments.baseline(session)?;
    request.passed_over.extend(baseline.iter().map(|(path, _)| path.to_path_buf()));
    options.baseline = baseline.as_ref().filter(|_| !arguments.update_baseline).map(|(_, it)| Arc::clone(it));

    let most = if arguments.unsafe_fixes { Applicability::Unsafe } else { Applicability::Safe };
    let (mut analysis, fixed) = if arguments.diff {
        return print_patch(fix::apply(loader, &request, &options, most)?, session);
    } else if arguments.fix {
        write_fixes(fix::apply(loader, &request, &options, most)?, session)?
    } else if arguments.output.has_fixes() {
        (fix::offer(loader, &request, &options), 0)
    } else {
        (Analysis::of(loader, &request, &options), 0)
    };
    let (mask, is_strict) = (console.mask([&analysis.outcome]), arguments.strict || settings.lint.strict);
    console.report(&lint::notices(&analysis.project, &analysis.outcome, &analysis.report), &mask);

    match &baseline {
        Some((path, baseline)) if arguments.update_baseline => {
            update(path, baseline, &mut analysis.report, &mask, session)?
        }
        Some((path, baseline)) => console.report(stale_entries(path, baseline, &analysis.report).as_slice(), &mask),
        None => {}
    }
    console
        .print(arguments.output.write(&analysis, View { mask: &mask, palette: console.palette, is_strict, fixed }))?;

    let report = &analysis.report;
    if let Some(folder) = &arguments.counterexamples {
        let files = counterexamples::files(report);
        output::write_folder(folder, &files)?;
        session.wrote(folder);
        console.say(&format!("Wrote {} to {}.", counted(files.len(), "counterexample"), shown(folder)));
    }

    let fails = report.count(Severity::Error) > 0 || (is_strict && report.count(Severity::Warning) > 0);
    let exit = if report.is_incomplete() { Exit::CannotRun } else { Exit::found_if(fails) };
    discard(analysis);
    Ok(exit)
}

fn shown(path: &Path) -> String {
    escape::terminal(&path.to_string_lossy()).into_owned()
}

impl Arguments {
    /// A file that is about to be written need not exist. One that does must be a baseline, or it would be lost.
    fn baseline<'a>(&'a self, session: &'a Session) -> Result<Option<(&'a Path, Arc<BaselineFile>)>, Diagnostic> {
        let baseline = match self.baseline.as_ref().or(session.settings.lint.baseline.as_ref()) {
            Some(path) if self.update_baseline && !session.files().exists(path) => (path, BaselineFile::empty(path)),
            Some(path) => (path, BaselineFile::read(session.files(), path)?),
            None if self.update_baseline => {
                let error = Diagnostic::error("there is no baseline to update");
                return Err(error.help("name its file with `--baseline FILE`, or with `lint.baseline` in .fanout.yaml"));
            }
            None => return Ok(None),
        };
        Ok(Some((baseline.0, Arc::new(baseline.1))))
    }

    /// These flags over the settings. Of two levels for one rule, the stricter counts.
    fn options(&self, settings: &Settings) -> Result<Options, Diagnostic> {
        let mut options = Options::configured(settings)?;
        for (ids, level) in [(&self.allow, Level::Allow), (&self.warn, Level::Warn), (&self.deny, Level::Deny)] {
            for id in ids {
                options.levels.set(lint::rule_named(id)?, level);
            }
        }
        let asks_for_probes = self.max_probes.is_some() || self.counterexamples.is_some();
        Ok(Options {
            skips_probes: self.no_probe || (options.skips_probes && !asks_for_probes),
            max_probes: self.max_probes,
            ..options
        })
    }
}

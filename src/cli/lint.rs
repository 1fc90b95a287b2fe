//! `fanout lint`.

use std::path::PathBuf;

use clap::Args;

use super::engine_flags::Determinism;
use super::input_flags::InputFlags;
use super::session::{Exit, Session, Stop, discard};
use crate::input::{Level, Project, Settings};
use crate::lint::probe::Probing;
use crate::lint::{self, Options, Report};
use crate::operator::{Outcome, settle};
use crate::output;
use crate::report::escape;
use crate::report::lint::{Format, View, counterexamples};
use crate::source::{Diagnostic, Severity};
use crate::text::counted;

/// Find what fails on a cluster today, what will fail tomorrow, and habits that hide faults
#[derive(Args)]
#[command(after_help = "\
Examples:
  fanout lint ./chart
  fanout lint ./chart -s cluster.yaml --strict -o github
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

    #[command(flatten)]
    pub input: InputFlags,
}

pub(super) fn run(arguments: &Arguments, session: &Session) -> Result<Exit, Stop> {
    let (settings, console) = (&session.settings, &session.console);
    let options = arguments.options(settings)?;
    let project = session.loader.load(&arguments.input.request(settings, Determinism::Pinned)?);
    let outcome = settle(&project.inputs);
    let report = lint::lint(&project, &outcome, &options);

    let (mask, is_strict) = (console.mask([&outcome]), arguments.strict || settings.lint.strict);
    let view = View { mask: &mask, palette: console.palette, is_strict };
    console.report(&notices(&project, &outcome, &report), &mask);
    console.print(arguments.output.write(&report, view))?;

    if let Some(folder) = &arguments.counterexamples {
        let files = counterexamples::files(&report);
        output::write_folder(folder, &files)?;
        session.wrote(folder);
        let written = counted(files.len(), "counterexample");
        console.say(&format!("Wrote {written} to {}.", escape::terminal(&folder.to_string_lossy())));
    }

    let fails = report.count(Severity::Error) > 0 || (is_strict && report.count(Severity::Warning) > 0);
    let exit = if report.is_incomplete() { Exit::CannotRun } else { Exit::found_if(fails) };
    discard((project, outcome, report));
    Ok(exit)
}

impl Arguments {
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

/// What every command says on standard error, less what a rule has to say here.
fn notices(project: &Project, outcome: &Outcome, report: &Report) -> Vec<Diagnostic> {
    let is_reported = |notice: &Diagnostic| {
        let mut unjudged = report.findings.iter().filter(|finding| !finding.is_certain);
        notice.code.is_some() || unjudged.any(|finding| finding.diagnostic.span() == notice.span())
    };
    let unreported = |notices: Vec<Diagnostic>| notices.into_iter().filter(|notice| !is_reported(notice)).collect();
    let (of_files, mut of_outcome): (Vec<_>, Vec<_>) =
        (unreported(project.warnings.clone()), unreported(outcome.notices()));
    let has_synthetic_objects = report.probing.as_ref().is_some_and(Probing::fills_empty_reads);
    if project.request.snapshots.is_empty() && has_synthetic_objects {
        of_outcome = vec![without_snapshot(&of_outcome)];
    }
    [of_files, of_outcome].concat()
}

/// Running with no snapshot is usual, so what follows from that is said in one line each.
fn without_snapshot(notices: &[Diagnostic]) -> Diagnostic {
    let mut note = Diagnostic::new(
        Severity::Note,
        "there is no snapshot, so only probes, on made-up objects, show what the templates do",
    );
    note.notes.extend(notices.iter().map(|notice| match notice.span() {
        Some(span) => format!("{span}: {}", notice.message),
        None => notice.message.clone(),
    }));
    note.help("`fanout snapshot` captures what they read from a cluster; pass that with `-s`")
}

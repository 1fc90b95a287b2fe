//! `fanout diff`.

mod base;

use clap::{Args, ValueEnum};

use super::Console;
use super::engine_flags::Determinism;
use super::input_flags::InputFlags;
use super::session::{Exit, Session, Stop, discard};
use crate::compare::IgnoredPath;
use crate::diff::{self, Action, Explanation, Plan, Sides};
use crate::input::Project;
use crate::operator::{Outcome, PriorState, settle_from};
use crate::report::diff::{Detail, Report};
use crate::report::escape;
use crate::source::Diagnostic;
use base::BaseFlags;

/// Show what a change would create, update and delete, and which instances it would break
#[derive(Args)]
#[command(after_help = "\
Examples:
  fanout diff ./chart -s cluster.yaml --base-operator-version 0.0.7
  fanout diff ./chart -s cluster.yaml --base-ref origin/main --fail-on delete,failure -o markdown
  fanout diff ./chart -s edited.yaml --base-snapshot cluster.yaml
  fanout diff ./chart -s cluster.yaml --live -o html > plan.html")]
pub(super) struct Arguments {
    /// The format
    #[arg(short, long, value_name = "FORMAT", default_value = "human")]
    output: Output,

    /// Leave a field out, written like `sync.ignoreFields`: `spec.containers[*].image`; repeatable
    #[arg(long, value_name = "PATH", value_parser = IgnoredPath::parse)]
    ignore: Vec<IgnoredPath>,

    /// Exit with status 1 only for these
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "create,update,delete,orphan,failure")]
    fail_on: Vec<Gate>,

    /// Show every name and every line, shortening nothing
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    base: BaseFlags,

    #[command(flatten)]
    pub input: InputFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    Human,
    Json,
    Markdown,
    Html,
}

#[derive(Clone, Copy, ValueEnum)]
enum Gate {
    Create,
    Update,
    Delete,
    Orphan,
    Failure,
    Installed,
    None,
}

impl Gate {
    fn is_tripped(self, plan: &Plan, explanation: &Explanation) -> bool {
        let has = |action| plan.count(action) > 0;
        match self {
            Self::Create => has(Action::Create),
            Self::Update => has(Action::Update),
            Self::Delete => has(Action::Delete),
            Self::Orphan => has(Action::Orphan),
            Self::Failure => !explanation.breakages.is_empty(),
            Self::Installed => !plan.installed.is_empty(),
            Self::None => false,
        }
    }
}

pub(super) fn run(arguments: &Arguments, session: &Session) -> Result<Exit, Stop> {
    let (old, mut project) = read(arguments, session)?;
    let (flags, console) = (&arguments.base, &session.console);
    let base = (!flags.live).then(|| settle_from(&old.inputs, &PriorState::assumed()));
    let prior = match &base {
        Some(base) => PriorState::settled(base),
        None => PriorState::live(&old.inputs, project.inputs.options.release),
    };
    prior.keep_for_upgrade(&mut project.inputs);
    let new = settle_from(&project.inputs, &prior);
    let mask = console.mask(base.iter().chain([&new]));
    let missing =
        [flags.blame(&base.iter().flat_map(Outcome::missing_charts).collect::<Vec<_>>()), new.missing_charts()]
            .concat();
    if !missing.is_empty() {
        console.report(&missing, &mask);
        return Ok(Exit::CannotRun);
    }

    let sides = Sides { base: base.as_ref(), base_release: old.inputs.options.release, new: &new };
    let plan = diff::plan(&new, &diff::Options { ignored: arguments.ignore.clone() });
    let explanation = diff::explain(&plan, sides);
    console.report(&[new.notices_after(base.as_ref()), explanation.old_failures.clone()].concat(), &mask);
    if plan.is_vacuous() && explanation.breakages.is_empty() {
        let error = Diagnostic::error("neither side renders any object, so there is nothing to compare");
        return Err(error.help("`fanout status` shows why; the snapshot may lack what the instances read").into());
    }
    let detail = if arguments.all { Detail::FULL } else { Detail::BRIEF };
    let report = Report { plan: &plan, explanation: &explanation, sides, base: &flags.describe(), mask: &mask, detail };
    print(&report, arguments.output, console)?;
    let exit = Exit::found_if(arguments.fail_on.iter().any(|gate| gate.is_tripped(&plan, &explanation)));
    discard((old, project, base, prior, new, plan));
    Ok(exit)
}

/// The base and the new side. Either may have nothing to reconcile, but not both.
fn read(arguments: &Arguments, session: &Session) -> Result<(Project, Project), Stop> {
    let request = arguments.base.beside(arguments.input.request(&session.settings, Determinism::Pinned)?)?;
    let new = session.read(&request)?;
    session.stop_on(&new, &new.chart_failures, Exit::Found)?;
    let base = arguments.base.read(&new, session)?;
    base.nothing_to_reconcile().and(new.nothing_to_reconcile()).map_or(Ok((base, new)), |error| Err(error.into()))
}

fn print(report: &Report, output: Output, console: &Console) -> Result<(), Diagnostic> {
    // A report that goes to a file or a script leaves the reason for its status in the log.
    if !matches!(output, Output::Human) {
        console.report(&report.explanation.diagnostics(), report.mask);
    }
    let text = match output {
        Output::Json => return console.print(report.json()),
        Output::Human => report.human(console.palette),
        Output::Markdown => report.markdown()?,
        Output::Html => report.html()?,
    };
    console.print(escape::without_commands(&text).as_bytes())
}

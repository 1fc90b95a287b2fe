//! The command line: flags in, exit status out. One file for each command.

mod completions;
mod console;
mod diff;
mod engine_flags;
mod eval;
mod explain;
mod help;
mod init;
mod input_flags;
mod limit_flags;
mod lint;
mod lsp;
mod memory_guard;
mod migrate;
mod progress;
mod render;
mod schema;
mod session;
mod snapshot;
mod status;
mod test;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::input::Recorder;
use console::Console;
use limit_flags::LimitFlags;
use session::{Exit, GlobalFlags, Session, Stop};
use watch::Watchable;

/// Render, lint, diff and test Multi Tenant Operator extensions, offline.
#[derive(Parser)]
#[command(name = "fanout", version, after_help = AFTER_HELP, max_term_width = 120)]
struct Cli {
    #[command(subcommand)]
    mode: Mode,

    #[command(flatten)]
    flags: GlobalFlags,
}

const AFTER_HELP: &str = "\
Exit status: 0 nothing to report, 1 something was found, 2 could not run.

Examples:
  fanout init my-extension
  fanout render ./chart -s cluster.yaml
  fanout lint ./chart --strict
  fanout diff ./chart -s cluster.yaml --base-operator-version 0.0.7";

#[derive(Subcommand)]
enum Mode {
    #[command(flatten)]
    Run(Box<Command>),
    Lsp(lsp::Arguments),
}

// The commands that run in one `Session`. A doc comment here would replace the help.
#[derive(Subcommand)]
enum Command {
    Render(Watchable<render::Arguments>),
    Status(Watchable<status::Arguments>),
    Lint(Watchable<lint::Arguments>),
    Diff(diff::Arguments),
    Test(Watchable<test::Arguments>),
    Init(init::Arguments),
    Snapshot(snapshot::Arguments),
    Migrate(migrate::Arguments),
    Explain(explain::Arguments),
    Eval(eval::Arguments),
    Schema(schema::Arguments),
    Completions(completions::Arguments),
}

/// Runs the process's command line.
pub fn run() -> ExitCode {
    let matches = help::with_rare_flags_last(Cli::command()).get_matches();
    let limits = matches.subcommand().map(|(_, matches)| LimitFlags::of(matches)).unwrap_or_default();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let Mode::Run(command) = &cli.mode else { return lsp::run(&cli.flags).into() };
    if command.is_watched() {
        watch::forever(|recorder| cli.execute(command, &limits, Some(recorder)));
    }
    cli.execute(command, &limits, None).into()
}

impl Cli {
    /// Runs the command once, and prints why it stopped if it did.
    fn execute(&self, command: &Command, limits: &LimitFlags, recorder: Option<Recorder>) -> Exit {
        let session = match Session::open(&self.flags, limits, recorder) {
            Ok(session) => session,
            Err(stop) => return stop.report(&Console::new(self.flags.color, self.flags.show_secrets)),
        };
        command.run(&session).unwrap_or_else(|stop| stop.report(&session.console))
    }
}

impl Command {
    const fn is_watched(&self) -> bool {
        match self {
            Self::Render(Watchable { watch, .. })
            | Self::Status(Watchable { watch, .. })
            | Self::Lint(Watchable { watch, .. })
            | Self::Test(Watchable { watch, .. }) => *watch,
            _ => false,
        }
    }

    fn run(&self, session: &Session) -> Result<Exit, Stop> {
        match self {
            Self::Render(command) => render::run(&command.arguments, session),
            Self::Status(command) => status::run(&command.arguments, session),
            Self::Lint(command) => lint::run(&command.arguments, session),
            Self::Diff(arguments) => diff::run(arguments, session),
            Self::Test(command) => test::run(&command.arguments, session),
            Self::Init(arguments) => init::run(arguments, session),
            Self::Snapshot(arguments) => snapshot::run(arguments, session),
            Self::Migrate(arguments) => migrate::run(arguments, session),
            Self::Explain(arguments) => explain::run(arguments, session),
            Self::Eval(arguments) => eval::run(arguments, session),
            Self::Schema(arguments) => schema::run(arguments, session),
            Self::Completions(arguments) => completions::run(arguments, session),
        }
    }
}

//! `fanout completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use super::session::{Exit, Session, Stop};

/// Print the completion script for a shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  fanout completions bash > ~/.local/share/bash-completion/completions/fanout
  fanout completions fish > ~/.config/fish/completions/fanout.fish")]
pub(super) struct Arguments {
    /// The shell
    shell: Shell,
}

pub(super) fn run(arguments: &Arguments, session: &Session) -> Result<Exit, Stop> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "fanout", &mut script);
    session.console.print(script)?;
    Ok(Exit::Clean)
}

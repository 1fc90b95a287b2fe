//! `fanout lsp`.

use clap::Args;

use super::console::Console;
use super::engine_flags::Determinism;
use super::input_flags::InputFlags;
use super::session::{Exit, GlobalFlags, Stop};
use crate::lsp::{self, Ending, Setup};

/// Serve an editor: findings, fixes and real values, as you type
#[derive(Args)]
#[command(after_help = "\
An editor starts this, and speaks the Language Server Protocol to it on standard input and output.
Each file is checked with the nearest .fanout.yaml. docs/editors.md has the set-up.")]
pub(super) struct Arguments {
    /// Changes nothing: some editors pass it to every server
    #[arg(long, hide = true)]
    stdio: bool,
}

/// There is no session, as each project has its own settings, and a fault in them must not end the server.
pub(super) fn run(flags: &GlobalFlags) -> Exit {
    let request_of = |settings: &_| InputFlags::default().request(settings, Determinism::Pinned);
    match lsp::serve(Setup { config: flags.config.clone(), shows_secrets: flags.show_secrets, request_of }) {
        Ok(Ending::ShutDown) => Exit::Clean,
        // The protocol asks for status 1.
        Ok(Ending::Abandoned) => Exit::Found,
        Err(error) => Stop::from(error).report(&Console::new(flags.color, flags.show_secrets)),
    }
}

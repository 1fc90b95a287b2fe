//! `fanout schema`.

use clap::{Args, ValueEnum};

use super::session::{Exit, Session, Stop};
use crate::scaffold::{SETTINGS_SCHEMA, SUITE_SCHEMA};

/// Print the JSON Schema of .fanout.yaml or of a test suite, for an editor
#[derive(Args)]
#[command(after_help = "\
Examples:
  fanout schema settings > .fanout/settings.schema.json
  fanout schema suite > .fanout/suite.schema.json")]
pub(super) struct Arguments {
    /// The kind of file
    file: FileKind,
}

#[derive(Clone, Copy, ValueEnum)]
enum FileKind {
    Settings,
    Suite,
}

pub(super) fn run(arguments: &Arguments, session: &Session) -> Result<Exit, Stop> {
    session.console.print(match arguments.file {
        FileKind::Settings => SETTINGS_SCHEMA,
        FileKind::Suite => SUITE_SCHEMA,
    })?;
    Ok(Exit::Clean)
}

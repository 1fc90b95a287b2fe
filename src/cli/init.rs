//! `fanout init`.

use std::path::PathBuf;

use clap::Args;

use super::session::{Exit, Session, Stop};
use crate::output;
use crate::report::escape;
use crate::scaffold::{self, Form};
use crate::text::{counted, shell_word};

/// Write a working extension chart, with a sample snapshot and tests
///
/// Nothing is written if any of its files exists.
#[derive(Args)]
#[command(after_help = "\
Examples:
  fanout init tenant-cards
  fanout init tenant-cards --helm-child")]
pub(super) struct Arguments {
    /// The folder, which also gives the chart its name
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Write two charts, of which the first renders the second for each tenant
    #[arg(long)]
    helm_child: bool,
}

pub(super) fn run(arguments: &Arguments, session: &Session) -> Result<Exit, Stop> {
    let folder = &arguments.folder;
    let form = if arguments.helm_child { Form::TwoCharts } else { Form::OneChart };
    let files: Vec<_> = scaffold::files(&scaffold::chart_name(folder), form)?
        .into_iter()
        .map(|(path, text)| (folder.join(path), text))
        .collect();
    output::create_all(&files, "init")?;
    let shown = escape::terminal(&shell_word(&folder.to_string_lossy())).into_owned();
    let count = counted(files.len(), "file");
    session.console.print(format!(
        "Wrote {count}. Next:\n\n  cd {shown}\n  fanout status\n  fanout lint\n  fanout test --coverage\n"
    ))?;
    Ok(Exit::Clean)
}

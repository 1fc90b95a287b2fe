//! `fanout init`.

use std::path::PathBuf;

use clap::Args;

use super::session::{Exit, Session, Stop};
use crate::output;
use crate::report::escape;
use crate::scaffold::{self, Form};
use crate::source::Diagnostic;
use crate::text::{counted, shell_word, some_of};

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
    let taken: Vec<_> =
        files.iter().filter(|(path, _)| path.symlink_metadata().is_ok()).map(|(path, _)| path.display()).collect();
    if !taken.is_empty() {
        let error = Diagnostic::error(format!("init would overwrite {}", some_of(taken, 3)));
        return Err(error.note("nothing was written").help("choose a new or empty folder").into());
    }
    for (path, text) in &files {
        output::create(path, text.as_bytes())?;
    }
    let shown = escape::terminal(&shell_word(&folder.to_string_lossy())).into_owned();
    let count = counted(files.len(), "file");
    session.console.print(format!(
        "Wrote {count}. Next:\n\n  cd {shown}\n  fanout status\n  fanout lint\n  fanout test --coverage\n"
    ))?;
    Ok(Exit::Clean)
}

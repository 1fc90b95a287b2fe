//! `fanout migrate`.

use std::path::PathBuf;

use clap::Args;

use super::engine_flags::Determinism;
use super::input_flags::InputFlags;
use super::session::{Exit, Session, Stop};
use crate::migrate::{migrate, prove, steps};
use crate::operator::settle;
use crate::output;
use crate::report::escape;
use crate::source::{Diagnostic, Severity};
use crate::text::counted;

/// Convert v1alpha1 Templates and instances to template-operator-v2, and prove that both render the same
///
/// The Templates go to the namespace that `-n` names. Nothing is written if any of the files exists. The exit status
/// is 1 when something does not map, or renders differently.
#[derive(Args)]
#[command(after_help = "\
Examples:
  fanout migrate templates/ -s cluster.yaml -n platform --output-dir v2
  fanout migrate templates/ -s cluster.yaml -n platform --chart-dir vendor --output-dir v2")]
pub(super) struct Arguments {
    /// The folder for the v2 manifests and their RBAC
    #[arg(long, value_name = "DIR")]
    output_dir: PathBuf,

    #[command(flatten)]
    input: InputFlags,
}

pub(super) fn run(arguments: &Arguments, session: &Session) -> Result<Exit, Stop> {
    let project = session.read_extension(&arguments.input.request(&session.settings, Determinism::Pinned)?)?;
    let (old, folder) = (settle(&project.inputs), &arguments.output_dir);
    Stop::on(&old.missing_charts(), Exit::CannotRun)?;
    let migration = migrate(&old, folder);
    if migration.files.is_empty() {
        let error = Diagnostic::error("there is no v1alpha1 Template to migrate");
        return Err(error.help("add the files that hold the Templates to the paths").into());
    }
    output::create_all(&migration.files, "migrate")?;

    let proof = prove(&old, &migration);
    let diagnostics =
        [old.notices(), old.unresolved_names(), migration.diagnostics.clone(), proof.diagnostics].concat();
    session.console.report(&diagnostics, &session.console.mask([&old, &proof.outcome]));
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
    let verdict = match (proof.same, errors) {
        (0, 0) => "Nothing was compared, as nothing renders on this snapshot.".to_owned(),
        (same, 0) => format!("Both APIs render the same {}.", counted(same, "object")),
        (same, _) => format!(
            "Both APIs render {} alike, but mend the {} first.",
            counted(same, "object"),
            counted(errors, "error")
        ),
    };
    let report = format!(
        "Wrote {} to {}. {verdict}\n\nOn a live cluster, deleting an old instance deletes its objects, even after v2 has \
         adopted them. Switch in this order:\n\n{}",
        counted(migration.files.len(), "file"),
        folder.display(),
        steps(&project.request, &old, &migration, folder),
    );
    session.console.print(report.lines().map(|line| escape::terminal(line) + "\n").collect::<String>())?;
    Ok(Exit::found_if(errors > 0))
}

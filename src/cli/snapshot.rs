//! `fanout snapshot`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::engine_flags::Determinism;
use super::input_flags::InputFlags;
use super::session::{Exit, Session, Stop};
use crate::input::{Files, Request, STANDARD_INPUT};
use crate::operator::settle;
use crate::output;
use crate::report::{escape, objects};
use crate::snapshot::{self, Capture, HEADER, Kubectl};
use crate::source::{Diagnostic, Severity};
use crate::text::counted;

/// Save what an extension reads and owns in a cluster, through your kubectl
///
/// This is the only command that reaches a cluster, and it only reads. The values of Secrets, and of fields made from
/// them, become placeholders unless you pass --show-secrets.
#[derive(Args)]
#[command(after_help = "\
Examples:
  fanout snapshot ./chart -n platform -o cluster.yaml
  fanout snapshot ./chart --context staging --print")]
pub(super) struct Arguments {
    /// The file to write; one that fanout did not write is never replaced [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The kubeconfig context
    #[arg(long, value_name = "NAME")]
    context: Option<String>,

    /// The kubeconfig file
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,

    /// Show the kubectl commands, and run none
    #[arg(long)]
    print: bool,

    #[command(flatten)]
    input: InputFlags,
}

pub(super) fn run(arguments: &Arguments, session: &Session) -> Result<Exit, Stop> {
    let mut request = arguments.input.request(&session.settings, Determinism::Pinned)?;
    let kubectl = Kubectl { context: arguments.context.clone(), kubeconfig: arguments.kubeconfig.clone() };
    // An earlier snapshot shows what children read, where there is one. A capture needs none.
    request.snapshots.retain(|path| session.files().exists(path));
    if arguments.print {
        return print_commands(&request, &kubectl, session);
    }
    let mut inputs = session.read_extension(&Request { snapshots: Vec::new(), ..request })?.inputs;
    inputs.options.simulate_mto = false;
    let Capture { outcome, discovery, mut warnings, gaps } = snapshot::capture(&inputs, &kubectl)?;
    let mask = session.console.mask([&outcome]);
    if outcome.is_incomplete() {
        session.console.report(&outcome.diagnostics(), &mask);
        return Ok(Exit::CannotRun);
    }
    let mut objects = snapshot::without_noise(&outcome.inputs().snapshot, outcome.inputs());
    if !mask.is_off() {
        objects = snapshot::without_secrets(&objects, &outcome, |text| mask.text(text) != text);
        warnings.extend(snapshot::blanked_objects(&objects, &outcome));
    }
    let values: Vec<_> = objects.iter().map(|object| object.value().clone()).collect();
    let gaps: String = gaps.iter().map(|gap| format!("# Not all could be read, so {gap}.\n")).collect();
    let mut text = format!("{HEADER}\n{gaps}").into_bytes();
    objects::write(&mut text, &[&values[..], &discovery].concat(), objects::Format::Yaml)
        .map_err(|error| Diagnostic::error(error.to_string()))?;
    // The snapshot is right even where the extension fails on it, but children that never ran have read nothing.
    let mut failures = outcome.diagnostics();
    failures.iter_mut().for_each(|failure| failure.severity = Severity::Warning);
    session.console.report(&[warnings, outcome.notices(), failures].concat(), &mask);
    match arguments.output.as_deref().filter(|path| *path != STANDARD_INPUT) {
        Some(path) => {
            save(session.files(), path, &text)?;
            session.console.say(&format!(
                "wrote {} to {}",
                counted(values.len(), "object"),
                escape::terminal(&session.files().shown(path))
            ));
        }
        None => session.console.print(text)?,
    }
    Ok(Exit::Clean)
}

fn print_commands(request: &Request, kubectl: &Kubectl, session: &Session) -> Result<Exit, Stop> {
    let outcome = settle(&session.read_extension(request)?.inputs);
    let mask = session.console.mask([&outcome]);
    let line = |command: &String| format!("{}\n", escape::terminal(&mask.text(command)));
    session.console.print(snapshot::preview(&outcome, kubectl).iter().map(line).collect::<String>())?;
    session.console.say(
        "What children read and render shows once their parent has rendered: save each output to a file of its own, \
         and pass their folder back with `-s` to see it.",
    );
    Ok(Exit::Clean)
}

fn save(files: &dyn Files, path: &Path, text: &[u8]) -> Result<(), Diagnostic> {
    if !files.exists(path) {
        return output::create(path, text);
    }
    let old = files.bytes(path)?;
    if old.is_empty() || old.starts_with(HEADER.as_bytes()) {
        return output::replace(path, text);
    }
    let error = Diagnostic::error(format!("{} exists, and `fanout snapshot` did not write it", files.shown(path)));
    Err(error.help("move it away, or choose another file"))
}

//! `fanout render`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Args;

use super::engine_flags::Determinism;
use super::input_flags::InputFlags;
use super::session::{Exit, Session, Stop, discard};
use crate::cluster::Object;
use crate::input::Request;
use crate::operator::{Instance, Outcome, settle};
use crate::output::{file_name, write_folder};
use crate::report::objects::{self, Format};
use crate::report::{Mask, escape};
use crate::source::Diagnostic;
use crate::text::{counted, matches_glob, nearest};
use crate::value::Value;

/// Print the objects that the operator would create
///
/// When an instance fails, the others' objects are still printed and the exit status is 1. Secrets are not masked.
#[derive(Args)]
#[command(after_help = "\
Examples:
  fanout render ./chart -s cluster.yaml
  fanout render templates/ -s cluster.yaml --instance 'tenant-acme*' --kind ConfigMap
  fanout render ./chart --inputs-only")]
pub(super) struct Arguments {
    /// The format
    #[arg(short, long, value_name = "FORMAT", default_value = "yaml")]
    output: Format,

    /// Write one file for each object, and remove those that an earlier run wrote and this one does not
    #[arg(long, value_name = "DIR", conflicts_with = "raw")]
    output_dir: Option<PathBuf>,

    /// Print only what the instances of this name render themselves; repeatable
    #[arg(long, value_name = "GLOB", conflicts_with = "inputs_only")]
    instance: Vec<String>,

    /// Print only objects of this kind; repeatable
    #[arg(long, value_name = "KIND", value_delimiter = ',', conflicts_with = "raw")]
    kind: Vec<String>,

    /// Add the operator's ownership labels, annotation and finalizer
    #[arg(long, conflicts_with_all = ["raw", "inputs_only"])]
    as_applied: bool,

    /// Print each instance's text as the template produced it, before YAML is read
    #[arg(long, conflicts_with_all = ["inputs_only", "output"])]
    raw: bool,

    /// Reconcile nothing, and print what the paths themselves install
    #[arg(long)]
    inputs_only: bool,

    #[command(flatten)]
    pub input: InputFlags,
}

pub(super) fn run(arguments: &Arguments, session: &Session) -> Result<Exit, Stop> {
    let request = arguments.input.request(&session.settings, Determinism::Real)?;
    if arguments.inputs_only {
        return print_inputs(arguments, &Request { is_helm_template: true, ..request }, session);
    }
    let project = session.read_extension(&request)?;
    let outcome = settle(&project.inputs);
    let instances: Vec<_> = outcome.instances().iter().filter(|instance| arguments.selects(instance)).collect();
    let mut diagnostics = [outcome.notices(), outcome.unresolved_names()].concat();
    if arguments.raw {
        session.console.print(instances.iter().map(|instance| raw_text(instance)).collect::<String>())?;
    } else {
        let objects: Vec<_> = instances.iter().flat_map(|instance| arguments.objects_of(instance)).collect();
        diagnostics.extend(objects.is_empty().then(|| arguments.filtered_away(&outcome, &instances)).flatten());
        arguments.emit(&objects, session)?;
    }
    diagnostics.extend(outcome.diagnostics());
    session.console.report(&diagnostics, &Mask::off());
    let exit = Exit::of(&outcome);
    discard((project, outcome));
    Ok(exit)
}

fn print_inputs(arguments: &Arguments, request: &Request, session: &Session) -> Result<Exit, Stop> {
    let project = session.read(request)?;
    if project.charts.iter().any(|chart| chart.manifests.is_err()) {
        Stop::on(&project.chart_failures, Exit::Found)?;
    }
    let documents: Vec<_> =
        project.documents().into_iter().filter(|document| arguments.wants(document)).map(Cow::Borrowed).collect();
    if documents.is_empty() {
        session.console.report(&[Diagnostic::warning("the input installs no such object")], &Mask::off());
    }
    arguments.emit(&documents, session)?;
    Ok(Exit::Clean)
}

impl Arguments {
    fn selects(&self, instance: &Instance) -> bool {
        let id = instance.id();
        let is_named = |glob: &String| {
            matches_glob(glob, &id.name.to_str()) || (glob.contains('/') && matches_glob(glob, &id.key().to_str()))
        };
        self.instance.is_empty() || self.instance.iter().any(is_named)
    }

    fn wants(&self, object: &Value) -> bool {
        self.kind.is_empty()
            || self.kind.iter().any(|kind| object["kind"].as_str().is_some_and(|own| own.eq_ignore_ascii_case(kind)))
    }

    fn objects_of<'a>(&self, instance: &'a Instance) -> impl Iterator<Item = Cow<'a, Value>> {
        let reconciliation = &instance.reconciliation;
        let objects = reconciliation.objects.iter().map(|object| object.value()).filter(|object| self.wants(object));
        objects.map(|object| match self.as_applied {
            true => Cow::Owned(reconciliation.controller.stamp(&reconciliation.instance, object, None)),
            false => Cow::Borrowed(object),
        })
    }

    /// Why nothing is printed, where the filters are the reason.
    fn filtered_away(&self, outcome: &Outcome, selected: &[&Instance]) -> Option<Diagnostic> {
        if let (Some(glob), []) = (self.instance.first(), selected) {
            let names = outcome.instances().iter().map(|instance| instance.reconciliation.instance.name());
            return Some(Diagnostic::warning(format!("no instance is named `{glob}`")).suggest(nearest(glob, names)));
        }
        let kind = self.kind.first()?;
        let kinds =
            selected.iter().flat_map(|instance| instance.reconciliation.objects.iter()).map(|object| object.kind());
        Some(Diagnostic::warning(format!("no object of kind `{kind}` was rendered")).suggest(nearest(kind, kinds)))
    }

    fn emit(&self, objects: &[Cow<Value>], session: &Session) -> Result<(), Diagnostic> {
        match &self.output_dir {
            Some(folder) => self.write_files(folder, objects, session),
            None => session.console.write(|out| objects::write(out, objects, self.output)),
        }
    }

    fn write_files(&self, folder: &Path, objects: &[Cow<Value>], session: &Session) -> Result<(), Diagnostic> {
        let file = |object: &Cow<Value>| {
            (format!("{}.{}", file_stem(object), self.output.extension()), self.output.single(object))
        };
        let files: BTreeMap<_, _> = objects.iter().map(file).collect();
        write_folder(folder, &files)?;
        session.wrote(folder);
        session.console.say(&format!(
            "wrote {} to {}",
            counted(files.len(), "file"),
            escape::terminal(&folder.to_string_lossy())
        ));
        Ok(())
    }
}

/// `NAMESPACE/KIND.GROUP_NAME`, under `_cluster` for an object with no namespace.
fn file_stem(object: &Value) -> String {
    let object = Object::new(object.clone(), None);
    let folder = if object.namespace().is_empty() { "_cluster".into() } else { file_name(object.namespace()) };
    let kind = format!("{}.{}", object.kind().to_lowercase(), object.id().kind.group);
    format!("{folder}/{}_{}", file_name(kind.trim_end_matches('.')), file_name(object.name()))
}

/// What an instance's template or chart printed, as one part of a YAML stream.
fn raw_text(instance: &Instance) -> String {
    let reconciliation = &instance.reconciliation;
    let text = match (&reconciliation.chart, reconciliation.rendering.as_ref().map(|rendering| &rendering.output)) {
        (Some(chart), _) => {
            chart.documents.iter().map(|document| document.span.text().trim_end()).collect::<Vec<_>>().join("\n---\n")
        }
        (None, Some(Ok(output))) => output.text().to_owned(),
        _ => return String::new(),
    };
    let end = if text.ends_with('\n') { "" } else { "\n" };
    format!("---\n# Source: {}\n{text}{end}", escape::terminal(&instance.id().to_string()))
}

//! `fanout status`.

use clap::{Args, ValueEnum};

use super::engine_flags::Determinism;
use super::input_flags::InputFlags;
use super::session::{Exit, Session, Stop, discard};
use crate::operator::{Outcome, settle};
use crate::report::objects::{self, Format};
use crate::report::{Mask, escape, status_tree};
use crate::value::{Map, Value};

/// Show each instance as it would be once the operator has settled
#[derive(Args)]
#[command(after_help = "\
Examples:
  fanout status ./chart -s cluster.yaml
  fanout status ./chart -s cluster.yaml -o json | jq '.items[].status.outputs'")]
pub(super) struct Arguments {
    /// The format
    #[arg(short, long, value_name = "FORMAT", default_value = "tree")]
    output: Output,

    /// Draw every instance and object of the tree, folding nothing
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    pub input: InputFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    Tree,
    Yaml,
    Json,
}

pub(super) fn run(arguments: &Arguments, session: &Session) -> Result<Exit, Stop> {
    let project = session.read_extension(&arguments.input.request(&session.settings, Determinism::Pinned)?)?;
    let outcome = settle(&project.inputs);
    let console = &session.console;
    let mask = console.mask([&outcome]);
    match arguments.output {
        Output::Tree => console.print(status_tree::draw(&outcome, arguments.all, &mask, console.palette))?,
        Output::Yaml => console.print(as_yaml(&statuses(&outcome, &mask)))?,
        Output::Json => console.write(|out| objects::write(out, &statuses(&outcome, &mask), Format::Json))?,
    }
    console.report(
        &[outcome.notices(), outcome.unresolved_names(), outcome.unresolved_outputs(), outcome.diagnostics()].concat(),
        &mask,
    );
    let exit = Exit::of(&outcome);
    discard((project, outcome));
    Ok(exit)
}

/// An instance is written in flow style where a line of a block scalar would be a command to GitHub Actions.
fn as_yaml(instances: &[Value]) -> Vec<u8> {
    let document = |instance: &Value| {
        let block = Format::Yaml.single(instance);
        let has_command = String::from_utf8_lossy(&block).lines().any(escape::is_command);
        [b"---\n".to_vec(), if has_command { Format::Json.single(instance) } else { block }]
    };
    instances.iter().flat_map(document).flatten().collect()
}

fn statuses(outcome: &Outcome, mask: &Mask) -> Vec<Value> {
    let shown = |instance| {
        let object = outcome.with_status(instance);
        let fields = ["apiVersion", "kind", "metadata", "status"].map(|field| (field, object.value()[field].clone()));
        mask.value(&Map::from_iter(fields).into())
    };
    outcome.instances().iter().filter(|instance| !instance.is_part()).map(shown).collect()
}

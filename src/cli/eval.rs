//! `fanout eval`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::engine_flags::{Determinism, EngineFlags};
use super::session::{Exit, Session, Stop};
use crate::gotemplate::{Settings, Template};
use crate::input::{Files, documents};
use crate::limits::Limits;
use crate::operator::{DEFAULT_CONTROLLER, explain_parse_error};
use crate::report::Mask;
use crate::source::{self, Diagnostic, Source};
use crate::value::{Map, Value};

/// Run one Go template on the operator's engine, and print its text
#[derive(Args)]
#[command(after_help = "\
Examples:
  fanout eval -e '{{ list 1 2 | toJson }}'
  fanout eval files/child.tpl --data parameters.yaml")]
pub(super) struct Arguments {
    /// A file that holds the template, or `-`
    #[arg(value_name = "FILE", required_unless_present = "expression", conflicts_with = "expression")]
    file: Option<PathBuf>,

    /// The template itself
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    expression: Option<String>,

    /// A YAML or JSON file that is dot [default: an empty map]
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,

    #[command(flatten)]
    engine: EngineFlags,
}

pub(super) fn run(arguments: &Arguments, session: &Session) -> Result<Exit, Stop> {
    let options = arguments.engine.options(&session.settings, Determinism::Real)?;
    let source = match &arguments.file {
        Some(path) => read_template(session.files(), path)?,
        None => Source::file("<expression>", arguments.expression.clone().unwrap_or_default()),
    };
    let dot = arguments.data.as_deref().map(|path| read_data(session.files(), path, &options.limits)).transpose()?;
    let settings = Settings {
        missing_key: options.release.missing_key(),
        limits: options.limits,
        now: options.now,
        seed: options.seed,
    };
    let profile = DEFAULT_CONTROLLER.profile();
    let result = Template::parse(profile.template_name, &source, profile.functions)
        .map_err(|error| explain_parse_error(&error, DEFAULT_CONTROLLER).note(format!("Go says: {error}")))
        .and_then(|template| {
            let output = template.execute(&dot.unwrap_or_else(|| Map::default().into()), &settings);
            output.map_err(|error| error.to_diagnostic().note(format!("Go says: {error}")))
        });
    match &result {
        Ok(output) => session.console.print(output)?,
        Err(diagnostic) => session.console.report(std::slice::from_ref(diagnostic), &Mask::off()),
    }
    Ok(Exit::found_if(result.is_err()))
}

/// Unlike YAML, a template keeps its line ends, since they are part of what it prints.
fn read_template(files: &dyn Files, path: &Path) -> Result<Arc<Source>, Diagnostic> {
    let name = files.shown(path);
    let text = source::decode_verbatim(&name, files.bytes(path)?)?;
    Ok(Source::identified(files.id(path), name, text))
}

fn read_data(files: &dyn Files, path: &Path, limits: &Limits) -> Result<Value, Diagnostic> {
    let documents = documents(&files.text(path)?, limits).into_iter().collect::<Result<Vec<_>, _>>()?;
    let mut documents = documents.into_iter().filter(|(_, value)| !value.is_nil());
    match (documents.next(), documents.next()) {
        (_, Some((second, _))) => Err(Diagnostic::error("the data has more than one document")
            .at(&second)
            .help("dot is one value: make them a list")),
        (first, None) => Ok(first.map_or_else(|| Map::default().into(), |(_, value)| value)),
    }
}

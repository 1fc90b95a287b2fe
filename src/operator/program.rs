//! The Go template of a definition, and its renders, which can be replayed with a tracer.

use std::sync::{Arc, OnceLock};

use super::Failure;
use crate::cluster::ObjectId;
use crate::gotemplate::trace::Observations;
use crate::gotemplate::{Context, ExecError, ParseError, Settings, Template, Trace};
use crate::source::{Source, Span};
use crate::value::Value;
use crate::yaml;

#[derive(Clone)]
pub struct Program {
    /// The template's own text. Its spans lead back to the file.
    pub source: Arc<Source>,
    pub parsed: Result<Arc<Template>, Arc<ParseError>>,
}

impl Program {
    /// Renders the template. A `dot` with marked strings is traced at once, so that the marks reach the output.
    pub(super) fn run(&self, instance: &ObjectId, dot: Value, settings: Settings) -> Result<Rendering, Failure> {
        let template = self.parsed.clone().map_err(Failure::Syntax)?;
        let replay = Arc::new(Replay { template, dot, settings, trace: OnceLock::new() });
        let result = if replay.dot.origin().is_none() {
            replay.template.execute(&replay.dot, &replay.settings)
        } else {
            let (result, trace) = replay.template.trace(&replay.dot, &replay.settings);
            replay.trace.get_or_init(|| trace);
            result
        };
        let output = result.map_err(Arc::new).map(|bytes| {
            let replay = Arc::clone(&replay);
            let name = format!("output of {}", instance.key());
            Source::derived(name, as_text(&bytes), move |span: &Span| replay.trace().site_of(span.range()))
        });
        Ok(Rendering { replay, output })
    }
}

/// YAML refuses a byte that is not UTF-8 as it refuses the control character that takes its place here.
fn as_text(bytes: &[u8]) -> String {
    // A copy, since the text is kept and its buffer has room to spare, which shrinking seldom gives back.
    str::from_utf8(bytes).map(String::from).unwrap_or_else(|_| {
        bytes.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &"\x1a".repeat(chunk.invalid().len())).collect()
    })
}

struct Replay {
    template: Arc<Template>,
    dot: Value,
    settings: Settings,
    trace: OnceLock<Trace>,
}

impl Replay {
    fn trace(&self) -> &Trace {
        self.trace.get_or_init(|| self.template.trace(&self.dot, &self.settings).1)
    }
}

/// [`yaml::read`] or [`yaml::read_verbatim`].
type ReadYaml = fn(&Span, &yaml::Options) -> Result<Value, yaml::Error>;

/// One run of a template.
pub struct Rendering {
    replay: Arc<Replay>,
    /// The text, whose spans lead back to the actions that wrote it.
    pub output: Result<Arc<Source>, Arc<ExecError>>,
}

impl Rendering {
    pub fn dot(&self) -> &Value {
        &self.replay.dot
    }

    /// What the run did, up to its failure if it failed. The first call may render again.
    pub fn trace(&self) -> &Trace {
        self.replay.trace()
    }

    /// Renders again, for the values of one word. See [`Context::watching`].
    pub fn watch(&self, word: &Span) -> Observations {
        let Replay { template, dot, settings, .. } = self.replay.as_ref();
        let mut context = Context::watching(settings, word);
        // What was seen before a failure is still wanted.
        _ = template.execute_in(dot, &mut context);
        context.into_observations()
    }

    pub(super) fn text(&self) -> Result<Span, Failure> {
        self.output.as_ref().map(Source::whole).map_err(|error| Failure::Execution(Arc::clone(error)))
    }

    /// A reader for documents of the output, which passes the origins of its bytes on to their scalars.
    pub(super) fn reader(&self, read: ReadYaml) -> impl Fn(&Span) -> Result<Value, Failure> {
        let origins = if self.dot().origin().is_none() { Vec::new() } else { self.trace().origins() };
        let limits = self.replay.settings.limits;
        move |document| Ok(read(document, &yaml::Options { limits, origins: &origins, ..yaml::Options::default() })?)
    }
}

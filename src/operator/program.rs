//! Templates, parsed once, and their renders, which can be replayed with a tracer.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::{Controller, Failure};
use crate::cluster::{Object, ObjectId};
use crate::gotemplate::{ExecError, ParseError, Settings, Template, Trace};
use crate::source::{Source, Span, find_embedded};
use crate::value::{FieldPath, Value};
use crate::yaml;

/// A Template or an ObjectTemplate.
pub struct Definition {
    pub object: Arc<Object>,
    pub controller: &'static dyn Controller,
    /// `None` for a chart that takes no values.
    pub program: Option<Program>,
}

/// The Go template of a definition.
pub struct Program {
    /// The template's own text. Its spans lead back to the file.
    pub source: Arc<Source>,
    pub parsed: Result<Arc<Template>, Arc<ParseError>>,
}

/// The definitions that have been parsed.
#[derive(Default)]
pub struct Definitions {
    /// The files in which a template's text may stand that reached its definition through a parameter.
    files: Arc<[Arc<Source>]>,
    parsed: Mutex<FxHashMap<ObjectId, Arc<Definition>>>,
}

impl Definitions {
    pub fn new(files: impl IntoIterator<Item = Arc<Source>>) -> Self {
        Self { files: files.into_iter().collect(), parsed: Mutex::default() }
    }

    pub fn get(&self, object: &Arc<Object>, controller: &'static dyn Controller) -> Arc<Definition> {
        let mut parsed = self.parsed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = parsed.get(object.id()).filter(|known| known.object.spec() == object.spec()) {
            return Arc::clone(known);
        }
        let program = self.parse(object, controller);
        let definition = Arc::new(Definition { object: Arc::clone(object), controller, program });
        parsed.insert(object.id().clone(), Arc::clone(&definition));
        definition
    }

    fn parse(&self, object: &Arc<Object>, controller: &dyn Controller) -> Option<Program> {
        let field = controller.template_field(object);
        let text = object.value().at(&field)?.as_str()?;
        let name = format!("{} of {}", field.undotted(), object.id());
        let (holder, files) = (Arc::clone(object), Arc::clone(&self.files));
        let source = Source::derived(name, text, move |span: &Span| Some(written_at(span, &holder, &field, &files)));
        let parsed = Template::parse(controller.template_name(), &source, controller.functions());
        Some(Program { source, parsed: parsed.map(Arc::new).map_err(Arc::new) })
    }
}

/// Where a part of the template in `field` was written.
fn written_at(part: &Span, holder: &Object, field: &FieldPath, files: &[Arc<Source>]) -> Span {
    let direct = yaml::span_in_scalar(&holder.locate(field).value, part.source().text(), part.range()).in_file();
    // Where a parent printed the template from a parameter, the direct way ends at the action that printed it.
    if direct.enclosing_line().text().contains(part.first_line().text().trim()) {
        return direct;
    }
    find_embedded(part, files).unwrap_or(direct)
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
            Source::derived(name, as_text(bytes), move |span: &Span| replay.trace().site_of(span.range()))
        });
        Ok(Rendering { replay, output })
    }
}

/// YAML refuses a byte that is not UTF-8 as it refuses the control character that takes its place here.
fn as_text(mut bytes: Vec<u8>) -> String {
    bytes.shrink_to_fit();
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let chunks = error.as_bytes().utf8_chunks();
        chunks.map(|chunk| chunk.valid().to_owned() + &"\x1a".repeat(chunk.invalid().len())).collect()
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

//! Definitions, each parsed once.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::{Controller, DefinitionSpec, Program};
use crate::cluster::{Object, ObjectId};
use crate::gotemplate::Template;
use crate::memo::Memo;
use crate::source::{Source, Span, find_embedded};
use crate::value::{FieldPath, Str, Value};
use crate::yaml::ScalarIndex;

/// An object that holds a template, such as a Template or an ObjectTemplate.
pub struct Definition {
    pub object: Arc<Object>,
    pub controller: &'static dyn Controller,
    pub spec: DefinitionSpec,
    /// `None` where it has no Go template, as for a chart that takes no values.
    pub program: Option<Program>,
}

/// The definitions that have been parsed.
#[derive(Default)]
pub struct Definitions {
    /// The files to search for a template that reached its definition through a parameter.
    files: Arc<[Arc<Source>]>,
    parsed: Memo<Revision, Arc<Definition>>,
    /// A definition that is rendered again with other parameters keeps its program, and so its spans stay equal.
    programs: Memo<(ObjectId, Str, Option<String>), Program>,
}

impl Definitions {
    pub fn new(files: impl IntoIterator<Item = Arc<Source>>) -> Self {
        Self { files: files.into_iter().collect(), ..Self::default() }
    }

    pub fn get(&self, object: &Arc<Object>, controller: &'static dyn Controller) -> Arc<Definition> {
        self.parsed.get_or_insert_with(&Revision(Arc::clone(object)), || {
            let spec = controller.definition_spec(object);
            let program = object.value().at(&spec.template_at).and_then(Value::as_string).map(|text| {
                let file = object.place().map(|place| place.document().source().name().to_owned());
                let parse = || self.parse(object, &text.to_str(), &spec.template_at, controller);
                self.programs.get_or_insert_with(&(object.id().clone(), text.clone(), file), parse)
            });
            Arc::new(Definition { object: Arc::clone(object), controller, spec, program })
        })
    }

    fn parse(&self, object: &Arc<Object>, text: &str, field: &FieldPath, controller: &dyn Controller) -> Program {
        let name = format!("{} of {}", field.undotted(), object.id());
        let (holder, field, files) = (Arc::clone(object), field.clone(), Arc::clone(&self.files));
        let index = OnceLock::new();
        let source = Source::derived(name, text, move |span: &Span| {
            let scalar = index.get_or_init(|| ScalarIndex::of(holder.locate(&field).value, span.source().text()));
            Some(written_at(span, scalar, &files))
        });
        let profile = controller.profile();
        let parsed = Template::parse(profile.template_name, &source, profile.functions);
        Program { source, parsed: parsed.map(Arc::new).map_err(Arc::new) }
    }
}

/// A definition, compared by its identity and all of its fields but `metadata` and `status`.
#[derive(Clone)]
struct Revision(Arc<Object>);

impl Revision {
    fn body(&self) -> impl Iterator<Item = &(Str, Value)> {
        self.0.value().entries().iter().filter(|(key, _)| *key != "metadata" && *key != "status")
    }
}

impl PartialEq for Revision {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.0.id() == other.0.id() && self.body().eq(other.body()))
    }
}

impl Eq for Revision {}

impl Hash for Revision {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.id().hash(state);
    }
}

/// Where a part of the template in `scalar` was written.
fn written_at(part: &Span, scalar: &ScalarIndex, files: &[Arc<Source>]) -> Span {
    let direct = scalar.span(part.source().text(), part.range()).in_file();
    // Where a parent printed the template from a parameter, the direct way ends at the action that printed it.
    if direct.enclosing_line().text().contains(part.first_line().text().trim()) {
        return direct;
    }
    find_embedded(part, files).unwrap_or(direct)
}

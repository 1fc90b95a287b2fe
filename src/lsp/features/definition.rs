//! Go to definition.

use super::references::{definitions_named_at, parameter_named_at};
use crate::lsp::project::Settled;
use crate::lsp::template::{Layer, Role, Site};
use crate::operator::{Definition, Outcome};
use crate::path;
use crate::source::Span;
use crate::value::{Step, Str};

/// Where the thing at the cursor is declared.
pub fn of(cursor: &Span, settled: &Settled) -> Vec<Span> {
    let find = |outcome: &Outcome| {
        let in_templates = Site::all_at(cursor, &settled.project, outcome).iter().flat_map(of_subject).collect();
        Some(in_templates).filter(|places: &Vec<_>| !places.is_empty()).or_else(|| of_field(cursor, outcome))
    };
    let found = find(&settled.outcome).or_else(|| find(settled.synthetic()?));
    let mut places: Vec<_> = found.iter().flatten().map(Span::in_file).collect();
    places.sort_by_cached_key(ToString::to_string);
    places.dedup_by_key(|place| place.to_string());
    places
}

fn of_subject(site: &Site) -> Vec<Span> {
    let Some(subject) = site.subject() else { return Vec::new() };
    let keys_below = |field| subject.reference.as_ref().and_then(|reference| reference.keys_below(field));
    match (&subject.role, &site.layer) {
        (Role::Variable(declaration), _) => declaration.iter().cloned().collect(),
        (Role::TemplateName(name), _) => {
            let set = site.template_set();
            let named = set.iter().flat_map(|template| template.definitions()).filter(|it| it.name == *name);
            named.map(|definition| definition.span.clone()).collect()
        }
        (Role::Key, Layer::Operator { definitions, .. }) => match keys_below("parameters").as_deref() {
            Some([Step::Key(name)]) => definitions.iter().filter_map(|it| declaration_of(name, it)).collect(),
            _ => Vec::new(),
        },
        (Role::Key, Layer::Helm(renders)) => {
            let Some(path) = keys_below("Values") else { return Vec::new() };
            renders.iter().filter_map(|(_, replay)| replay.place_of_value(&site.file, &path)).collect()
        }
        (Role::FileName(name), Layer::Helm(renders)) => {
            let sources = renders.iter().take(1).flat_map(|(_, replay)| replay.chart().sources());
            let named = sources.filter(|source| source.id().is_some_and(|id| id.path().ends_with(&*name.to_str())));
            named.map(|source| source.span(0..0)).collect()
        }
        _ => Vec::new(),
    }
}

fn of_field(cursor: &Span, outcome: &Outcome) -> Option<Vec<Span>> {
    if let Some((definition, name)) = parameter_named_at(cursor, outcome) {
        return Some(declaration_of(name, definition).into_iter().collect());
    }
    let (ids, ours) = (definitions_named_at(cursor, outcome), outcome.definitions());
    let objects = ids.iter().filter_map(|id| {
        ours.iter().map(|definition| &definition.object).find(|object| object.id() == id).or(outcome.base().get(id))
    });
    let places: Vec<_> = objects.map(|object| object.span_of(&path!["metadata", "name"])).collect();
    Some(places).filter(|places| !places.is_empty())
}

fn declaration_of(name: &Str, definition: &Definition) -> Option<Span> {
    let declared = definition.spec.parameters.as_ref()?.iter().find(|parameter| parameter.name == *name)?;
    Some(definition.object.span_of(&declared.name_at))
}

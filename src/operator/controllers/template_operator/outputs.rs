//! `spec.outputs`: values of an instance's own objects, published in its status.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::render;
use crate::cluster::schema::Schema;
use crate::cluster::{GroupKind, Object};
use crate::jsonpath::{JsonPath, MissingKeys};
use crate::operator::controllers::text;
use crate::operator::engine::View;
use crate::operator::{Activity, Definition, Instance, OutputProblem, Parameter, is_instance};
use crate::value::{FieldPath, Map, Str, Value};
use crate::{json, path};

/// How many keys one field keeps.
const MAX_KEYS: usize = 50;

/// `status.outputs`, and what did not resolve.
pub(super) fn resolve(template: &Definition, instance: &Instance, cluster: &View) -> (Map, Vec<OutputProblem>) {
    resolve_with(template, instance, instance.activity == Activity::Skip, cluster)
}

/// The outputs that resolve as an instance renders for the last time, and will not once it is frozen.
pub(super) fn lost_by_freezing(template: &Definition, instance: &Instance, cluster: &View) -> Vec<OutputProblem> {
    if !instance.owned.is_frozen {
        return Vec::new();
    }
    let (_, mut problems) = resolve_with(template, instance, true, cluster);
    for problem in &mut problems {
        problem.message += ", as a frozen instance keeps only the parameters that have `exposeInStatus`";
    }
    problems
}

pub(super) fn is_exposed(parameter: &Parameter, template: &Definition) -> bool {
    let mut declared = template.spec.parameters.iter().flatten();
    declared.any(|declared| declared.name == parameter.name && declared.exposed_at.is_some())
}

fn resolve_with(
    definition: &Definition,
    instance: &Instance,
    is_frozen: bool,
    cluster: &View,
) -> (Map, Vec<OutputProblem>) {
    let template = &definition.object;
    if let Some((at, message)) = repeated_field(template) {
        return (Map::default(), vec![OutputProblem { at, message, is_certain: true }]);
    }
    let mut parameters = instance.reconciliation.parameters.clone();
    parameters.retain(|parameter| !is_frozen || is_exposed(parameter, definition));
    let resolver = Resolver { instance, cluster, dot: render::dot(&instance.reconciliation.instance, &parameters) };
    let (mut resolved, mut problems) = (Vec::new(), Vec::new());
    for (index, output) in template.spec()["outputs"].items().iter().enumerate() {
        let at = path!["spec", "outputs", index];
        let mut report = |at: FieldPath, Unresolved { message, is_certain }| {
            problems.push(OutputProblem {
                at,
                message: format!("output {:?}: {message}", text(&output["name"])),
                is_certain,
            });
        };
        let sources = match resolver.sources(output) {
            Ok(sources) => sources,
            Err(unresolved) => {
                report(at.child(if output["from"].is_nil() { "fromAll" } else { "from" }), unresolved);
                continue;
            }
        };
        for (index, field) in output["fields"].items().iter().enumerate() {
            let (name, at) = (text(&field["name"]), at.child("fields").child(index));
            match entries(text(&field["jsonPath"]), &sources) {
                Ok(entries) if entries.is_empty() => {}
                Ok(entries) => {
                    if entries.len() > MAX_KEYS {
                        let message =
                            format!("field {name:?} has {} keys, of which only {MAX_KEYS} are kept", entries.len());
                        report(at, message.into());
                    }
                    resolved.push((name, entries.into_iter().take(MAX_KEYS).collect::<Map>()));
                }
                Err(unresolved) => report(at.child("jsonPath"), unresolved),
            }
        }
    }
    (resolved.into_iter().collect(), problems)
}

/// The second use of a field name, which keeps every output from resolving.
pub(super) fn repeated_field(template: &Object) -> Option<(FieldPath, String)> {
    let mut seen = Vec::new();
    for (output_index, output) in template.spec()["outputs"].items().iter().enumerate() {
        for (index, field) in output["fields"].items().iter().enumerate() {
            let name = text(&field["name"]);
            if seen.contains(&name) {
                let at = path!["spec", "outputs", output_index, "fields", index, "name"];
                return Some((at, format!("the field name {name:?} is used by more than one output")));
            }
            seen.push(name);
        }
    }
    None
}

struct Unresolved {
    message: String,
    is_certain: bool,
}

impl From<String> for Unresolved {
    fn from(message: String) -> Self {
        Self { message, is_certain: true }
    }
}

impl From<crate::jsonpath::Error> for Unresolved {
    fn from(error: crate::jsonpath::Error) -> Self {
        error.to_string().into()
    }
}

/// An object, or an element of a list in one, that an output's fields are read from.
struct Source<'a> {
    key: Str,
    value: Value,
    /// Whether all that a cluster would show of it is known offline.
    is_complete: bool,
    /// The schema of an object of a built-in kind, whose `spec` the server fills in.
    built_in: Option<&'a Schema>,
}

impl Source<'_> {
    /// Whether a cluster could have a value at `query` that is unknown offline, such as a Service's address.
    fn may_gain(&self, query: &JsonPath) -> bool {
        let path = query.leading_path();
        if path.starts_with(&path!["spec"]) {
            return self.built_in.is_some_and(|schema| schema.at(&path).is_some());
        }
        (path.starts_with(&path!["status"]) && !self.is_complete)
            || [path!["metadata", "resourceVersion"], path!["metadata", "generation"]].contains(&path)
    }
}

struct Resolver<'a> {
    instance: &'a Instance,
    cluster: &'a View,
    dot: Value,
}

impl Resolver<'_> {
    fn sources(&self, output: &Value) -> Result<Vec<Source<'_>>, Unresolved> {
        let keyed = |value: Value, default_key: Str, is_complete| {
            let key = match output["keyTemplate"].as_str() {
                Some(template) => {
                    fill(template, &value).map_err(|error| Unresolved { is_certain: is_complete, ..error })?.into()
                }
                None => default_key,
            };
            let kind = GroupKind::of(text(&value["apiVersion"]), text(&value["kind"]));
            let definition = self.cluster.environment.server.schemas.definition(text(&value["apiVersion"]), &kind);
            Ok(Source { key, value, is_complete, built_in: definition.is_built_in().then(|| definition.schema()) })
        };
        let is_complete = |object: &Object| is_instance(&object.id().kind);
        if output["from"].is_nil() {
            let objects = self.rendered(&output["fromAll"], None)?;
            return objects
                .iter()
                .map(|object| keyed(object.value().clone(), object.id().key(), is_complete(object)))
                .collect();
        }
        let (from, name) = (&output["from"], fill(text(&output["from"]["name"]), &self.dot)?);
        let Some(object) = self.rendered(from, Some(&name))?.pop() else {
            return Err(format!("{} {name:?} was not rendered by this instance", text(&from["kind"])).into());
        };
        let Some(for_each) = output["forEach"].as_str() else {
            return Ok(vec![keyed(object.value().clone(), name.into(), is_complete(&object))?]);
        };
        let found = JsonPath::parse(for_each)?.find(object.value(), MissingKeys::Skip)?;
        let elements = if let [Value::List(list)] = &found[..] { list } else { &found[..] };
        let indexed =
            (0_i64..).zip(elements).filter_map(|(index, element)| Some(element.as_map()?.with("__index", index)));
        indexed.map(|element| keyed(element.into(), Str::EMPTY, is_complete(&object))).collect()
    }

    /// The live form of the instance's objects that `from` or `fromAll` selects.
    fn rendered(&self, selection: &Value, name: Option<&str>) -> Result<Vec<Arc<Object>>, Unresolved> {
        let kind = GroupKind::of(text(&selection["apiVersion"]), text(&selection["kind"]));
        let namespace = match fill(text(&selection["namespace"]), &self.dot)? {
            namespace if namespace.is_empty() && name.is_some() => {
                self.instance.reconciliation.instance.namespace().to_owned()
            }
            namespace => namespace,
        };
        let is_selected = |object: &&Arc<Object>| {
            object.id().kind == kind
                && name.is_none_or(|name| object.name() == name)
                && (namespace.is_empty() || object.namespace().is_empty() || object.namespace() == namespace)
        };
        let is_child = |object: &Object| {
            self.instance.children.iter().any(|&child| self.cluster.tree.instances[child].id() == object.id())
        };
        let owned = &self.instance.owned;
        let live = owned.objects.iter().filter(is_selected).map(|object| Arc::new(self.cluster.stored(owned, object)));
        // Only a child's status is worked out: that of an ancestor would depend on this one.
        Ok(live.map(|object| if is_child(&object) { self.cluster.with_status(object) } else { object }).collect())
    }
}

/// Text with `{...}` parts.
fn fill(template: &str, root: &Value) -> Result<String, Unresolved> {
    Ok(JsonPath::parse(template)?.render(root, MissingKeys::Fail)?)
}

fn entries(query: &str, sources: &[Source]) -> Result<BTreeMap<Str, Str>, Unresolved> {
    let path = JsonPath::parse(query)?;
    let entry = |source: &Source| {
        let is_certain = !source.may_gain(&path);
        let found =
            path.find(&source.value, MissingKeys::Skip).map_err(|error| Unresolved { is_certain, ..error.into() })?;
        let value = match &found[..] {
            all if path.is_list_query() => all.to_vec().into(),
            [] => {
                return Err(Unresolved { message: format!("{query} matches nothing in {}", source.key), is_certain });
            }
            [only] => only.clone(),
            several => several.to_vec().into(),
        };
        Ok((source.key.clone(), as_text(&value)))
    };
    sources.iter().map(entry).collect()
}

/// A string as it is, and anything else as Go's JSON.
pub(super) fn as_text(value: &Value) -> Str {
    if let Value::Str(text) = value {
        return text.clone();
    }
    let mut bytes = Vec::new();
    json::write(&mut bytes, value, json::Style::Compact)
        .map_or(Str::EMPTY, |()| Str::from(bytes).marked(value.origin()))
}

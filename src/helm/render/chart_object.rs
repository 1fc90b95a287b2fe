//! `.Chart`.

use super::resolved::ResolvedChart;
use crate::helm::functions::{GoStruct, slice};
use crate::helm::load::{Dependency, Import, Maintainer};
use crate::value::{CollectionType, Element, Map, Value};

const MAINTAINERS: &CollectionType = &CollectionType { name: "[]*chart.Maintainer", element: Element::Native };
const DEPENDENCIES: &CollectionType = &CollectionType { name: "[]*chart.Dependency", element: Element::Native };

pub fn chart_object(chart: &ResolvedChart, is_root: bool) -> Value {
    let object = GoStruct::embedding("struct { chart.Metadata; IsRoot bool }", "Metadata", metadata(chart));
    let object = object.plain("IsRoot", is_root).into();
    if chart.helm.has_chart_map { structs_as_maps(&object) } else { object }
}

/// Each struct becomes a map by its field names, and each slice a plain list that is never nil.
fn structs_as_maps(value: &Value) -> Value {
    match value {
        Value::Native(native) => {
            Value::Map(native.fields().iter().map(|(name, field)| (*name, structs_as_maps(field))).collect())
        }
        Value::List(items) => Value::List(items.iter().map(structs_as_maps).collect()),
        other => other.clone(),
    }
}

fn metadata(resolved: &ResolvedChart) -> GoStruct {
    let chart = &resolved.package.metadata;
    let annotations =
        chart.annotations.as_ref().map(|entries| string_map(entries.iter().map(|(key, text)| (&**key, text))));
    let dependencies = resolved.enabled_dependencies().map(|entry| dependency(entry, !resolved.enabled.is_empty()));
    let dependencies = Some(dependencies.collect::<Vec<_>>()).filter(|enabled| !enabled.is_empty());
    GoStruct::new("chart.Metadata")
        .optional("Name", "name", &resolved.name)
        .optional("Home", "home", &chart.home)
        .optional("Sources", "sources", slice(CollectionType::STRINGS, chart.sources.as_ref()))
        .optional("Version", "version", &chart.version)
        .optional("Description", "description", &chart.description)
        .optional("Keywords", "keywords", slice(CollectionType::STRINGS, chart.keywords.as_ref()))
        .optional(
            "Maintainers",
            "maintainers",
            slice(MAINTAINERS, chart.maintainers.as_ref().map(|all| all.iter().map(maintainer))),
        )
        .optional("Icon", "icon", &chart.icon)
        .optional("APIVersion", "apiVersion", &chart.api_version)
        .optional("Condition", "condition", &chart.condition)
        .optional("Tags", "tags", &chart.tags)
        .optional("AppVersion", "appVersion", &chart.app_version)
        .optional("Deprecated", "deprecated", chart.is_deprecated)
        .optional("Annotations", "annotations", annotations.unwrap_or_else(|| Map::nil(CollectionType::STRING_MAP)))
        .optional("KubeVersion", "kubeVersion", &chart.kube_version)
        .optional("Dependencies", "dependencies", slice(DEPENDENCIES, dependencies))
        .optional("Type", "type", &chart.chart_type)
}

fn maintainer(person: &Maintainer) -> GoStruct {
    GoStruct::new("*chart.Maintainer")
        .optional("Name", "name", &person.name)
        .optional("Email", "email", &person.email)
        .optional("URL", "url", &person.url)
}

/// Once Helm has resolved an entry, it is marked as enabled and goes by its alias.
fn dependency(entry: &Dependency, is_resolved: bool) -> GoStruct {
    let import = |import: &Import| string_map([("child", &import.child), ("parent", &import.parent)]);
    let imports = (!entry.imports.is_empty()).then(|| entry.imports.iter().map(import));
    GoStruct::new("*chart.Dependency")
        .tagged("Name", "name", if is_resolved { entry.local_name() } else { &entry.name })
        .optional("Version", "version", &entry.version)
        .tagged("Repository", "repository", &entry.repository)
        .optional("Condition", "condition", &entry.condition)
        .optional("Tags", "tags", slice(CollectionType::STRINGS, entry.tags.as_ref()))
        .optional("Enabled", "enabled", is_resolved)
        .optional("ImportValues", "import-values", slice(CollectionType::LIST, imports))
        .optional("Alias", "alias", &entry.alias)
}

fn string_map<'a>(entries: impl IntoIterator<Item = (&'a str, &'a String)>) -> Map {
    Map::typed(CollectionType::STRING_MAP, entries.into_iter().map(|(key, text)| (key.into(), text.into())).collect())
}

//! `.Chart`.

use super::dependencies::Member;
use super::metadata::{Dependency, Import, Maintainer};
use super::record::{Record, slice};
use crate::value::{CollectionType, Element, Map, Value};

const MAINTAINERS: &CollectionType = &CollectionType { name: "[]*chart.Maintainer", element: Element::Native };
const DEPENDENCIES: &CollectionType = &CollectionType { name: "[]*chart.Dependency", element: Element::Native };

pub(super) fn chart_object(member: &Member, is_root: bool) -> Value {
    Record::embedding("struct { chart.Metadata; IsRoot bool }", "Metadata", metadata(member))
        .plain("IsRoot", is_root)
        .into()
}

fn metadata(member: &Member) -> Record {
    let chart = &member.chart.metadata;
    let annotations =
        chart.annotations.as_ref().map(|entries| string_map(entries.iter().map(|(key, text)| (&**key, text))));
    let dependencies = member.enabled_dependencies().map(|entry| dependency(entry, !member.switches.is_empty()));
    let dependencies = Some(dependencies.collect::<Vec<_>>()).filter(|enabled| !enabled.is_empty());
    Record::new("chart.Metadata")
        .optional("Name", "name", &member.name)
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

fn maintainer(person: &Maintainer) -> Record {
    Record::new("*chart.Maintainer")
        .optional("Name", "name", &person.name)
        .optional("Email", "email", &person.email)
        .optional("URL", "url", &person.url)
}

/// Once Helm has resolved an entry, it is marked as enabled and goes by its alias.
fn dependency(entry: &Dependency, is_resolved: bool) -> Record {
    let import = |import: &Import| string_map([("child", &import.child), ("parent", &import.parent)]);
    let imports = (!entry.imports.is_empty()).then(|| entry.imports.iter().map(import));
    Record::new("*chart.Dependency")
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

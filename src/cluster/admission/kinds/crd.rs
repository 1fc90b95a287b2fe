//! The outline of a CustomResourceDefinition. Whether its schemas are structural is not checked.

use crate::cluster::admission::field::ObjectField;

pub(super) fn check(root: &ObjectField) {
    let (metadata, spec) = (root.get("metadata"), root.get("spec"));
    let expected = format!("{}.{}", spec.get("names").get("plural").text(), spec.get("group").text());
    if metadata.get("name").text() != expected {
        metadata.get("name").invalid("must be spec.names.plural+\".\"+spec.group", format!("write `{expected}`"));
    }
    spec.get("names").get("kind").require_text();
    if spec.get("scope").require_text() {
        spec.get("scope").expect_one_of(&["Cluster", "Namespaced"]);
    }
    let versions = spec.get("versions");
    if versions.items().filter(|version| version.value["storage"].as_bool() == Some(true)).count() != 1 {
        let detail = "must have exactly one version marked as storage version";
        versions.invalid_as("[...]", detail, "set `storage: true` in one version");
    }
    for version in versions.items().filter(|version| version.value["schema"]["openAPIV3Schema"].is_nil()) {
        version.get("schema").get("openAPIV3Schema").missing();
    }
}

//! The spec of a pod, on its own or in a template.

use super::{container, scheduling};
use crate::cluster::admission::NameSyntax;
use crate::cluster::admission::field::ObjectField;
use crate::cluster::admission::metadata::{check_annotations, check_labels};
use crate::value::Value;

/// `claims` are the `volumeClaimTemplates` of a StatefulSet, which its containers mount like volumes.
pub(super) fn check_template(template: &ObjectField, claims: &[Value]) {
    let metadata = template.get("metadata").unnamed();
    check_labels(&metadata.get("labels"));
    check_annotations(&metadata.get("annotations"));
    check_spec(&template.get("spec"), claims);
}

pub(super) fn check_spec(spec: &ObjectField, claims: &[Value]) {
    let volumes = spec.get("volumes");
    let is_claim = |name: &Value| claims.iter().any(|claim| claim["metadata"]["name"] == *name);
    // A claim replaces a volume of the same name.
    volumes.items().filter(|volume| !is_claim(&volume.value["name"])).for_each(|volume| check_volume(&volume));
    let has_volume = |name: &Value| is_claim(name) || volumes.items().any(|volume| volume.value["name"] == *name);

    let (containers, init_containers) = (spec.get("containers"), spec.get("initContainers"));
    if containers.is_empty() {
        containers.missing();
    }
    containers.items().chain(init_containers.items()).for_each(|container| container::check(&container, &has_volume));
    containers.expect_distinct("name");
    init_containers.expect_distinct("name");
    for init in init_containers.items() {
        if containers.items().any(|container| container.value["name"] == init.value["name"]) {
            init.get("name").duplicate();
        }
    }
    spec.get("serviceAccountName").expect_syntax_if_given(NameSyntax::Subdomain);
    spec.get("priorityClassName").expect_syntax_if_given(NameSyntax::Subdomain);
    scheduling::check(spec);
    container::check_security(&spec.get("securityContext"));
}

fn check_volume(volume: &ObjectField) {
    volume.get("name").require_syntax(NameSyntax::Label);
    let mut sources = volume.members().filter(|(key, source)| **key != "name" && source.value.as_map().is_some());
    if let (Some(first), Some(second)) = (sources.next(), sources.next()) {
        // The server looks at `emptyDir` first, and misspells `downwardAPI`.
        let (name, second) = if *second.0 == "emptyDir" { first } else { second };
        let second = if *name == "downwardAPI" { second.called("downwarAPI") } else { second };
        return second.forbidden("may not specify more than 1 volume type", "keep one source in each volume");
    }
    for (source, key) in
        [("configMap", "name"), ("secret", "secretName"), ("persistentVolumeClaim", "claimName"), ("hostPath", "path")]
    {
        if volume.get(source).is_set() {
            volume.get(source).get(key).require_text();
            for file in volume.get(source).get("items").items() {
                file.get("key").require_text();
                file.get("path").require_text();
            }
        }
    }
}

//! The v1alpha1 kinds, which are the same in both groups. Their CRDs have no defaults, patterns or rules.

use crate::cluster::schema::Schema;
use crate::cluster::schema::build::{boolean, label_selector, list, object, open_object, string};

pub(super) fn template() -> Schema {
    let parameter =
        object([("name", string()), ("value", string()), ("required", boolean()), ("validation", string())]);
    let sources = || list(object([("name!", string()), ("namespace!", string())]));
    let resources = object([
        ("manifests", list(open_object().resource())),
        ("gotemplate", string()),
        ("resourceMappings", object([("secrets", sources()), ("configMaps", sources())])),
        ("helm", helm()),
    ]);
    object([("parameters", list(parameter)), ("resources", resources), ("spec", object([])), ("status", open_object())])
}

fn helm() -> Schema {
    let credential = || object([("key!", string()), ("name!", string()), ("namespace", string())]);
    let repository = object([
        ("name!", string()),
        ("version", string()),
        ("repoUrl", string()),
        ("username", credential()),
        ("password", credential()),
    ]);
    object([
        ("releaseName", string()),
        ("values", string()),
        ("setValues", list(object([("name!", string()), ("value!", string()), ("forceString", boolean())]))),
        ("chart", object([("repository", repository)])),
    ])
}

pub(super) fn instance() -> Schema {
    instance_with([("template!", string())])
}

pub(super) fn cluster_instance() -> Schema {
    instance_with([("template", string()), ("selector", label_selector())])
}

fn instance_with<const N: usize>(fields: [(&'static str, Schema); N]) -> Schema {
    let spec = object([("sync", boolean()), ("parameters", list(object([("name", string()), ("value", string())])))]);
    object([("spec", spec.with(fields)), ("status", open_object())])
}

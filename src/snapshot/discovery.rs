//! Asking the server what it is, and what it serves.

use super::kubectl::{Kubectl, concurrently};
use crate::cluster::Discovery;
use crate::path;
use crate::source::Diagnostic;
use crate::value::{List, Map, Value};

/// `/apis` names the other paths.
pub(super) const FIRST_PATHS: [&str; 3] = ["/version", "/apis", "/api/v1"];

/// The server's answers, in a fixed order, and an error for each that it did not give.
pub(super) fn fetch(kubectl: &Kubectl) -> (Vec<Value>, Vec<Diagnostic>) {
    let mut answers = concurrently(&FIRST_PATHS, |path| kubectl.get_raw(path));
    let versions =
        answers.iter().flatten().flat_map(|answer| answer["groups"].items()).flat_map(|it| it["versions"].items());
    let mut paths: Vec<_> =
        versions.filter_map(|version| Some(format!("/apis/{}", version["groupVersion"].as_str()?))).collect();
    paths.sort();
    answers.extend(concurrently(&paths, |path| kubectl.get_raw(path)));

    let documents = answers.iter().flatten().filter(|answer| Discovery::is_document(answer)).map(trimmed).collect();
    (documents, answers.into_iter().filter_map(Result::err).collect())
}

/// Only what is read again, since a cluster serves hundreds of kinds.
fn trimmed(document: &Value) -> Value {
    let only = |value: &Value, keys: &[&str]| -> Value {
        keys.iter().filter_map(|&key| Some((key, value.get(key)?.clone()))).collect::<Map>().into()
    };
    let is_subresource = |resource: &&Value| resource["name"].as_str().is_some_and(|name| name.contains('/'));
    match document["kind"].as_str() {
        Some("APIResourceList") => {
            let mut resources: Vec<_> = document["resources"].items().iter().filter(|it| !is_subresource(it)).collect();
            resources.sort_by_key(|resource| resource["name"].as_str());
            let resources: List = resources.iter().map(|it| only(it, &["name", "kind", "namespaced"])).collect();
            document.with_at(&path!["resources"], resources)
        }
        Some(_) => {
            let groups: List = document["groups"].items().iter().map(|it| only(it, &["name", "versions"])).collect();
            document.with_at(&path!["groups"], groups)
        }
        None => only(document, &["major", "minor", "gitVersion"]),
    }
}

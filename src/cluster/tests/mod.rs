//! Tests of the server as a whole.

mod advice;
mod edits;
mod policies;
mod recorded;
mod writes;

use std::sync::{Arc, LazyLock};

use crate::cluster::admission::Verdict;
use crate::cluster::schema::Schemas;
use crate::cluster::{Kinds, Method, Object, Prior, Request, Server};
use crate::json;
use crate::value::Value;

static CRDS: LazyLock<Vec<Arc<Object>>> = LazyLock::new(|| {
    include_str!("../../../testdata/admission/crds.yaml").split("\n---\n").map(parse).map(Arc::new).collect()
});

const APPLY: Method = Method::Apply { manager: "recorder" };

static SERVER: LazyLock<Server> =
    LazyLock::new(|| Server::new(Kinds::new(CRDS.iter().map(Arc::as_ref), []), Schemas::new(CRDS.iter())));

/// The lines of a file that a tool recorded from a real server.
fn records(text: &str) -> impl Iterator<Item = Value> {
    text.lines().map(|line| json::parse(line.as_bytes(), json::Numbers::Kubernetes).unwrap())
}

/// What applying `object` to an empty cluster stores.
fn created(object: &Object) -> Object {
    object.with_value(SERVER.stored(Request::create(object, APPLY)))
}

/// An apply of `new` by the manager that applied `old`, of which the server made `stored`.
fn reapplied<'a>(stored: &'a Object, old: &'a Object, new: &'a Object) -> Request<'a> {
    Request { object: new, method: APPLY, prior: Some(Prior { object: stored, last_applied: Some(old.value()) }) }
}

fn parse(yaml: &str) -> Object {
    Object::new(serde_yaml::from_str::<serde_json::Value>(yaml).unwrap().into(), None)
}

/// An object named `a`, from `apps/v1 Deployment` and its other fields in flow style.
fn object(kind: &str, fields: &str) -> Object {
    let (api_version, kind) = kind.split_once(' ').unwrap();
    parse(&format!("{{apiVersion: {api_version}, kind: {kind}, metadata: {{name: a}}, {fields}}}"))
}

fn applied(kind: &str, fields: &str) -> Verdict {
    judged(&object(kind, fields))
}

fn judged(object: &Object) -> Verdict {
    SERVER.judge(Request::create(object, APPLY))
}

//! Tests of admission as a whole.

mod advice;
mod recorded;
mod writes;

use std::sync::{Arc, LazyLock};

use super::{Verdict, Write, admit};
use crate::cluster::Object;
use crate::cluster::schema::Schemas;

static CRDS: LazyLock<Vec<Arc<Object>>> = LazyLock::new(|| {
    include_str!("../../../../testdata/admission/crds.yaml").split("\n---\n").map(parse).map(Arc::new).collect()
});

static SCHEMAS: LazyLock<Schemas> = LazyLock::new(|| Schemas::new(CRDS.iter()));

fn parse(yaml: &str) -> Object {
    Object::new(serde_yaml::from_str::<serde_json::Value>(yaml).unwrap().into(), None)
}

/// An object named `a`, from `apps/v1 Deployment` and its other fields in flow style.
fn object(kind: &str, fields: &str) -> Object {
    let (api_version, kind) = kind.split_once(' ').unwrap();
    parse(&format!("{{apiVersion: {api_version}, kind: {kind}, metadata: {{name: a}}, {fields}}}"))
}

fn applied(kind: &str, fields: &str) -> Verdict {
    admit(&object(kind, fields), Write::Apply, &SCHEMAS)
}

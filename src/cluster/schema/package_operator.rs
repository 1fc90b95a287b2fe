//! Package Operator's ObjectTemplate and ClusterObjectTemplate, as of v1.19.

use super::Schema;
use super::build::{boolean, list, object, open_object, string};

pub(super) const API_VERSION: &str = "package-operator.run/v1alpha1";
pub(super) const KINDS: [&str; 2] = ["ObjectTemplate", "ClusterObjectTemplate"];

pub(super) fn object_template() -> Schema {
    let source = object([
        ("apiVersion!", string()),
        ("kind!", string()),
        ("name!", string()),
        ("namespace", string()),
        ("optional", boolean()),
        ("items!", list(object([("key!", string()), ("destination!", string())]))),
    ]);
    object([("spec", object([("template!", string()), ("sources!", list(source))])), ("status", open_object())])
}

//! Package Operator's ObjectTemplate and ClusterObjectTemplate, as of v1.19.

use crate::cluster::schema::Schema;
use crate::cluster::schema::build::{boolean, list, object, open_object, string};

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

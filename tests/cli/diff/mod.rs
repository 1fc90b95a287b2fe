//! `fanout diff`.

mod git;
mod live;
mod plans;
mod releases;
mod reports;
mod semantics;

use serde_json::Value;

use crate::support::{Case, Run};

/// A string as it is, and anything else as JSON.
fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

impl Run {
    #[track_caller]
    fn entries(&self, key: &str) -> Vec<Value> {
        self.json()[key].as_array().unwrap().clone()
    }

    /// `ACTION KIND NAMESPACE/NAME` of each change, sorted.
    fn changes(&self) -> Vec<String> {
        let describe = |change: &Value| {
            let [action, kind, namespace, name] =
                ["action", "kind", "namespace", "name"].map(|key| plain(&change[key]));
            format!("{action} {kind} {namespace}/{name}")
        };
        let mut changes: Vec<_> = self.entries("changes").iter().map(describe).collect();
        changes.sort();
        changes
    }

    /// `PATH: FROM -> TO` of each field of each change.
    fn fields(&self) -> Vec<String> {
        let changes = self.entries("changes");
        changes.iter().flat_map(|change| change["fields"].as_array().unwrap()).map(|it| movement(it, "path")).collect()
    }

    /// `NAME: FROM -> TO` of each instance whose phase changes.
    fn phases(&self) -> Vec<String> {
        self.entries("instances").iter().map(|instance| movement(instance, "name")).collect()
    }
}

fn movement(entry: &Value, subject: &str) -> String {
    format!("{}: {} -> {}", plain(&entry[subject]), plain(&entry["from"]), plain(&entry["to"]))
}

impl Case {
    /// The files of a case, with a copy of `ext.yaml` as `old.yaml`.
    fn with_old(name: &str) -> Self {
        let case = Self::new(&format!("diff/{name}"));
        case.write("old.yaml", case.read("ext.yaml"));
        case
    }

    /// A parent `fleet` whose children `store-red` and `store-blue` each render a cache, and data that is kept.
    /// In `before.yaml` both tenants take part, and in `cluster.yaml` red has opted out.
    fn stores() -> Self {
        Self::with_old("tenant-opts-out")
    }

    /// Marks the children of [`Self::stores`] to be released.
    fn release_children(&self, file: &str) {
        let name = "      name: store-{{ .metadata.name }}\n";
        self.edit(
            file,
            name,
            &format!("{name}      annotations: {{templates.v2.stakater.com/deletion-policy: Orphan}}\n"),
        );
    }
}

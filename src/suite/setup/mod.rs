//! What a case installs and into which cluster: the keys that it inherits from its suite.

mod edit;
mod fixture;
mod matrix;

use std::path::PathBuf;

pub(super) use edit::{NotReached, make_edits, objects_of};
pub(super) use fixture::{Edits, Fixture};
pub(super) use matrix::{Bindings, Matrix};

use crate::helm::{HelmVersion, KubeVersion, LARGEST_INDEX};
use crate::input::{InlineValues, Request};
use crate::operator::Release;
use crate::suite::node::{Node, Read};
use crate::suite::selector::InstanceGlobs;
use crate::value::{FieldPath, Step, Value};

/// The keys that say what is installed, which a step may change too.
pub(super) const INSTALL_KEYS: &[&str] = &["chart", "paths", "values", "set", "skipSchemaValidation", "helmVersion"];

/// The rest of the keys of [`Setup`], edits aside.
pub(super) const CLUSTER_KEYS: &[&str] = &[
    "chartDirs",
    "schemas",
    "release",
    "kubeVersion",
    "apiVersions",
    "simulateMto",
    "now",
    "snapshot",
    "parameters",
    "installOnly",
    "mayFail",
];

#[derive(Clone)]
pub struct Setup {
    pub request: Request,
    /// The files of `request.snapshots`, in their order among the inline objects.
    pub snapshot: Vec<Fixture>,
    pub edits: Edits,
    /// Each `parameters` that went into the request.
    pub parameters: Vec<Node>,
    /// Whether no operator runs.
    pub is_install_only: bool,
    pub may_fail: Vec<InstanceGlobs>,
}

/// What a step changes.
pub(super) struct Transition {
    /// What is installed from this step on, if it changes that.
    pub upgrade: Option<Request>,
    pub release: &'static Release,
    pub edits: Edits,
}

impl Transition {
    /// `request` is that of the step before, and becomes this one's.
    pub fn read(step: &Node, request: &mut Request) -> Read<Self> {
        overlay_installation(request, step)?;
        replace(&mut request.options.release, step.optional("operatorVersion", release)?);
        let mut edits = Edits::default();
        edits.overlay(step)?;
        let is_upgrade = INSTALL_KEYS.iter().any(|key| step.get(key).is_some());
        Ok(Self { upgrade: is_upgrade.then(|| request.clone()), release: request.options.release, edits })
    }
}

/// The `mayFail` of a suite, a case or a step.
pub(super) fn may_fail(node: &Node) -> Read<Vec<InstanceGlobs>> {
    node.each("mayFail", |item| InstanceGlobs::read(item, &[]))
}

impl Setup {
    pub(super) fn new(request: Request) -> Self {
        let (snapshot, edits, parameters, may_fail) = Default::default();
        Self { request, snapshot, edits, parameters, is_install_only: false, may_fail }
    }

    /// Lays the keys of a suite or a case over it: maps merge, `values`, `snapshot` and `mayFail` append.
    pub(super) fn overlay(&mut self, node: &Node) -> Read<()> {
        overlay_installation(&mut self.request, node)?;
        self.overlay_cluster(node)?;
        self.edits.overlay(node)?;
        replace(&mut self.is_install_only, node.optional("installOnly", Node::boolean)?);
        self.may_fail.extend(may_fail(node)?);
        self.snapshot.extend(node.each("snapshot", Fixture::read)?);
        self.request.snapshots = self.snapshot.iter().filter_map(Fixture::file).cloned().collect();
        self.request.inline_snapshot = self.snapshot.iter().flat_map(Fixture::inline_objects).cloned().collect();
        if let Some(parameters) = node.get("parameters") {
            let known = &mut self.request.options.parameters;
            for (instance, given) in parameters.entries()? {
                let inherited = known.get(&instance).and_then(Value::as_map).cloned().unwrap_or_default();
                *known = known.with(instance, inherited.with_all(given.mapping()?.entries().iter().cloned()));
            }
            self.parameters.push(parameters);
        }
        Ok(())
    }

    fn overlay_cluster(&mut self, node: &Node) -> Read<()> {
        let request = &mut self.request;
        replace(&mut request.chart_dirs, node.optional("chartDirs", files)?);
        replace(&mut request.schemas, node.optional("schemas", files)?);
        let texts = |list: &Node| list.items().iter().map(Node::text).collect();
        replace(&mut request.api_versions, node.optional("apiVersions", texts)?);
        replace(&mut request.options.kube_version, node.optional("kubeVersion", kube_version)?.map(Some));
        replace(&mut request.options.simulate_mto, node.optional("simulateMto", Node::boolean)?);
        replace(&mut request.options.now, node.optional("now", time)?);
        if let Some(release) = node.get("release") {
            release.allow(&[&["name", "namespace"]])?;
            replace(&mut request.release, release.optional("name", Node::text)?.map(Some));
            replace(&mut request.options.namespace, release.optional("namespace", Node::text)?);
        }
        Ok(())
    }
}

/// Lays the [`INSTALL_KEYS`] of `node` over a request.
fn overlay_installation(request: &mut Request, node: &Node) -> Read<()> {
    if node.get("chart").or_else(|| node.get("paths")).is_some() {
        request.paths = node.optional("chart", Node::existing_file)?.into_iter().collect();
        request.paths.extend(node.each("paths", Node::existing_file)?);
    }
    request.values.extend(node.each("values", Node::existing_file)?);
    request.inline_values.extend(node.optional("set", inline_values)?);
    replace(&mut request.skip_schema_validation, node.optional("skipSchemaValidation", Node::boolean)?);
    replace(&mut request.helm, node.optional("helmVersion", helm_version)?);
    Ok(())
}

fn replace<T>(inherited: &mut T, given: Option<T>) {
    if let Some(given) = given {
        *inherited = given;
    }
}

fn files(list: &Node) -> Read<Vec<PathBuf>> {
    list.items().iter().map(Node::existing_file).collect()
}

pub(super) fn release(node: &Node) -> Read<&'static Release> {
    Release::named(&node.text()?).map_err(|message| node.error(message))
}

fn helm_version(node: &Node) -> Read<&'static HelmVersion> {
    HelmVersion::named(&node.text()?).map_err(|message| node.error(message))
}

fn kube_version(node: &Node) -> Read<String> {
    let version = node.text()?;
    let refuse = |error| node.error(format!("`{version}` is no Kubernetes version")).help(format!("{error}"));
    version.parse::<KubeVersion>().map_err(refuse)?;
    Ok(version)
}

fn time(node: &Node) -> Read<jiff::Timestamp> {
    node.text()?.parse().map_err(|_| node.error("`now` must be a time such as 2026-01-01T00:00:00Z"))
}

fn inline_values(set: &Node) -> Read<InlineValues> {
    let mut entries = Vec::new();
    for (key, value) in set.entries()? {
        let refuse = || value.error(format!("`{key}` is no path to a value")).help(r"write it as `a.b[0].c\.d`");
        entries.push((value_path(&key).ok_or_else(refuse)?, value));
    }
    let put = |values, (path, node): &(FieldPath, Node)| padded(values, path).with_at(path, node.value().clone());
    let values = entries.iter().fold(Value::Nil, put);
    let values = values.as_map().cloned().unwrap_or_default();
    Ok(InlineValues { values, document: set.place().document().clone(), at: set.path().clone() })
}

/// `values` with nulls before each item on `path` that lies past the end of its list, as Helm fills them in.
fn padded(values: Value, path: &[Step]) -> Value {
    path.iter().enumerate().fold(values, |values, (depth, step)| {
        let Step::Index(index) = step else { return values };
        let mut items = values.at(&path[..depth]).map_or_else(Vec::new, |list| list.items().to_vec());
        items.resize(items.len().max(index + 1), Value::Nil);
        values.with_at(&path[..depth], items)
    })
}

/// A key of `set`, which is written like one of `--set`.
fn value_path(key: &str) -> Option<FieldPath> {
    let path = FieldPath::parse(key)?;
    let is_too_far = |step: &Step| matches!(step, Step::Index(index) if *index > LARGEST_INDEX);
    (matches!(path.first(), Some(Step::Key(_))) && !path.iter().any(is_too_far)).then_some(path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::path;

    #[test]
    fn an_item_past_the_end_of_a_list_keeps_its_index() {
        let path = path!["a", 1, 1];
        let expected = serde_json::json!({"a": [null, [null, "x"]]});
        assert_eq!(padded(Value::Nil, &path).with_at(&path, "x"), expected.into());
    }

    #[test]
    fn a_key_of_set_is_a_path() {
        assert_eq!(value_path(r"a.b[1][0].c\.d/e"), Some(path!["a", "b", 1, 0, "c.d/e"]));
        for key in ["", "a..b", "[0]", "a[x]", "a[1", "a[65537]"] {
            assert_eq!(value_path(key), None, "{key}");
        }
    }
}

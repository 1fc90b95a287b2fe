//! Edits that give each read something to find.

use super::hints::addition;
use crate::cluster::{GroupKind, Object, Selector};
use crate::jsonpath::JsonPath;
use crate::lint::probe::baseline::Baseline;
use crate::lint::probe::cluster::{ClusterEdit, ObjectField, TestCluster, synthetic};
use crate::lint::probe::runner::ProbeRunner;
use crate::operator::{Failure, ParameterFault, Read, ReadFault, Reconciliation, Remark};
use crate::path;
use crate::value::{FieldPath, Str, Value};

pub fn edits(baseline: &Baseline, runner: &ProbeRunner) -> Vec<ClusterEdit> {
    let cluster = &baseline.trial.cluster;
    let mut edits = Vec::new();
    for reconciliation in baseline.trial.outcome.instances().iter().map(|instance| &instance.reconciliation) {
        edits.extend(reconciliation.reads.iter().filter_map(|read| answer(read, cluster, runner)));
        for (at, fault) in failed_reads(reconciliation) {
            edits.extend(remedies(fault, at, reconciliation, cluster, runner));
        }
        for remark in &reconciliation.remarks {
            if let Remark::NoTargets { selector, .. } = remark {
                edits.extend(selected_namespace(selector, cluster, runner));
            }
        }
        for fault in reconciliation.failures.iter().filter_map(Failure::failed_read) {
            if let ReadFault::NoField { object, path } = fault {
                edits.extend(addition(&ObjectField::new(object.id(), path.clone()), cluster, runner));
            }
        }
    }
    edits
}

/// For a read that finds nothing to probe: the object of the snapshot that it names, or else a synthetic object.
fn answer(read: &Read, cluster: &TestCluster, runner: &ProbeRunner) -> Option<ClusterEdit> {
    let is_editable =
        |object: &Object| cluster.get(object.id()).is_some() && runner.fixtures.get(object.id()).is_none();
    if read.found.objects.iter().any(|object| read.query.name.is_some() || is_editable(object)) {
        return None;
    }
    if let Some(stored) = read.query.id().and_then(|id| runner.actual.base().get(&id)) {
        return Some(ClusterEdit::Create(synthetic::as_served(stored)));
    }
    let namespace = editable_namespace(cluster, runner).map_or(synthetic::NAMESPACE, Object::name);
    read.at.is_some().then(|| ClusterEdit::Create(synthetic::object(&read.query, namespace, runner.actual)))
}

fn editable_namespace<'a>(cluster: &'a TestCluster, runner: &ProbeRunner) -> Option<&'a Object> {
    let mut editable = cluster.objects().filter(|object| runner.fixtures.get(object.id()).is_none());
    editable.find(|object| object.id().kind == GroupKind::namespace()).map(AsRef::as_ref)
}

/// Each with its place in the instance, whether or not a `defaultValue` hid it.
fn failed_reads(reconciliation: &Reconciliation) -> impl Iterator<Item = (&FieldPath, &ReadFault)> {
    let hidden =
        reconciliation.parameters.iter().filter_map(|parameter| parameter.at.as_ref().zip(parameter.fallback.as_ref()));
    hidden.chain(reconciliation.failures.iter().filter_map(|failure| match failure {
        Failure::Parameter { at, fault: ParameterFault::Read(fault), .. } => Some((at, fault)),
        _ => None,
    }))
}

fn remedies(
    fault: &ReadFault,
    at: &FieldPath,
    reconciliation: &Reconciliation,
    cluster: &TestCluster,
    runner: &ProbeRunner,
) -> Vec<ClusterEdit> {
    let is_the_read = |read: &&Read| read.at.as_ref().is_some_and(|own| own.starts_with(at) || at.starts_with(own));
    let found = reconciliation.reads.iter().rfind(is_the_read).map_or(&[][..], |read| &read.found.objects);
    let path = match fault {
        ReadFault::NoKey { key, .. } => path!["data", key],
        ReadFault::NoMatch { query, path, .. } => {
            // A LIST's path starts at `.items[*]`.
            let skipped = if query.name.is_some() { 0 } else { 2 };
            FieldPath(steps_of(&path.to_str()).0.into_iter().skip(skipped).collect())
        }
        ReadFault::BadPath { .. } => {
            reconciliation.instance.value().at(at).and_then(Value::as_str).map(steps_of).unwrap_or_default()
        }
        ReadFault::SelectorMatchedZero(selector) => {
            return selected_namespace(selector, cluster, runner).into_iter().collect();
        }
        _ => return Vec::new(),
    };
    found.iter().filter_map(|object| addition(&ObjectField::new(object.id(), path.clone()), cluster, runner)).collect()
}

/// Gives a Namespace the labels that a selector asks for.
fn selected_namespace(selector: &Selector, cluster: &TestCluster, runner: &ProbeRunner) -> Option<ClusterEdit> {
    let namespace = editable_namespace(cluster, runner)?;
    let labelled = selector.wanted_labels().fold(namespace.value().clone(), |namespace, (key, value)| {
        let value = value.map_or(synthetic::TEXT.as_bytes(), |value| value);
        namespace.with_at(&path!["metadata", "labels", &Str::new(key)], value)
    });
    Some(ClusterEdit::Create(labelled))
}

/// The way to the first match of a JSONPath, which may lack its braces and its first dot.
fn steps_of(json_path: &str) -> FieldPath {
    let query = json_path.trim_matches(['{', '}']).trim_start_matches('.');
    JsonPath::parse(&format!("{{.{query}}}")).map(|parsed| parsed.leading_path()).unwrap_or_default()
}

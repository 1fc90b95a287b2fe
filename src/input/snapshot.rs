//! From the objects of snapshot files to a store, and what to say of a file that is no snapshot.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::files::{Files, normalized};
use super::{chart, folder};
use crate::cluster::{self, Discovery, GroupKind, Kinds, Object, Store};
use crate::limits::Limits;
use crate::path;
use crate::source::{Diagnostic, Source};

/// Snapshot objects as the server would serve them. One that lacks the namespace it needs goes to `namespace`.
pub(super) fn served(
    objects: &[Arc<Object>],
    installed: &[Arc<Object>],
    discovery: &Arc<Discovery>,
    namespace: &str,
) -> Store {
    let crd = GroupKind::crd();
    let crds = objects.iter().chain(installed).filter(|object| object.id().kind == crd);
    let kinds = Kinds::new(crds.map(Arc::as_ref), objects.iter().map(Arc::as_ref)).served_by(discovery, None, []);
    let serve = |object: &Arc<Object>| {
        let scope = (kinds.is_namespaced(&object.id().kind), object.namespace().is_empty());
        // No Namespace or Secret is deferred, so only a wrong scope would change it.
        if object.is_deferred() && matches!(scope, (true, false) | (false, true)) {
            return Arc::clone(object);
        }
        let (served, at) = (cluster::served(object.value()), || path!["metadata", "namespace"]);
        let served = match scope {
            (true, true) => served.with_at(&at(), namespace),
            (false, false) => served.without_at(&at()),
            _ => served,
        };
        if served == *object.value() { Arc::clone(object) } else { Arc::new(object.with_value(served)) }
    };
    objects.par_iter().with_min_len(512).map(serve).collect::<Vec<_>>().into_iter().collect()
}

/// The error for a chart's folder, or for any `.tgz`.
pub(super) fn not_a_snapshot(files: &dyn Files, path: &Path, limits: &Limits) -> Diagnostic {
    if !files.exists(path) {
        return files.unreadable(path, &std::io::ErrorKind::NotFound.into());
    }
    if !files.is_folder(path) && chart::load(files, path, &[], limits).is_err() {
        return folder::packed(files, path);
    }
    Diagnostic::error(format!("{} is a chart, not a snapshot of a cluster", files.shown(path)))
        .help("give a chart as a path, or render it first with `fanout render --inputs-only`")
}

pub(super) fn empty_snapshot(source: &Arc<Source>) -> Option<Diagnostic> {
    if !source.text().trim().is_empty() || source.name() == "/dev/null" {
        return None;
    }
    let warning = Diagnostic::warning(format!("{} is empty, so it adds nothing to the cluster", source.name()));
    let help = "if the command that wrote it failed, run that again; if it is meant to be empty, put a comment in it";
    Some(warning.at(&source.whole()).help(help))
}

/// In Helm, `-s` names a template of the chart.
pub(super) fn show_only(files: &dyn Files, snapshot: &Path, charts: &[PathBuf]) -> Option<Diagnostic> {
    let snapshot = normalized(snapshot);
    let is_template = |chart: &PathBuf| {
        snapshot.starts_with(normalized(&chart.join("templates")))
            || (snapshot.iter().any(|part| part == "templates")
                && !files.exists(&snapshot)
                && (snapshot.starts_with("templates") || files.exists(&chart.join(&snapshot))))
    };
    charts.iter().any(is_template).then(|| {
        Diagnostic::error(format!("`-s {}` names a template of the chart", snapshot.display()))
            .note("here `-s` is `--snapshot`, a file of what the cluster holds; it is not Helm's `--show-only`")
            .help("to narrow the output use `--kind KIND` or `--instance GLOB`; `--inputs-only` prints the chart's own objects")
    })
}

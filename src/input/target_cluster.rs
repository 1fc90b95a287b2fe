//! What the cluster tells a chart in the paths about itself.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Request;
use crate::cluster::{Discovery, GroupKind, Kinds, Object};
use crate::helm::TargetCluster;

/// `snapshot` is what the cluster holds, and `manifests` are installed along with the chart.
pub(super) fn describe(
    request: &Request,
    discovery: &Arc<Discovery>,
    snapshot: &[Arc<Object>],
    manifests: &[Arc<Object>],
) -> Option<TargetCluster> {
    if request.is_helm_template {
        return None;
    }
    let stored = || snapshot.iter().chain(&request.inline_snapshot).map(Arc::as_ref);
    let crd = GroupKind::crd();
    let crds = stored().chain(manifests.iter().map(Arc::as_ref)).filter(|object| object.id().kind == crd);
    let kinds = Kinds::default().served_by(discovery, request.options.kube_version.as_deref(), crds);
    let mut api_versions = kinds.api_versions();
    // A snapshot often has the objects of a custom kind and not its CRD.
    let stored_kinds: BTreeSet<_> = stored().map(|object| (object.api_version(), &object.id().kind)).collect();
    for (api_version, kind) in stored_kinds {
        if kinds.serves(api_version, kind).is_none() {
            api_versions.extend([api_version.to_owned(), format!("{api_version}/{}", kind.kind)]);
        }
    }
    let reported = discovery.server_version().and_then(|version| version.parse().ok());
    let version = reported.or_else(|| format!("{}.0", kinds.release()).parse().ok())?;
    Some(TargetCluster { version, api_versions })
}

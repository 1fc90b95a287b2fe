//! `.environment`: what the operator tells a template about the cluster.

use crate::cluster::Object;
use crate::map;
use crate::operator::controllers::text;
use crate::operator::engine::Reader;
use crate::operator::{Query, Reconciliation};
use crate::value::{Map, Value};

/// For a snapshot that lacks the server's version: the one that the built-in schemas come from.
const DEFAULT_KUBERNETES: &str = "v1.34.3";

const OPENSHIFT: &str = "config.openshift.io/v1";
const HYPERSHIFT: &str = "hypershift.openshift.io/v1beta1";

pub(super) fn describe(reconciliation: &Reconciliation, cluster: &mut Reader) -> Map {
    let kinds = &reconciliation.environment.server.kinds;
    let asked_for = reconciliation.environment.options.kube_version.as_deref();
    let version = asked_for.or(kinds.discovery().server_version()).unwrap_or(DEFAULT_KUBERNETES);
    let mut environment =
        map! { "kubernetes" => map! { "version" => format!("v{}", version.trim_start_matches('v')) } };
    if let Some(version) = cluster.get(Query::get(OPENSHIFT, "ClusterVersion", "", "version")) {
        environment = environment.with("openShift", open_shift(&version, cluster));
        environment = environment.with_all(proxy(cluster).map(|proxy| ("proxy".into(), proxy.into())));
    }
    let query = Query::list(HYPERSHIFT, "HostedCluster", "");
    let is_served = kinds.known().any(|kind| *kind == query.kind);
    let hosted = cluster.ask(query);
    if is_served || !hosted.objects.is_empty() {
        let own = hosted.objects.iter().find_map(|hosted| hosted_cluster(hosted, reconciliation.instance.namespace()));
        environment = environment.with("hyperShift", map! { "hostedCluster" => own.unwrap_or_default() });
    }
    environment
}

fn open_shift(version: &Object, cluster: &mut Reader) -> Map {
    let completed =
        version.value()["status"]["history"].items().iter().find(|entry| text(&entry["state"]) == "Completed");
    let open_shift = map! { "version" => completed.map_or("", |entry| text(&entry["version"])) };
    match cluster.get(Query::get("v1", "ConfigMap", "openshift-config", "osd-cluster-metadata")) {
        Some(managed) => open_shift.with("managed", map! { "data" => managed.value()["data"].clone() }),
        None => open_shift,
    }
}

fn proxy(cluster: &mut Reader) -> Option<Map> {
    let proxy = cluster.get(Query::get(OPENSHIFT, "Proxy", "", "cluster"))?;
    let fields = ["httpProxy", "httpsProxy", "noProxy"].map(|name| (name, text(&proxy.value()["status"][name])));
    Some(fields.into_iter().filter(|(_, value)| !value.is_empty()).collect::<Map>()).filter(|fields| !fields.is_empty())
}

/// The description of `hosted`, if its control plane lives in `namespace`.
fn hosted_cluster(hosted: &Object, namespace: &str) -> Option<Value> {
    if format!("{}-{}", hosted.namespace(), hosted.name().replace('.', "-")) != namespace {
        return None;
    }
    let metadata =
        ["name", "namespace", "labels", "annotations"].map(|field| (field, hosted.metadata()[field].clone()));
    let described = map! { "metadata" => Map::from_iter(metadata), "hostedClusterNamespace" => namespace };
    let selector = &hosted.spec()["nodeSelector"];
    Some(
        if selector.entries().is_empty() { described } else { described.with("nodeSelector", selector.clone()) }.into(),
    )
}

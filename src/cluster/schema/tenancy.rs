//! The shapes of Multi Tenant Operator's kinds, from its published CRDs.
//!
//! They differ between MTO's releases, so they tell probes what a cluster can hold and are never enforced.

use std::sync::LazyLock;

use super::Schema;
use super::build::{boolean, int_or_string, label_selector, list, map, object, open_object, string, strings};
use crate::map;
use crate::value::{Map, Value};

pub(super) fn shape(api_version: &str, kind: &str) -> Option<&'static Schema> {
    static TENANT_V1BETA2: LazyLock<Schema> = LazyLock::new(tenant_v1beta2);
    static TENANT_V1BETA3: LazyLock<Schema> = LazyLock::new(tenant_v1beta3);
    static INTEGRATION_CONFIG: LazyLock<Schema> = LazyLock::new(integration_config);
    static QUOTA: LazyLock<Schema> = LazyLock::new(quota);
    match (api_version.strip_prefix("tenantoperator.stakater.com/")?, kind) {
        ("v1beta2", "Tenant") => Some(&TENANT_V1BETA2),
        ("v1beta3", "Tenant") => Some(&TENANT_V1BETA3),
        ("v1beta1", "IntegrationConfig") => Some(&INTEGRATION_CONFIG),
        ("v1beta1", "Quota") => Some(&QUOTA),
        _ => None,
    }
}

fn members() -> Schema {
    object([("users", strings()), ("groups", strings())])
}

fn metadata() -> Schema {
    object([("labels", map(string())), ("annotations", map(string()))])
}

fn namespace_names() -> Schema {
    list(string().matching("^[a-z0-9]([-a-z0-9]*[a-z0-9])$"))
}

fn specific_metadata() -> Schema {
    list(metadata().with([("namespaces", namespace_names())]))
}

fn namespace_lists() -> Schema {
    object([("withTenantPrefix", namespace_names()), ("withoutTenantPrefix", namespace_names())])
}

fn sandboxes() -> Schema {
    object([("enabled", boolean()), ("private", boolean())])
}

fn roles_of_members() -> [(&'static str, Schema); 3] {
    ["owners", "editors", "viewers"].map(|role| (role, members()))
}

/// What both versions have.
fn tenant(spec: Schema, status: Schema) -> Schema {
    let hibernation = object([("sleepSchedule", string()), ("wakeSchedule", string())]);
    let spec = spec.with([("quota!", string()), ("desc", string()), ("hibernation", hibernation)]);
    let status = status.with([
        ("conditions", list(open_object())),
        ("sandboxState", boolean()),
        ("deployedNamespaces", strings()),
        ("deployedSandboxes", map(string())),
    ]);
    object([("spec", spec), ("status", status)]).resource()
}

fn tenant_v1beta2() -> Schema {
    let kinds = || list(object([("group!", string()), ("kind!", string())]));
    let project = object([("clusterResourceWhitelist", kinds()), ("namespaceResourceBlacklist", kinds())]);
    let on_delete = object([
        ("cleanNamespaces", boolean().defaulting_to(false)),
        ("cleanAppProject", boolean().defaulting_to(true)),
    ]);
    let instance_spec = object([("template!", string()), ("sync", boolean()), ("parameters", list(open_object()))]);
    let instance = object([("metadata", open_object()), ("selector", label_selector()), ("spec", instance_spec)]);
    let spec = object(roles_of_members()).with([
        ("namespaces", namespace_lists()),
        ("sandboxConfig", sandboxes()),
        ("commonMetadata", metadata()),
        ("sandboxMetadata", metadata()),
        ("specificMetadata", specific_metadata()),
        ("onDelete", on_delete),
        ("argocd", object([("sourceRepos!", strings()), ("appProject", project)])),
        ("templateInstances", list(instance)),
    ]);
    tenant(spec, object([("commonMetadata", metadata()), ("specificMetadata", specific_metadata())]))
}

fn tenant_v1beta3() -> Schema {
    let namespaces = namespace_lists().with([
        ("onDeletePurgeNamespaces", boolean().defaulting_to(false)),
        ("sandboxes", sandboxes()),
        ("metadata", object([("common", metadata()), ("sandbox", metadata()), ("specific", specific_metadata())])),
    ]);
    let hosts =
        object([("allowed", strings()), ("allowedRegex", string()), ("denyWildcards", boolean().defaulting_to(false))]);
    let allow_lists = ["storageClasses", "ingressClasses", "podPriorityClasses", "imageRegistries"];
    let spec = object(allow_lists.map(|name| (name, object([("allowed", strings())])))).with([
        ("accessControl", object(roles_of_members())),
        ("namespaces", namespaces),
        ("serviceAccounts", object([("denied", strings())])),
        ("hostValidationConfig", hosts),
    ]);
    let applied =
        [("commonStatus", metadata()), ("sandboxStatus", metadata()), ("specificStatus", specific_metadata())];
    let available = |name| (name, object([("available", list(object([("name", string())])))]));
    let status = object(["quota", "storageClasses", "ingressClasses", "podPriorityClasses"].map(available)).with([
        ("managedNamespaces", strings()),
        ("ready", boolean()),
        ("namespaces", object(applied)),
    ]);
    tenant(spec, status)
}

fn integration_config() -> Schema {
    let roles = || object(["owner", "editor", "viewer"].map(|role| (role, object([("clusterRoles", strings())]))));
    let bound_to = |role: &str| map! { "clusterRoles" => vec![Value::from(role)] };
    let default_roles =
        map! { "owner" => bound_to("admin"), "editor" => bound_to("edit"), "viewer" => bound_to("view") };
    let tenant_roles = object([
        ("default!", roles().defaulting_to(default_roles)),
        ("custom", list(roles().with([("labelSelector!", label_selector())]))),
    ]);
    let access_control = object([
        ("rbac", object([("tenantRoles", tenant_roles.defaulting_to(Map::default()))]).defaulting_to(Map::default())),
        ("namespaceAccessPolicy", object([("deny!", object([("privilegedNamespaces", members())]))])),
        ("privileged", object(["namespaces", "serviceAccounts", "users", "groups"].map(|name| (name, strings())))),
    ]);
    let spec = object(["components", "integrations", "tenantPolicies"].map(|name| (name, open_object()))).with([
        ("accessControl", access_control.defaulting_to(Map::default())),
        ("metadata", object(["namespaces", "sandboxes", "groups"].map(|name| (name, metadata())))),
    ]);
    object([("spec", spec), ("status", open_object())]).resource()
}

fn quota() -> Schema {
    const QUANTITY: &str = r"^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$";
    let amounts = |name| (name, map(int_or_string().matching(QUANTITY)));
    let scope = object([("scopeName!", string()), ("operator!", string()), ("values", strings())]);
    let resource_quota = object([
        amounts("hard"),
        ("scopes", strings()),
        ("scopeSelector", object([("matchExpressions", list(scope))])),
    ]);
    let limit = object(["max", "min", "default", "defaultRequest", "maxLimitRequestRatio"].map(amounts));
    let limit_range = object([("limits!", list(limit.with([("type!", string())])))]);
    let spec = object([("resourcequota", resource_quota), ("limitrange", limit_range)]);
    object([("spec", spec), ("status", open_object())]).resource()
}

//! The Namespaces that MTO would create.

use rustc_hash::FxHashMap;

use super::conversion::{field, own_path};
use super::sandbox::sandboxes;
use super::tenant::{GROUP, TENANT_LABEL, warning};
use crate::cluster::admission::NameSyntax;
use crate::cluster::schema::Pattern;
use crate::cluster::{GroupKind, Method, Object, Request, Server, Store};
use crate::map;
use crate::source::Diagnostic;
use crate::value::{FieldPath, Map, Str, Value};

/// In the metadata of a sandbox, this stands for its user.
const USER_NAME: &str = "{{ TENANT.USERNAME }}";

#[derive(Debug, Default)]
pub struct Simulation {
    /// As the server would store them. The place of each is the item of its Tenant that asks for it.
    pub namespaces: Vec<Object>,
    pub warnings: Vec<Diagnostic>,
}

/// The Namespaces that the Tenants of `store` ask for, and that it does not have.
pub fn simulate(store: &Store) -> Simulation {
    let mut simulator =
        Simulator { store, settings: Settings::of(store), owners: FxHashMap::default(), result: Simulation::default() };
    for tenant in store.list(&GroupKind::new(GROUP, "Tenant")) {
        for wanted in listed(tenant) {
            simulator.create(&wanted);
        }
        for sandbox in sandboxes(tenant, store, &mut simulator.result.warnings) {
            simulator.create(&WantedNamespace {
                tenant,
                name: sandbox.name,
                path: sandbox.path,
                purpose: Purpose::Sandbox(sandbox.user),
            });
        }
    }
    simulator.result
}

/// One Namespace that a Tenant asks for.
struct WantedNamespace<'a> {
    tenant: &'a Object,
    name: String,
    path: FieldPath,
    purpose: Purpose<'a>,
}

#[derive(Clone, Copy)]
enum Purpose<'a> {
    /// Listed under this name, before any prefix.
    Listed(&'a str),
    /// The sandbox of this user.
    Sandbox(&'a str),
}

fn listed(tenant: &Object) -> impl Iterator<Item = WantedNamespace<'_>> {
    let lists = [("spec.namespaces.withTenantPrefix", true), ("spec.namespaces.withoutTenantPrefix", false)];
    lists.into_iter().flat_map(move |(list, is_prefixed)| {
        field(tenant, list).items().iter().enumerate().filter_map(move |(index, item)| {
            let short = item.as_str()?;
            let name = if is_prefixed { format!("{}-{short}", tenant.name()) } else { short.into() };
            Some(WantedNamespace {
                tenant,
                name,
                path: own_path(tenant, list).child(index),
                purpose: Purpose::Listed(short),
            })
        })
    })
}

/// What the IntegrationConfig says of Namespaces.
#[derive(Default)]
struct Settings {
    namespace_metadata: Value,
    sandbox_metadata: Value,
    privileged: Vec<Pattern>,
}

impl Settings {
    fn of(store: &Store) -> Self {
        let configs = store.list(&GroupKind::new(GROUP, "IntegrationConfig"));
        let Some(config) = configs.min_by_key(|config| config.name() != "tenant-operator-config") else {
            return Self::default();
        };
        let spec = config.spec();
        let (namespaces, sandboxes) = if config.api_version().ends_with("/v1alpha1") {
            (&spec["openshift"]["project"], &spec["openshift"]["sandbox"])
        } else {
            (&spec["metadata"]["namespaces"], &spec["metadata"]["sandboxes"])
        };
        let privileged = spec["accessControl"]["privileged"]["namespaces"].items().iter().filter_map(Value::as_str);
        Self {
            namespace_metadata: namespaces.clone(),
            sandbox_metadata: sandboxes.clone(),
            privileged: privileged.map(Pattern::new).collect(),
        }
    }
}

struct Simulator<'a> {
    store: &'a Store,
    settings: Settings,
    /// The Tenant for which each Namespace was made.
    owners: FxHashMap<String, &'a str>,
    result: Simulation,
}

impl<'a> Simulator<'a> {
    fn create(&mut self, wanted: &WantedNamespace<'a>) {
        let WantedNamespace { tenant, name, path, .. } = wanted;
        let existing = self.store.get(&GroupKind::namespace().named("", name));
        let owner = existing.map_or_else(|| self.owners.get(name).copied(), |namespace| namespace.label(TENANT_LABEL));
        if let Some(other) = owner.filter(|owner| *owner != tenant.name()) {
            self.warn(wanted, &format!("it belongs to Tenant/{other}"), "rename one of the two");
        } else if existing.is_some() || owner.is_some() {
            // The Namespace that is there wins.
        } else if let Some(fault) = NameSyntax::Label.faults(name.as_bytes()).first() {
            self.warn(wanted, &format!("its name is not valid: {fault}"), "shorten or correct the name");
        } else if let Some(pattern) =
            self.settings.privileged.iter().find(|pattern| pattern.is_match(name) == Some(true))
        {
            let reason = format!("MTO ignores namespaces that match `{}`", pattern.as_str());
            self.warn(wanted, &reason, "rename it, or narrow `privileged.namespaces` in the IntegrationConfig");
        } else {
            let value = map! { "apiVersion" => "v1", "kind" => "Namespace", "metadata" => self.metadata(wanted) };
            let namespace = Object::new(value.into(), tenant.place().map(|place| place.inside(path)));
            self.result
                .namespaces
                .push(namespace.with_value(Server::default().stored(Request::create(&namespace, Method::Put))));
            self.owners.insert(name.clone(), tenant.name());
        }
    }

    fn warn(&mut self, WantedNamespace { tenant, name, path, .. }: &WantedNamespace, reason: &str, help: &str) {
        self.result
            .warnings
            .push(warning(tenant, path, format!("Namespace/{name} is not simulated: {reason}")).help(help));
    }

    fn metadata(&mut self, wanted: &WantedNamespace) -> Map {
        let layers = self.layers(wanted);
        let merged = |key: &str| layers.iter().flat_map(|layer| layer[key].entries()).cloned().collect::<Map>();
        let (valid, invalid): (Vec<_>, Vec<_>) = merged("labels").entries().iter().cloned().partition(is_valid_label);
        for (key, _) in invalid {
            let message =
                format!("Namespace/{} is simulated without the label `{key}`, which is not valid", wanted.name);
            let help = "use letters, digits, `-`, `_` and `.`; an e-mail address fits only an annotation";
            self.result.warnings.push(warning(wanted.tenant, &wanted.path, message).help(help));
        }
        map! { "name" => &wanted.name, "labels" => Map::from(valid), "annotations" => merged("annotations") }
    }

    /// Labels and annotations, of which a later layer wins. The place of sandbox metadata in this order is inferred.
    fn layers(&self, WantedNamespace { tenant, name, purpose, .. }: &WantedNamespace) -> Vec<Value> {
        let label = |key: &str, value: Value| Value::from(map! { "labels" => map! { key => value } });
        let (kind, config_sandbox, own_sandbox) = match *purpose {
            Purpose::Listed(short) => (label("stakater.com/kind", short.into()), Value::Nil, Value::Nil),
            Purpose::Sandbox(user) => (
                Value::Nil,
                for_user(&self.settings.sandbox_metadata, user),
                for_user(field(tenant, "spec.namespaces.metadata.sandbox"), user),
            ),
        };
        let common = field(tenant, "spec.namespaces.metadata.common").clone();
        let mut layers = vec![kind, self.settings.namespace_metadata.clone(), config_sandbox, common, own_sandbox];
        let specific = field(tenant, "spec.namespaces.metadata.specific").items().iter();
        layers.extend(specific.filter(|layer| layer["namespaces"].items().contains(&name.into())).cloned());
        layers.extend(tenant.spec()["quota"].as_string().map(|quota| label("stakater.com/quota", quota.into())));
        layers.push(label(TENANT_LABEL, tenant.name().into()));
        layers
    }
}

fn is_valid_label((key, value): &(Str, Value)) -> bool {
    NameSyntax::QualifiedName.allows(key) && value.as_string().is_some_and(|text| NameSyntax::LabelValue.allows(text))
}

fn for_user(metadata: &Value, user: &str) -> Value {
    metadata.map_scalars(&mut |value| match value.as_str() {
        Some(text) if text.contains(USER_NAME) => {
            Str::from(text.replace(USER_NAME, user)).marked(value.origin()).into()
        }
        _ => value.clone(),
    })
}

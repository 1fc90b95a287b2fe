//! The TemplateInstances that a Tenant asks for, which it could do before v1beta3.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::tenant::{GROUP, TENANT_LABEL};
use crate::cluster::{GroupKind, Object, ObjectId, Selector, Store};
use crate::value::{FieldPath, List, Value};
use crate::{map, path};

/// One item of a Tenant's `templateInstances`.
pub struct TenantEntry<'a> {
    pub tenant: &'a Arc<Object>,
    pub at: FieldPath,
    /// It has the `spec` of a TemplateInstance.
    pub value: &'a Value,
}

impl<'a> TenantEntry<'a> {
    pub fn all(store: &'a Store) -> Vec<Self> {
        let mut entries = Vec::new();
        for tenant in store.list(&GroupKind::new(GROUP, "Tenant")) {
            let at = match tenant.spec().get("namespacetemplate") {
                Some(_) => path!["spec", "namespacetemplate", "templateInstances"],
                None => path!["spec", "templateInstances"],
            };
            let items = tenant.value().at(&at).map_or(&[][..], Value::items).iter().enumerate();
            entries.extend(items.map(|(index, value)| Self { tenant, at: at.child(index), value }));
        }
        entries
    }

    /// The label selector for its Namespaces: the entry's own, narrowed to the Tenant.
    pub fn selector(&self) -> Value {
        let own = &self.value["selector"];
        let label = path!["matchLabels", TENANT_LABEL];
        let of_tenant =
            map! { "key" => TENANT_LABEL, "operator" => "In", "values" => List::from_iter([self.tenant.name()]) };
        match own.at(&label) {
            None => own.with_at(&label, self.tenant.name()),
            Some(_) => {
                own.with_at(&path!["matchExpressions"], [own["matchExpressions"].items(), &[of_tenant.into()]].concat())
            }
        }
    }

    /// Whether MTO made this TemplateInstance, for whichever entry.
    pub fn has_made(instance: &Object) -> bool {
        instance.metadata()["ownerReferences"].items().iter().any(|owner| owner["kind"].as_str() == Some("Tenant"))
    }

    /// MTO does not document the name. One that is in `store` already is kept, and otherwise it is the Template's.
    fn name_in(&self, namespace: &str, store: &Store, taken: &mut FxHashSet<ObjectId>) -> String {
        let (kind, spec) = (GroupKind::new(GROUP, "TemplateInstance"), &self.value["spec"]);
        let is_its_own = |instance: &&Arc<Object>| {
            instance.spec() == spec || (Self::has_made(instance) && instance.spec()["template"] == spec["template"])
        };
        let stored = store.of_kind(&kind).into_iter().flat_map(|index| index.in_namespace(namespace));
        let stored = stored.filter(is_its_own).map(|instance| instance.name().to_owned());
        let wanted = self.value["metadata"]["name"].as_str().or(spec["template"].as_str()).unwrap_or_default();
        let fresh = std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{wanted}-{number}")));
        let fresh = fresh.filter(|name| store.get(&kind.named(namespace, name)).is_none());
        stored.chain(fresh).find(|name| taken.insert(kind.named(namespace, name))).unwrap_or_default()
    }

    fn instance(&self, namespace: &str, name: &str) -> Object {
        let owner = map! {
            "apiVersion" => self.tenant.api_version(),
            "kind" => "Tenant",
            "name" => self.tenant.name(),
        };
        let metadata = map! { "name" => name, "namespace" => namespace, "ownerReferences" => List::from_iter([owner]) };
        let instance = map! {
            "apiVersion" => format!("{GROUP}/v1alpha1"),
            "kind" => "TemplateInstance",
            "metadata" => metadata,
            "spec" => self.value["spec"].clone(),
        };
        Object::new(instance.into(), Some(self.tenant.place_of(&self.at)))
    }
}

/// Each instance, after the Tenant that asks for it.
pub fn template_instances(store: &Store) -> Vec<(ObjectId, Object)> {
    let entries = TenantEntry::all(store);
    if entries.is_empty() {
        return Vec::new();
    }
    let mut by_tenant = rustc_hash::FxHashMap::<_, Vec<_>>::default();
    for namespace in store.list(&GroupKind::namespace()).filter(|namespace| !namespace.is_terminating()) {
        by_tenant.entry(namespace.label(TENANT_LABEL)).or_default().push(namespace);
    }
    let (mut instances, mut taken) = (Vec::new(), FxHashSet::default());
    for entry in &entries {
        let Ok(selector) = Selector::parse(&entry.selector()) else { continue };
        let namespaces = by_tenant.get(&Some(entry.tenant.name())).into_iter().flatten();
        for namespace in namespaces.filter(|namespace| selector.matches(namespace.labels())) {
            let name = entry.name_in(namespace.name(), store, &mut taken);
            instances.push((entry.tenant.id().clone(), entry.instance(namespace.name(), &name)));
        }
    }
    instances
}

//! The v1alpha1 Templates to migrate, and what uses each.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::cluster::Object;
use crate::cluster::mto::TenantEntry;
use crate::operator::v1alpha1::{self, InstanceFields, TemplateFields};
use crate::operator::{Activity, Definition, Instance, Outcome};
use crate::source::Span;
use crate::value::{FieldPath, Value};

pub struct OldTemplate<'a> {
    pub definition: Arc<Definition>,
    pub usages: Vec<Usage<'a>>,
    /// Those that rendered it in the old outcome, one for each target namespace.
    pub renders: Vec<&'a Instance>,
}

/// Something that has a Template rendered.
pub enum Usage<'a> {
    Instance(&'a Object),
    ClusterInstance(&'a Object),
    Tenant(TenantEntry<'a>),
}

impl<'a> OldTemplate<'a> {
    /// Those of the input, and those of the snapshot that its instances use, by name.
    pub fn all(old: &'a Outcome) -> Vec<Self> {
        let used = old.instances().iter().filter_map(|instance| instance.reconciliation.definition.clone());
        let mut templates = BTreeMap::new();
        for definition in old.definitions().into_iter().chain(used) {
            if v1alpha1::is_template(&definition.object.id().kind) {
                let name = definition.object.name().to_owned();
                templates.entry(name).or_insert(Self { definition, usages: Vec::new(), renders: Vec::new() });
            }
        }
        for usage in Usage::all(old) {
            if let Some(template) = templates.get_mut(usage.fields().template) {
                template.usages.push(usage);
            }
        }
        for instance in old.instances().iter().filter(|it| v1alpha1::is_instance(&it.id().kind) && !it.is_split()) {
            if let Some(template) = templates.get_mut(&*instance.reconciliation.definition_id().name.to_str()) {
                template.renders.push(instance);
            }
        }
        templates.into_values().collect()
    }

    pub fn object(&self) -> &Object {
        &self.definition.object
    }

    pub fn fields(&self) -> TemplateFields<'_> {
        TemplateFields::of(self.object())
    }
}

impl<'a> Usage<'a> {
    fn all(old: &'a Outcome) -> impl Iterator<Item = Self> {
        let running =
            old.roots().filter(|it| v1alpha1::is_instance(&it.id().kind) && it.activity != Activity::TearDown);
        let instances = running.filter_map(|instance| match instance.written.as_ref() {
            object if TenantEntry::has_made(object) => None,
            object if instance.is_split() => Some(Self::ClusterInstance(object)),
            object => Some(Self::Instance(object)),
        });
        instances.chain(TenantEntry::all(old.base()).into_iter().map(Self::Tenant))
    }

    pub fn fields(&self) -> InstanceFields<'a> {
        InstanceFields::of(match self {
            Self::Instance(object) | Self::ClusterInstance(object) => object.spec(),
            Self::Tenant(entry) => &entry.value["spec"],
        })
    }

    /// The name that its successor keeps, in a namespace of its own.
    pub fn own_name(&self) -> Option<&'a str> {
        if let Self::Instance(object) = self { Some(object.name()) } else { None }
    }

    /// For messages and comments.
    pub fn described(&self) -> String {
        match self {
            Self::Instance(object) | Self::ClusterInstance(object) => object.id().to_string(),
            Self::Tenant(entry) => format!("{} of {}", entry.at.undotted(), entry.tenant.id()),
        }
    }

    /// The label selector of its Namespaces. `None` for a TemplateInstance.
    pub fn selector(&self) -> Option<Value> {
        match self {
            Self::Instance(_) => None,
            Self::ClusterInstance(object) => Some(object.spec()["selector"].clone()),
            Self::Tenant(entry) => Some(entry.selector()),
        }
    }

    /// `path` starts at what has the `spec`.
    pub fn span_of(&self, path: &FieldPath) -> Span {
        match self {
            Self::Instance(object) | Self::ClusterInstance(object) => object.span_of(path),
            Self::Tenant(entry) => entry.tenant.span_of(&entry.at.join(path)),
        }
    }
}

//! What an instance needs to be allowed, and what a role lists.

use crate::cluster::Object;
use crate::operator::{Instance, Need, Release, RemovalReason};
use crate::path;
use crate::source::Span;
use crate::value::{FieldPath, Str, Value};

/// A need of one instance, and what it is for.
#[derive(Clone, Copy)]
pub struct Requirement<'a> {
    pub instance: &'a Instance,
    pub purpose: Purpose<'a>,
    pub need: Need<'a>,
}

#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Read(&'a FieldPath),
    Write(&'a Object),
    Teardown(&'a Object),
}

impl Requirement<'_> {
    /// The read, or the kind of the rendered object.
    pub fn span(&self) -> Span {
        match self.purpose {
            Purpose::Read(at) => self.instance.span_of(at),
            Purpose::Write(object) | Purpose::Teardown(object) => object.span_of(&path!["kind"]),
        }
    }
}

/// What reading an instance's parameters takes.
pub fn to_read(instance: &Instance) -> impl Iterator<Item = Requirement<'_>> {
    let reads = instance.reconciliation.reads.iter().filter_map(|read| Some((&read.query, read.at.as_ref()?)));
    reads.flat_map(move |(query, at)| {
        Need::to_read(query).map(|need| Requirement { instance, purpose: Purpose::Read(at), need })
    })
}

/// What applying an instance's objects takes, and later removing them.
pub fn to_write<'a>(instance: &'a Instance, release: &'a Release) -> impl Iterator<Item = Requirement<'a>> {
    instance.reconciliation.objects.iter().flat_map(move |object| {
        let disposal = instance.reconciliation.controller.disposal(object, RemovalReason::InstanceDeleted, release);
        let writes = Need::to_write(object.id()).map(|need| (Purpose::Write(object), need));
        let removals = Need::to_remove(object.id(), disposal).map(|need| (Purpose::Teardown(object), need));
        writes.into_iter().chain(removals).map(move |(purpose, need)| Requirement { instance, purpose, need })
    })
}

/// One verb on one resource, as a rule of a role lists it. Any part may be `*`.
pub struct RoleGrant {
    pub verb: Str,
    pub group: Str,
    pub resource: Str,
    /// The position of the rule in the role.
    pub rule: usize,
}

impl RoleGrant {
    /// Whether both may be about the same resource.
    pub fn overlaps(&self, group: &Str, resource: &Str) -> bool {
        let matches = |own: &Str, other: &Str| own == other || *own == "*" || *other == "*";
        matches(&self.group, group) && matches(&self.resource, resource)
    }
}

/// What the rules of a role list, without what aggregation adds.
pub fn grants_in(role: &Object) -> Vec<RoleGrant> {
    let mut grants = Vec::new();
    for (rule, listed) in role.value()["rules"].items().iter().enumerate() {
        let strings = |key: &str| listed[key].items().iter().filter_map(Value::as_string).cloned();
        for (group, resource) in
            strings("apiGroups").flat_map(|group| strings("resources").map(move |resource| (group.clone(), resource)))
        {
            grants.extend(strings("verbs").map(|verb| RoleGrant {
                verb,
                group: group.clone(),
                resource: resource.clone(),
                rule,
            }));
        }
    }
    grants
}

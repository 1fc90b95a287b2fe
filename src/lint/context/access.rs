//! Which account the operator runs as, and what it needs to be allowed.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::cluster::rbac::{self, Grants, ServiceAccount};
use crate::cluster::{GroupKind, Object};
use crate::operator::{Disposal, Instance, Outcome, Read};
use crate::path;
use crate::source::Span;
use crate::value::{FieldPath, Str, Value};

/// Where Multi Tenant Operator deploys the operator, and under which name.
const MTO_ACCOUNT: (&str, &str) = ("multi-tenant-operator", "tenant-operator-template-operator-v2");

/// Its name when it is installed from its own chart, into any namespace. Helm may put the release's name before it.
const OWN_CHART_ACCOUNT: &str = "template-operator-v2";

/// Whichever of the operator's usual accounts the input binds.
pub fn bound_account(outcome: &Outcome) -> Option<ServiceAccount> {
    let accounts: Vec<_> = bound_accounts(outcome).map(|(account, ..)| account).collect();
    let of_mto = ServiceAccount::new(MTO_ACCOUNT.0, MTO_ACCOUNT.1);
    if accounts.contains(&of_mto) {
        return Some(of_mto);
    }
    // Outside its own namespace, the first of those names is a mistake.
    accounts
        .into_iter()
        .find(|account| account.name.ends_with(OWN_CHART_ACCOUNT.as_bytes()) && account.name != of_mto.name)
}

/// Each account that an installed binding names, with the binding and the place of the subject in it.
pub fn bound_accounts(outcome: &Outcome) -> impl Iterator<Item = (ServiceAccount, &Arc<Object>, FieldPath)> {
    let bindings = outcome.installed().iter().filter(|object| object.id().kind.group == rbac::GROUP);
    bindings.flat_map(|binding| {
        binding.value()["subjects"].items().iter().enumerate().filter_map(move |(index, subject)| {
            Some((account_of(subject, binding.namespace())?, binding, path!["subjects", index, "name"]))
        })
    })
}

fn account_of(subject: &Value, home: &str) -> Option<ServiceAccount> {
    let name = subject["name"].as_str()?;
    let (namespace, name) = match subject["kind"].as_str()? {
        "ServiceAccount" => (subject["namespace"].as_str().unwrap_or(home), name),
        "User" => name.strip_prefix("system:serviceaccount:")?.split_once(':')?,
        "Group" if name.strip_prefix("system:serviceaccounts:") == Some(MTO_ACCOUNT.0) => MTO_ACCOUNT,
        _ => return None,
    };
    Some(ServiceAccount::new(namespace, name))
}

/// What the snapshot, the input and all renders together grant an account.
pub fn grants_of(account: &ServiceAccount, outcome: &Outcome) -> Grants {
    let kinds = outcome.base().kinds().filter(|kind| kind.group == rbac::GROUP);
    let stored = kinds.flat_map(|kind| outcome.base().list(kind));
    Grants::of(account, stored.chain(outcome.rendered().map(|(_, object)| object)))
}

/// Verbs that an instance needs on a kind.
#[derive(Clone, Copy)]
pub struct Need<'a> {
    pub instance: &'a Instance,
    pub purpose: Purpose<'a>,
    pub kind: &'a GroupKind,
    pub verbs: &'static [&'static str],
    /// `None` for the whole cluster.
    pub namespace: Option<&'a str>,
    /// The one object that the verbs are used on, if there is one.
    pub name: Option<&'a Str>,
}

#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Read(&'a FieldPath),
    Write(&'a Object),
    Teardown(&'a Object),
}

impl Need<'_> {
    /// The read, or the kind of the rendered object.
    pub fn span(&self) -> Span {
        match self.purpose {
            Purpose::Read(at) => self.instance.span_of(at),
            Purpose::Write(object) | Purpose::Teardown(object) => object.span_of(&path!["kind"]),
        }
    }
}

/// What reading an instance's parameters takes.
pub fn to_read(instance: &Instance) -> impl Iterator<Item = Need<'_>> {
    instance.reconciliation.reads.iter().flat_map(move |Read { query, at, .. }| {
        let namespace = query.namespace.as_str().filter(|namespace| !namespace.is_empty());
        let uses: [(&[&str], _); 2] = [(&["get"], query.name.as_ref()), (&["list", "watch"], None)];
        at.iter().flat_map(move |at| {
            let purpose = Purpose::Read(at);
            uses.map(|(verbs, name)| Need { instance, purpose, kind: &query.kind, verbs, namespace, name })
        })
    })
}

/// What applying an instance's objects takes, and later pruning them.
pub fn to_write<'a>(instance: &'a Instance, outcome: &Outcome) -> Vec<Need<'a>> {
    let (mut needs, mut places) = (Vec::new(), FxHashSet::default());
    for object in instance.reconciliation.objects.iter() {
        let (id, namespace) = (object.id(), Some(object.namespace()).filter(|namespace| !namespace.is_empty()));
        let mut need = |purpose, verbs: &'static [&'static str], namespace, name| {
            needs.push(Need { instance, purpose, kind: &id.kind, verbs, namespace, name });
        };
        need(Purpose::Write(object), &["get", "create", "patch"], namespace, Some(&id.name));
        let verbs: &[&str] = match instance.reconciliation.controller.teardown(object, outcome.inputs().options.release)
        {
            Disposal::Delete => &["update", "delete"],
            Disposal::Orphan => &["update"],
        };
        need(Purpose::Teardown(object), verbs, namespace, Some(&id.name));
        if places.insert((&id.kind, namespace)) {
            need(Purpose::Write(object), &["list", "watch"], namespace, None);
            need(Purpose::Teardown(object), &["list"], None, None);
        }
    }
    needs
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

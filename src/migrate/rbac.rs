//! What v2's account needs in order to render a Template. Its own chart grants it almost nothing.

use std::collections::{BTreeMap, BTreeSet};

use super::Writer;
use super::node::Node;
use super::template::NewTemplate;
use super::usage::OldTemplate;
use crate::cluster::rbac::{self, ServiceAccount};
use crate::cluster::{GroupKind, Kinds};
use crate::operator::{HELM_POLICY, default_account, usual_account};
use crate::path;
use crate::source::Diagnostic;
use crate::value::Value;

const API_VERSION: &str = "rbac.authorization.k8s.io/v1";

/// To apply, watch and prune. Pruning lists the whole cluster, and a parent may select any Namespace.
const WRITE: [&str; 7] = ["get", "list", "watch", "create", "update", "patch", "delete"];

/// A role and its binding for each Template, so that migrating more Templates later takes nothing away.
pub fn grants(old: &OldTemplate, new: &[NewTemplate], writer: &mut Writer) -> Vec<Node> {
    let (fields, outcome) = (old.fields(), writer.old);
    let rendered = old.renders.iter().flat_map(|it| it.reconciliation.objects.iter()).map(|object| object.value());
    let objects: Vec<_> = fields.manifests.iter().map(|(_, manifest)| *manifest).chain(rendered).collect();
    let copied = fields.copies.iter().map(|mapping| GroupKind::new("", mapping.kind));
    let kinds: BTreeSet<_> = objects.iter().filter_map(|object| kind_of(object)).chain(copied).collect();

    let mut rules = write_rules(&kinds, outcome.kinds());
    let delegation = delegation_rules(&objects);
    if !delegation.is_empty() {
        let first = fields.manifests.iter().find(|(_, it)| kind_of(it).is_some_and(|kind| kind.group == rbac::GROUP));
        let warning = Diagnostic::warning(format!(
            "{} renders RBAC, so the operator is granted `bind` or `escalate`",
            old.object().id()
        ))
        .at(&old.object().span_of(&first.map_or_else(|| path!["resources"], |(at, _)| at.child("kind"))))
        .note(
            "without them it can hand out only what it holds, and its dry run refuses a binding to a role that is new",
        );
        writer.report(warning.help(
            "review those rules in rbac.yaml; for a `gotemplate` or a chart they name the roles that it renders today",
        ));
    }
    rules.extend(delegation);

    let Some(name) = new.first().map(|first| format!("template-operator-v2-{}", first.name)) else { return Vec::new() };
    let snapshot_account = || usual_account(outcome.inputs().snapshot.iter());
    let account = outcome.operator_account().or_else(snapshot_account).unwrap_or_else(default_account);
    let mut documents = Vec::new();
    if !rules.is_empty() {
        documents.extend(role_and_binding(&name, None, rules, &account));
    }
    if let Some(secret) = new.iter().find_map(|template| template.pull_secret.as_deref()) {
        let read = rule("", ["secrets"], &["get"]).with("resourceNames", Node::words([secret]));
        documents.extend(role_and_binding(&name, Some(writer.home), vec![read], &account));
    }
    documents
}

fn kind_of(object: &Value) -> Option<GroupKind> {
    let (api_version, kind) = (object["apiVersion"].as_str()?, object["kind"].as_str()?);
    (!api_version.contains("${") && !kind.contains("${")).then(|| GroupKind::of(api_version, kind))
}

/// One for each API group. They cover the sources of copies too.
fn write_rules(written: &BTreeSet<GroupKind>, kinds: &Kinds) -> Vec<Node> {
    let mut by_group = BTreeMap::<_, BTreeSet<_>>::new();
    for kind in written {
        by_group.entry(kind.group.to_string()).or_default().insert(kinds.plural(kind).to_string());
    }
    by_group.iter().map(|(group, resources)| rule(group, resources.iter().map(String::as_str), &WRITE)).collect()
}

/// `escalate` for the roles among `objects`, and `bind` for those that their bindings name.
fn delegation_rules(objects: &[&Value]) -> Vec<Node> {
    let mut names = BTreeMap::<_, BTreeSet<_>>::new();
    for object in objects.iter().filter(|it| kind_of(it).is_some_and(|kind| kind.group == rbac::GROUP)) {
        let (verb, kind, name) = match object.get("roleRef") {
            Some(reference) => ("bind", &reference["kind"], &reference["name"]),
            None => ("escalate", &object["kind"], &object["metadata"]["name"]),
        };
        let resource = if kind.as_str() == Some("Role") { "roles" } else { "clusterroles" };
        names.entry((resource, verb)).or_default().extend(name.as_str());
    }
    let narrowed = |((resource, verb), names): ((&str, &str), BTreeSet<&str>)| {
        let rule = rule(rbac::GROUP, [resource], &[verb]);
        let are_fixed = names.iter().all(|name| !name.contains("${"));
        if are_fixed { rule.with("resourceNames", Node::words(names)) } else { rule }
    };
    names.into_iter().map(narrowed).collect()
}

fn rule<'a>(group: &str, resources: impl IntoIterator<Item = &'a str>, verbs: &[&str]) -> Node {
    Node::map([
        ("apiGroups", Node::words([group])),
        ("resources", Node::words(resources)),
        ("verbs", Node::words(verbs.iter().copied())),
    ])
}

/// Both are kept when a chart that holds them is uninstalled, since the operator needs them to clean up.
fn role_and_binding(name: &str, namespace: Option<&str>, rules: Vec<Node>, account: &ServiceAccount) -> [Node; 2] {
    let kind = if namespace.is_some() { "Role" } else { "ClusterRole" };
    let mut metadata = Node::map([("name", name.into())]);
    if let Some(namespace) = namespace {
        metadata = metadata.with("namespace", namespace);
    }
    let metadata = metadata.with("annotations", Node::map([(HELM_POLICY, "keep".into())]));
    let subject = Node::map([
        ("kind", "ServiceAccount".into()),
        ("name", Node::Scalar((&account.name).into())),
        ("namespace", Node::Scalar((&account.namespace).into())),
    ]);
    let binding = Node::object(API_VERSION, &format!("{kind}Binding"), metadata.clone())
        .with("roleRef", Node::map([("apiGroup", rbac::GROUP.into()), ("kind", kind.into()), ("name", name.into())]))
        .with("subjects", Node::list([subject]));
    [Node::object(API_VERSION, kind, metadata).with("rules", Node::List(rules)), binding]
}

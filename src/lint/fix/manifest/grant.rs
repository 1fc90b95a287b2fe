//! The least grant that gives an account what it lacks.

use std::sync::Arc;

use super::field::{self, Style};
use crate::cluster::Object;
use crate::cluster::rbac;
use crate::lint::MissingGrant;
use crate::lint::rules::access::rbac_missing::VERBS;
use crate::operator::Outcome;
use crate::path;
use crate::source::{Applicability, Edit, Fix};
use crate::value::{Str, Value};

pub fn grant(missing: &MissingGrant, outcome: &Outcome) -> Option<Fix> {
    let roles = own_roles(missing, outcome);
    // One that has the resource already is the one that is meant for it.
    let bound_in = |namespace: &str| {
        let bound = roles.iter().filter(|bound| bound.binding.namespace() == namespace);
        bound.min_by_key(|bound| !lists(bound.role, &missing.resource)).map(|bound| bound.role)
    };
    // Where the input has no role for a namespace, instances make up its name, and the next one will differ.
    let local: Option<Vec<_>> = missing.namespaces.iter().map(|namespace| bound_in(namespace)).collect();
    let is_everywhere = |verb: &&str| {
        missing.cluster_verbs.contains(verb) || (local.is_none() && missing.namespace_verbs.contains(verb))
    };
    let everywhere: Vec<_> = VERBS.into_iter().filter(is_everywhere).collect();

    let mut edits = Vec::new();
    if !everywhere.is_empty() {
        edits.push(match bound_in("") {
            Some(role) => add_rule(role, missing, &everywhere)?,
            None => add_cluster_role(roles.first()?.binding, missing, &everywhere)?,
        });
    }
    for role in local.into_iter().flatten().filter(|_| !missing.namespace_verbs.is_empty()) {
        let edit = add_rule(role, missing, &missing.namespace_verbs)?;
        if !edits.contains(&edit) {
            edits.push(edit);
        }
    }
    let description = format!("grant {} what it lacks on {}", missing.account, missing.resource);
    Some(Fix { description, applicability: Applicability::Unsafe, edits })
}

struct BoundRole<'o> {
    binding: &'o Arc<Object>,
    role: &'o Arc<Object>,
}

/// The installed roles that are bound to the account and to nobody else, so that no other gains by a new rule.
fn own_roles<'o>(missing: &MissingGrant, outcome: &'o Outcome) -> Vec<BoundRole<'o>> {
    let installed: Vec<_> = outcome.installed().iter().filter(|object| object.id().kind.group == rbac::GROUP).collect();
    let bindings: Vec<_> = installed.iter().filter_map(|&binding| Some((binding, rbac::role_of(binding)?))).collect();
    let is_its_own = |binding: &Arc<Object>| {
        let own = rbac::bound_accounts([binding]).filter(|(account, ..)| *account == missing.account).count();
        own > 0 && own == binding.value()["subjects"].items().len()
    };
    let bound = bindings.iter().filter_map(|(binding, id)| {
        let role = installed.iter().find(|role| role.id() == id && role.value()["aggregationRule"].is_nil())?;
        let is_shared = bindings.iter().any(|(other, other_role)| other_role == id && !is_its_own(other))
            || role.labels().entries().iter().any(|(key, _)| key.to_str().contains("/aggregate-to-"));
        (!is_shared).then_some(BoundRole { binding, role })
    });
    bound.collect()
}

fn lists(role: &Object, resource: &Str) -> bool {
    role.value()["rules"].items().iter().any(|rule| rule["resources"].items().contains(&resource.into()))
}

/// Adds the verbs to a rule that is about this resource alone, or else adds such a rule.
fn add_rule(role: &Object, missing: &MissingGrant, verbs: &[&str]) -> Option<Edit> {
    let rules = role.value()["rules"].items();
    let is_only = |list: &Value, name: &Str| list.items() == [name.into()];
    let is_its_rule = |rule: &Value| {
        is_only(&rule["apiGroups"], &missing.group)
            && is_only(&rule["resources"], &missing.resource)
            && rule["resourceNames"].is_nil()
    };
    let extended = rules.iter().position(is_its_rule).and_then(|position| {
        let new = verbs.iter().filter(|&&verb| !rules[position]["verbs"].items().contains(&verb.into()));
        field::push(role, &path!["rules", position, "verbs"], |style| new.map(|verb| style.string(verb)).collect())
    });
    extended.or_else(|| {
        let last = rules.len().saturating_sub(1);
        let style_at = |path: &[_]| Style::of(&role.locate(path).value, role);
        let (of_rule, of_lists) = (style_at(&path!["rules", last]), style_at(&path!["rules", last, "verbs"]));
        field::push(role, &path!["rules"], |_| vec![rule(missing, verbs, of_rule, of_lists)])
    })
}

/// The text of a rule, in the style of the rules and the lists beside it.
fn rule(missing: &MissingGrant, verbs: &[&str], style: Style, of_lists: Style) -> String {
    let (group, resource) = (missing.group.to_str(), missing.resource.to_str());
    let fields: [(&str, &[&str]); 3] = [("apiGroups", &[&group]), ("resources", &[&resource]), ("verbs", verbs)];
    let entries = fields.map(|(key, items)| {
        let (key, items) = (style.string(key), items.iter().map(|item| of_lists.string(item)).collect::<Vec<_>>());
        match of_lists {
            Style::Block => format!("{key}:\n  - {}", items.join("\n  - ")),
            _ => format!("{key}: [{}]", items.join(", ")),
        }
    });
    if style == Style::Block { entries.join("\n") } else { format!("{{{}}}", entries.join(", ")) }
}

/// A ClusterRole and its binding, at the end of the file that has `binding`, and under its name.
fn add_cluster_role(binding: &Object, missing: &MissingGrant, verbs: &[&str]) -> Option<Edit> {
    let kind = binding.locate(&path!["kind"]).key?.exact_in_file().filter(|key| key.start().column == 1)?;
    let file = kind.source();
    file.id()?;
    // A chart may compute these, so they are copied as its file has them.
    let as_written = |path: &[_], rendered: &str| {
        let line = binding.locate(path).key.and_then(|key| key.exact_in_file()).map(|key| key.enclosing_line());
        let text = line.as_ref().and_then(|line| Some(line.text().split_once(": ")?.1.trim()));
        let is_computed = |text: &&str| text.contains("{{") && !text.contains(": ") && !text.contains('$');
        text.filter(is_computed).map_or_else(|| Style::Flow.string(rendered), str::to_owned)
    };
    let name = as_written(&path!["metadata", "name"], binding.name());
    let account = as_written(&path!["subjects", 0, "name"], &missing.account.name.to_str());
    let namespace = as_written(&path!["subjects", 0, "namespace"], &missing.account.namespace.to_str());
    let (group, rule) = (rbac::GROUP, rule(missing, verbs, Style::Block, Style::Flow).replace('\n', "\n    "));
    let text = format!(
        "---\napiVersion: {group}/v1\nkind: ClusterRole\nmetadata:\n  name: {name}\nrules:\n  - {rule}\n\
         ---\napiVersion: {group}/v1\nkind: ClusterRoleBinding\nmetadata:\n  name: {name}\n\
         roleRef:\n  apiGroup: {group}\n  kind: ClusterRole\n  name: {name}\n\
         subjects:\n  - kind: ServiceAccount\n    name: {account}\n    namespace: {namespace}\n"
    );
    let line_end = if file.text().ends_with('\n') { "" } else { "\n" };
    Edit::new(&file.span(usize::MAX..usize::MAX), format!("{line_end}{text}"))
}

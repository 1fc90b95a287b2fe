//! Who gets a sandbox, and what it is called.

use super::conversion::{field, own_path};
use super::tenant::warning;
use crate::cluster::{GroupKind, Object, Store};
use crate::source::Diagnostic;
use crate::value::{FieldPath, Value};

pub(super) struct Sandbox<'a> {
    pub name: String,
    pub user: &'a str,
    /// The item of the Tenant that names the user, or the user's group.
    pub path: FieldPath,
}

/// One for each owner and editor, and for each member of their groups.
pub(super) fn sandboxes<'a>(tenant: &'a Object, store: &'a Store, warnings: &mut Vec<Diagnostic>) -> Vec<Sandbox<'a>> {
    if field(tenant, "spec.namespaces.sandboxes")["enabled"].as_bool() != Some(true) {
        return Vec::new();
    }
    let mut users = Vec::new();
    for role in ["spec.accessControl.owners", "spec.accessControl.editors"] {
        let named = |list: &'static str| {
            let items = field(tenant, role)[list].items().iter().enumerate();
            items.filter_map(move |(index, name)| {
                Some((name.as_str()?, own_path(tenant, role).child(list).child(index)))
            })
        };
        users.extend(named("users"));
        for (group, path) in named("groups") {
            match store.get(&GroupKind::new("user.openshift.io", "Group").named("", group)) {
                Some(group) => {
                    let members = group.value()["users"].items().iter().filter_map(Value::as_str);
                    users.extend(members.map(|user| (user, path.clone())));
                }
                None => warnings.push(
                    warning(tenant, &path, format!("the members of group `{group}` are unknown, and get no sandbox"))
                        .help("add the `user.openshift.io/v1` Group to the snapshot"),
                ),
            }
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    users.retain(|(user, _)| seen.insert(*user));
    users.into_iter().map(|(user, path)| Sandbox { name: name(tenant, user, &path, warnings), user, path }).collect()
}

fn name(tenant: &Object, user: &str, path: &FieldPath, warnings: &mut Vec<Diagnostic>) -> String {
    if let Some(deployed) = field(tenant, "status.deployedSandboxes")[user].as_str() {
        return deployed.into();
    }
    // Inferred from MTO's examples, which go no further than `anna@aurora.org` becoming `anna-aurora`.
    let stem = match user.rsplit_once('.') {
        Some((stem, _)) if stem.contains('@') => stem,
        _ => user,
    };
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-';
    let name = format!("{}-{}-sandbox", tenant.name(), stem.replace(|c| !is_plain(c), "-").to_lowercase());
    if !stem.replacen('@', "", 1).chars().all(is_plain) {
        let guess = warning(tenant, path, format!("`{name}` is a guess at the name of the sandbox of `{user}`"));
        warnings.push(guess.help("take the Tenant from a cluster, where `status.deployedSandboxes` has the real name"));
    }
    name
}

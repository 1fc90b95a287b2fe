//! The order in which to switch a live cluster, with the commands for these objects.

use std::collections::BTreeSet;
use std::path::Path;

use super::usage::{OldTemplate, Usage};
use super::{Migration, RBAC_FILE};
use crate::cluster::ObjectId;
use crate::cluster::mto::TenantEntry;
use crate::input::Request;
use crate::operator::{Outcome, orphaning_delete, twin_of};
use crate::text::shell_word;
use crate::value::Step;

/// Numbered, with each command on a line of its own. `request` is that of the old input.
pub fn steps(request: &Request, old: &Outcome, migration: &Migration, folder: &Path) -> String {
    let templates = OldTemplate::all(old);
    let word = |path: &Path| shell_word(&path.to_string_lossy()).to_string();
    let (rbac, folder) = (word(&folder.join(RBAC_FILE)), word(folder));
    let old_paths: String = request.paths.iter().map(|path| format!("{} ", word(path))).collect();
    let chart_dirs: String = request.chart_dirs.iter().map(|path| format!(" --chart-dir {}", word(path))).collect();
    let flags = format!("-n {}{chart_dirs}", shell_word(&request.options.namespace));
    let usages = || templates.iter().flat_map(|template| &template.usages);
    let entries: Vec<_> =
        usages().filter_map(|it| if let Usage::Tenant(entry) = it { Some(entry) } else { None }).collect();

    let own = usages().filter_map(|usage| match usage {
        Usage::Instance(object) | Usage::ClusterInstance(object) => Some(object.id()),
        Usage::Tenant(_) => None,
    });
    let renders = templates.iter().flat_map(|template| &template.renders);
    let of_tenants = renders.filter(|it| TenantEntry::has_made(&it.written)).map(|instance| instance.id());
    // A Template that only the snapshot has may have instances that are not migrated.
    let installed: BTreeSet<_> = old.installed().iter().map(|object| object.id()).collect();
    let definitions = templates.iter().map(|template| template.object().id()).filter(|id| installed.contains(id));

    let mut steps = Vec::new();
    if migration.has_rbac() {
        steps.push(("Grant v2 what it needs.", vec![format!("kubectl apply -f {rbac}")]));
    }
    steps.push((
        "Compare v2's render with the live objects, which may come from an earlier Template.",
        vec![
            // Only the old input leads to the objects that the old instances own.
            format!("fanout snapshot {old_paths}{folder} {flags} -o live.yaml"),
            format!("fanout diff {folder} {flags} -s live.yaml --live"),
        ],
    ));
    steps.push((
        "Stop GitOps tools from pruning or restoring the old objects. Change no selector and no label.",
        vec![],
    ));
    if !entries.is_empty() {
        let what = "Remove the Tenants' entries. That may delete their objects until v2 makes them again.\n\
                    Check the names of their TemplateInstances in the next step, which MTO does not document.";
        steps.push((what, entries.iter().rev().map(|entry| removal(entry)).collect()));
    }
    steps.push((
        "Delete the old instances, then their Templates, in both groups. `--cascade=orphan` keeps the objects.",
        [deletions(own.chain(of_tenants), old), deletions(definitions, old)].concat(),
    ));
    steps.push((
        "Apply v2, which adopts the objects. Try one instance first.",
        vec![format!("kubectl apply -f {folder}")],
    ));

    let numbered = steps.iter().zip(1..).map(|((what, commands), number)| {
        let commands: String = commands.iter().map(|command| format!("     {command}\n")).collect();
        format!("{number}. {}\n{commands}", what.replace('\n', "\n   "))
    });
    numbered.collect()
}

/// The operator copies objects from one group to the other, so either may exist.
fn deletions<'a>(ids: impl Iterator<Item = &'a ObjectId>, old: &Outcome) -> Vec<String> {
    let in_both_groups = ids.flat_map(|id| {
        let mut pair: Vec<_> = twin_of(id).into_iter().chain([id.clone()]).collect();
        // The former group goes first, or the operator would copy its object again. Its name sorts last.
        pair.sort_by(|a, b| b.kind.group.cmp(&a.kind.group));
        pair
    });
    in_both_groups.map(|id| format!("{} --ignore-not-found", orphaning_delete(&id, old.kinds()))).collect()
}

fn removal(entry: &TenantEntry) -> String {
    let step = |step: &Step| match step {
        Step::Key(key) => format!("/{key}"),
        Step::Index(index) => format!("/{index}"),
    };
    let pointer: String = entry.at.iter().map(step).collect();
    let (group, version) = entry.tenant.api_version().split_once('/').unwrap_or_default();
    let patch = format!(r#"[{{"op":"remove","path":"{pointer}"}}]"#);
    let (resource, name) =
        (shell_word(&format!("tenants.{version}.{group}")).to_string(), shell_word(entry.tenant.name()));
    format!("kubectl patch {resource} {name} --type json -p {}", shell_word(&patch))
}

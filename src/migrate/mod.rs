//! From v1alpha1 Templates and instances to template-operator-v2, with a proof that both render the same objects.
//!
//! `docs/migrating.md` has the mapping. Each module uses only those above it:
//!
//! - `node` and `names`: writing YAML that may hold template actions, and choosing names.
//! - `usage`: the instances and Tenant entries that use each Template.
//! - `rebase`, `body` and `chart`: what a v2 Template renders.
//! - `template`, `instance` and `rbac`: the objects that are written.
//! - `proof`: renders them, and compares.
//! - `steps`: the order of the switch.

mod body;
mod chart;
mod instance;
mod names;
mod node;
mod proof;
mod rbac;
mod rebase;
mod steps;
mod template;
#[cfg(test)]
mod tests;
mod usage;

use std::path::{Path, PathBuf};

use names::Names;
use node::Node;
pub use proof::{Proof, prove};
pub use steps::steps;
use usage::{OldTemplate, Usage};

use crate::operator::Outcome;
use crate::source::Diagnostic;

const API_VERSION: &str = "templates.v2.stakater.com/v2alpha1";
const RBAC_FILE: &str = "rbac.yaml";

pub struct Migration {
    /// The path and the text of each. There are none for an input that has no v1alpha1 Template.
    pub files: Vec<(PathBuf, String)>,
    /// An error for what does not map, and a warning for what maps with a difference that no render shows.
    pub diagnostics: Vec<Diagnostic>,
}

impl Migration {
    fn has_rbac(&self) -> bool {
        self.files.iter().any(|(path, _)| path.ends_with(RBAC_FILE))
    }
}

/// The v2 objects for all that `old` has of v1alpha1. Templates and parents go to the namespace of its options.
pub fn migrate(old: &Outcome, folder: &Path) -> Migration {
    let templates = OldTemplate::all(old);
    let mut writer = Writer::new(old, &templates);
    let (mut files, mut grants) = (Vec::new(), Vec::new());
    for old_template in &templates {
        let new_templates = template::convert(old_template, &mut writer);
        let mut instances = Vec::new();
        for usage in &old_template.usages {
            for new_template in new_templates.iter().filter(|new| new.is_synced == usage.fields().is_synced) {
                instances.extend(instance::convert(usage, old_template, new_template, &mut writer));
            }
        }
        grants.extend(rbac::grants(old_template, &new_templates, &mut writer));
        let stem = crate::output::file_name(old_template.fields().name);
        files.push((format!("{stem}.template.yaml"), new_templates.into_iter().map(|new| new.document).collect()));
        files.push((format!("{stem}.instances.yaml"), instances));
    }
    files.push((RBAC_FILE.into(), grants));
    files.retain(|(_, documents)| !documents.is_empty());
    let text = |documents: &[Node]| documents.iter().map(Node::to_yaml).collect::<Vec<_>>().join("---\n");
    let files = files.into_iter().map(|(name, documents)| (folder.join(name), text(&documents))).collect();
    Migration { files, diagnostics: writer.diagnostics }
}

/// What the parts of one migration share.
struct Writer<'a> {
    old: &'a Outcome,
    /// Where the v2 Templates and the parents live.
    home: &'a str,
    names: Names,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Writer<'a> {
    fn new(old: &'a Outcome, templates: &[OldTemplate]) -> Self {
        let template_names = templates.iter().map(|template| template.fields().name);
        let instance_names = templates.iter().flat_map(|template| &template.usages).filter_map(Usage::own_name);
        let names = Names::reserving(template_names, instance_names);
        Self { old, home: &old.inputs().options.namespace, names, diagnostics: Vec::new() }
    }

    /// Says a thing once, although several v2 objects may come from its place.
    fn report(&mut self, diagnostic: Diagnostic) {
        let is_known = |known: &Diagnostic| known.message == diagnostic.message && known.span() == diagnostic.span();
        if !self.diagnostics.iter().any(is_known) {
            self.diagnostics.push(diagnostic);
        }
    }
}

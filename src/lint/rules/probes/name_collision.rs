//! `name-collision`: an object whose child would get the name of an installed instance.

use crate::cluster::{Object, ObjectId};
use crate::lint::probe::cluster::StringConstraint;
use crate::lint::probe::{Baseline, Probe, ProbeCheck, ProbeResult, ProbeRunner, Trial};
use crate::lint::{Check, Rule};
use crate::operator::is_instance;
use crate::path;
use crate::source::{Diagnostic, Severity};

pub const RULE: Rule = Rule {
    id: "name-collision",
    severity: Severity::Warning,
    text: include_str!("name_collision.md"),
    checks: &[Check::Probe(ProbeCheck { probes, verdict })],
    ..Rule::DEFAULTS
};

/// One collision proves the fault, so of many instances with like names only the first few are aimed at.
const MAX_TARGETS: usize = 3;

fn probes(baseline: &Baseline, runner: &ProbeRunner) -> Vec<Probe> {
    let installed: Vec<_> = runner.actual.installed().iter().filter(|object| is_instance(&object.id().kind)).collect();
    let mut probes = Vec::new();
    for part in baseline.texts(runner) {
        if part.constraint == StringConstraint::Fixed || !baseline.lists(&part.field.object) {
            continue;
        }
        for child in children(&baseline.trial) {
            let targets = installed.iter().filter(|target| target.id().kind == child.id().kind);
            let texts = targets.filter_map(|target| substitute(child.id(), &part.text.to_str(), target.id()));
            probes.extend(texts.take(MAX_TARGETS).map(|text| Probe::from(part.edit(text))));
        }
    }
    probes
}

fn children(trial: &Trial) -> impl Iterator<Item = &Object> {
    trial.outcome.rendered().map(|(_, object)| object.as_ref()).filter(|object| is_instance(&object.id().kind))
}

/// What must stand in place of `part`, in the namespace and name of `child`, for it to be `target`.
fn substitute(child: &ObjectId, part: &str, target: &ObjectId) -> Option<String> {
    let (child, target) = (child.key().to_string(), target.key().to_string());
    child.match_indices(part).find_map(|(start, _)| {
        let middle = target.strip_prefix(&child[..start])?.strip_suffix(&child[start + part.len()..])?;
        (!middle.is_empty()).then(|| middle.to_owned())
    })
}

fn verdict(result: &ProbeResult) -> Vec<Diagnostic> {
    let is_new = |child: &Object| children(result.before()).all(|earlier| earlier.id() != child.id());
    let applied = result.after.outcome.instances().iter().flat_map(|instance| instance.owned.objects.iter());
    let colliding = applied.filter(|child| is_instance(&child.id().kind) && result.runner.installs(child.id()));
    let warnings = colliding.filter(|child| is_new(child)).map(|child| {
        let consequence = format!("gets a child that overwrites the installed instance `{}`", child.id().key());
        result
            .warning(&consequence, &child.span_of(&path!["metadata", "name"]))
            .note("the operator replaces that instance with the child, and deletes all that it rendered")
            .help("start the children's names with a prefix that no installed instance's name starts with")
    });
    warnings.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cluster::GroupKind;

    #[test]
    fn solves_for_the_name_that_collides() {
        let id = |namespace, name| GroupKind::new("", "X").named(namespace, name);
        let parent = id("ops", "cards-parent");
        assert_eq!(substitute(&id("ops", "cards-red"), "red", &parent).unwrap(), "parent");
        assert_eq!(substitute(&id("ops", "cards-s"), "s", &parent).unwrap(), "parent");
        assert_eq!(substitute(&id("red", "cards-parent"), "red", &parent).unwrap(), "ops");
        assert_eq!(substitute(&id("ops", "cards-for-red"), "red", &parent), None);
    }
}

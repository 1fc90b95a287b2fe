//! What the rules for today's faults find on the objects that probing makes up.
//!
//! Without this, a lint with no snapshot would pass a template that fails for every Tenant. No real cluster is known
//! to hold such objects, so these findings are warnings at most.

use rustc_hash::FxHashSet;

use super::probe::Probing;
use super::rules::{
    duplicate_key, glued_separator, invalid_object, invalid_resource, no_value, object_conflict, rbac_missing,
    same_pass_dependency, unformatted_value, unknown_field,
};
use super::{Finding, Rule, Subject, failures, overlap};
use crate::source::Severity;

/// The rules whose findings do not depend on what else a cluster holds.
const SPECIMEN_RULES: [&Rule; 9] = [
    &invalid_object::RULE,
    &invalid_resource::RULE,
    &unknown_field::RULE,
    &rbac_missing::RULE,
    &no_value::RULE,
    &duplicate_key::RULE,
    &glued_separator::RULE,
    &unformatted_value::RULE,
    &same_pass_dependency::RULE,
];

/// Leaves out what is `known` already.
pub(super) fn findings(probing: &Probing, today: &Subject, known: &[Finding]) -> Vec<Finding> {
    let subject_of = |outcome| Subject::new(today.project, outcome, today.account.as_ref());
    let mut findings = Vec::new();
    if let Some(specimen) = probing.specimen.as_ref().map(subject_of) {
        let found = SPECIMEN_RULES.iter().flat_map(|rule| rule.run(&specimen));
        findings.extend(found.filter(|finding| finding.is_certain));
    }
    // Twins share all but their name, so only a clash that no value of theirs has a part in proves anything.
    if let Some(twins) = probing.twins.as_ref().map(subject_of) {
        findings.extend(glued_separator::RULE.run(&twins));
        findings.extend(duplicate_key::among(&twins, |path| path.len() == 1));
        findings.extend(object_conflict::among(&twins, |id| id.name.origin().join(id.namespace.origin()).is_none()));
    }
    // A probe that breaks the same line says more: which object does it.
    let proved: FxHashSet<_> = known.iter().filter(|it| it.counterexample.is_some()).map(overlap::line_of).collect();
    for scene in probing.dead_ends.iter().map(subject_of) {
        let found = [failures::dead_ends(&scene), glued_separator::RULE.run(&scene)].concat();
        findings.extend(found.into_iter().filter(|finding| !proved.contains(&overlap::line_of(finding))));
    }

    let place =
        |finding: &Finding| (finding.rule, overlap::line_of(finding).map(|(file, line)| (file.to_owned(), line)));
    let known: FxHashSet<_> = known.iter().map(place).collect();
    findings.retain(|finding| !known.contains(&place(finding)));
    findings.into_iter().map(softened).collect()
}

fn softened(mut finding: Finding) -> Finding {
    finding
        .diagnostic
        .notes
        .push("seen with objects that fanout made up, as the snapshot has none that get here".into());
    finding.at_most(Severity::Warning)
}

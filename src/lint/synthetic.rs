//! What the rules for today's faults find on the objects that probing makes up.
//!
//! Without this, a lint with no snapshot would pass a template that fails for every Tenant. No real cluster is known
//! to hold such objects, so these findings are warnings at most.

use rustc_hash::FxHashSet;

use super::probe::Probing;
use super::rules::{
    duplicate_key, glued_separator, ignored_document, invalid_object, invalid_resource, no_value, object_conflict,
    rbac_missing, same_pass_dependency, secret_exposed, unformatted_value, unknown_field,
};
use super::{Finding, Rule, Subject, failures, overlap};
use crate::source::Severity;

/// The rules whose findings do not depend on what else a cluster holds.
const SPECIMEN_RULES: [&Rule; 8] = [
    &invalid_object::RULE,
    &invalid_resource::RULE,
    &unknown_field::RULE,
    &rbac_missing::RULE,
    &no_value::RULE,
    &glued_separator::RULE,
    &ignored_document::RULE,
    &secret_exposed::RULE,
];

const NOTE: &str = "seen with objects that fanout made up, as the snapshot has none that get here";

/// Leaves out what is `known` already.
pub(super) fn findings(probing: &Probing, today: &Subject, known: &[Finding]) -> Vec<Finding> {
    let subject_of = |outcome| Subject::new(today.project, outcome, today.account.as_ref());
    let of_specimen = probing.specimen.iter().map(|specimen| on_specimen(&subject_of(specimen)));
    let of_twins = probing.twins.iter().map(|twins| on_twins(&subject_of(twins)));
    // A probe that breaks the same line says more: which object does it.
    let proved: FxHashSet<_> = known.iter().filter(|it| it.counterexample.is_some()).map(overlap::line_of).collect();
    let of_dead_ends = probing.dead_ends.iter().map(|scene| on_dead_end(&subject_of(scene), today, &proved));

    let (mut findings, mut seen) = (Vec::new(), known.iter().map(place).collect::<FxHashSet<_>>());
    for mut found in of_specimen.chain(of_twins).chain(of_dead_ends) {
        found.retain(|finding| !seen.contains(&place(finding)));
        seen.extend(found.iter().map(place));
        findings.extend(found.into_iter().map(softened));
    }
    findings
}

fn on_specimen(specimen: &Subject) -> Vec<Finding> {
    let mut findings: Vec<_> = SPECIMEN_RULES.iter().flat_map(|rule| rule.run(specimen)).collect();
    findings.extend(duplicate_key::on_made_up_objects(specimen));
    findings.extend(unformatted_value::on_made_up_objects(specimen));
    // A snapshot may hold the Namespace that the render creates, and the specimen would lack it.
    if !specimen.has_snapshot() {
        findings.extend(same_pass_dependency::RULE.run(specimen));
    }
    findings.retain(|finding| finding.is_certain);
    findings
}

fn on_twins(twins: &Subject) -> Vec<Finding> {
    let clashes = [duplicate_key::on_made_up_objects(twins), object_conflict::on_made_up_objects(twins)];
    [glued_separator::RULE.run(twins), clashes.concat()].concat()
}

fn on_dead_end(scene: &Subject, today: &Subject, proved: &FxHashSet<Option<(&str, usize)>>) -> Vec<Finding> {
    let found = [failures::dead_ends(scene, today), glued_separator::RULE.run(scene)].concat();
    found.into_iter().filter(|finding| !proved.contains(&overlap::line_of(finding))).collect()
}

fn place(finding: &Finding) -> (&'static str, Option<(String, usize)>) {
    (finding.rule, overlap::line_of(finding).map(|(file, line)| (file.to_owned(), line)))
}

fn softened(mut finding: Finding) -> Finding {
    finding.diagnostic.notes.push(NOTE.into());
    finding.at_most(Severity::Warning)
}

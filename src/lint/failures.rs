//! Reports each failure of an instance under the most specific rule that claims it.

use rayon::prelude::*;

use super::context::Context;
use super::defect::Defect;
use super::finding::Finding;
use super::rule::{Claim, Rule};
use super::rules::all_rules;
use super::rules::templates::render_failed;
use crate::operator::{Cause, Fault};

/// One finding for each cause, but for those that a rule claims silently.
pub(super) fn findings(causes: &[Cause], context: &Context) -> Vec<Finding> {
    let finding = |cause: &Cause| {
        let (rule, claim) = rule_for(cause.first, context);
        let explained = || match Defect::of_failure(cause.first.failure) {
            Some(defect) => context.outcome.explain(cause).caused_by(defect),
            None => context.outcome.explain(cause),
        };
        match claim {
            Claim::Certain => Some(rule.finding(explained())),
            Claim::Uncertain(reason) => Some(rule.finding(explained().note(reason)).uncertain()),
            Claim::Silent => None,
        }
    };
    causes.par_iter().filter_map(finding).collect()
}

/// A failure that no rule claims is still reported, as a failed render.
fn rule_for(fault: Fault, context: &Context) -> (&'static Rule, Claim) {
    let claims: Vec<_> = all_rules().filter_map(|rule| Some((rule, rule.claim(fault, context)?))).collect();
    let is_superseded = |rule: &Rule| claims.iter().any(|(other, _)| other.supersedes.contains(&rule.id));
    let specific = claims.iter().find(|(rule, _)| !is_superseded(rule));
    specific.copied().unwrap_or((&render_failed::RULE, Claim::Certain))
}

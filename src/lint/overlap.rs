//! One cause is one finding, also where several rules see it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::finding::Finding;
use super::rules::probes::optional_key;
use super::rules::rule_named;
use super::rules::templates::missing_key;
use crate::source::Severity;

/// Drops what repeats an earlier finding, and what a more specific one on its line supersedes.
pub(super) fn remove(mut findings: Vec<Finding>) -> Vec<Finding> {
    // The highest severity with which any finding on a line supersedes a rule there.
    let mut superseded = FxHashMap::default();
    for finding in &findings {
        for general in rule_named(finding.rule).map_or(&[][..], |rule| rule.supersedes) {
            let severity = superseded.entry((*general, finding.line())).or_insert(Severity::Note);
            *severity = finding.diagnostic.severity.min(*severity);
        }
    }
    let (mut seen, mut defects) = (FxHashSet::default(), FxHashMap::default());
    findings.retain(|finding| {
        let Finding { rule, diagnostic, .. } = finding;
        let is_superseded = superseded.get(&(*rule, finding.line())).is_some_and(|by| *by <= diagnostic.severity);
        if let Some(defect) = finding.defect().filter(|_| is_superseded) {
            defects.insert(finding.line(), defect.clone());
        }
        !is_superseded && seen.insert((*rule, diagnostic.span().map(ToString::to_string), diagnostic.message.clone()))
    });
    // A probe knows why a line fails, which the failure that supersedes it may not.
    for finding in findings.iter_mut().filter(|it| it.diagnostic.severity == Severity::Error && it.defect().is_none()) {
        if let Some(defect) = defects.remove(&finding.line()) {
            finding.diagnostic = finding.diagnostic.clone().caused_by(defect);
        }
    }
    findings
}

/// Drops each `missing-key` on a line that has an `optional-key`.
///
/// This is for a run with no snapshot. Every optional source is then absent, which says nothing about a real cluster.
pub(super) fn prefer_optional_keys(findings: &mut Vec<Finding>) {
    let optional = findings.iter().filter(|finding| finding.rule == optional_key::RULE.id);
    let lines: FxHashSet<_> = optional.map(Finding::line).collect();
    findings.retain(|finding| finding.rule != missing_key::RULE.id || !lines.contains(&finding.line()));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lint::all_rules;
    use crate::source::{Diagnostic, Source};

    #[test]
    fn a_probe_says_nothing_of_a_line_that_fails_today() {
        let file = Source::file("a.yaml", "one\ntwo\n");
        let at = |rule, line| rule_named(rule).unwrap().finding(Diagnostic::error("").at(&file.line(line).unwrap()));
        let kept = remove(vec![at("optional-key", 1), at("render-failed", 1), at("optional-key", 2)]);
        let kept: Vec<_> = kept.iter().map(|finding| (finding.rule, finding.line().unwrap().1)).collect();
        assert_eq!(kept, [("render-failed", 1), ("optional-key", 2)]);
    }

    #[test]
    fn names_only_rules_that_exist() {
        for id in all_rules().flat_map(|rule| rule.supersedes) {
            assert!(rule_named(id).is_ok(), "{id}");
        }
    }
}

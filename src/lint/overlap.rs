//! One cause is one finding, also where several rules see it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Finding;

/// A rule, and the less specific ones that only restate it when they fire on the same line.
const RESTATEMENTS: &[(&str, &[&str])] = &[
    ("undeclared-parameter", &["missing-key", "render-failed", "no-value", "unformatted-value", "invalid-object"]),
    ("no-value", &["invalid-object", "invalid-resource", "invalid-parameter"]),
    ("invalid-resource", &["output-unresolved", "optional-key", "parent-blast-radius", "unquoted-value"]),
    ("object-conflict", &["adopts-existing", "name-collision"]),
    ("missing-key", &["optional-key"]),
    ("invalid-yaml", &["unquoted-value"]),
    ("invalid-object", &["optional-key", "parent-blast-radius", "unquoted-value"]),
    ("render-failed", &["optional-key", "parent-blast-radius"]),
    ("invalid-parameter", &["empty-parameter"]),
];

/// The file and the line of a finding.
pub(super) fn line_of(finding: &Finding) -> Option<(&str, usize)> {
    finding.diagnostic.span().map(|span| (span.source().name(), span.line()))
}

/// Drops what repeats an earlier finding, and what restates one that is at least as severe.
pub(super) fn remove(findings: Vec<Finding>) -> Vec<Finding> {
    let mut by_line: FxHashMap<_, Vec<&Finding>> = FxHashMap::default();
    for finding in &findings {
        by_line.entry(line_of(finding)).or_default().push(finding);
    }
    let mut seen = FxHashSet::default();
    let is_kept: Vec<bool> = findings
        .iter()
        .map(|finding| {
            let place = finding.diagnostic.span().map(ToString::to_string);
            let mut neighbours = by_line.get(&line_of(finding)).into_iter().flatten();
            seen.insert((finding.rule, place, &finding.diagnostic.message))
                && !neighbours.any(|other| restates(finding, other))
        })
        .collect();
    findings.into_iter().zip(is_kept).filter_map(|(finding, is_kept)| is_kept.then_some(finding)).collect()
}

fn restates(finding: &Finding, specific: &Finding) -> bool {
    specific.diagnostic.severity <= finding.diagnostic.severity
        && RESTATEMENTS.iter().any(|(rule, general)| *rule == specific.rule && general.contains(&finding.rule))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lint::rule_named;
    use crate::source::{Diagnostic, Source};

    #[test]
    fn a_probe_says_nothing_of_a_line_that_fails_today() {
        let file = Source::file("a.yaml", "one\ntwo\n");
        let at =
            |rule, line| Finding::new(rule_named(rule).unwrap(), Diagnostic::error("").at(&file.line(line).unwrap()));
        let kept = remove(vec![at("optional-key", 1), at("render-failed", 1), at("optional-key", 2)]);
        let kept: Vec<_> = kept.iter().map(|finding| (finding.rule, line_of(finding).unwrap().1)).collect();
        assert_eq!(kept, [("render-failed", 1), ("optional-key", 2)]);
    }

    #[test]
    fn names_only_rules_that_exist() {
        for id in RESTATEMENTS.iter().flat_map(|(rule, general)| general.iter().chain([rule])) {
            assert!(rule_named(id).is_ok(), "{id}");
        }
    }
}

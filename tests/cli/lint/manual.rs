//! `explain`, `docs/rules.md`, and the examples in both.

use fanout::lint::{Rule, all_rules};
use rayon::prelude::*;

use super::Findings;
use super::example::Example;
use crate::support::{Case, repository};

/// What is wrong with the examples of a rule, if anything.
fn fault_in_examples(rule: &Rule) -> Option<String> {
    let (_, examples) = rule.text.split_once("\n### Bad\n").unwrap();
    let (bad, good) = examples.split_once("\n### Good\n").unwrap();
    let bad = Example::default().with_blocks(bad);
    let run = bad.lint("");
    if run.of_rule(rule.id).is_empty() {
        return Some(format!("the bad example of {} gives {:?}", rule.id, run.findings()));
    }
    let run = bad.with_blocks(good).lint("");
    let is_clean = run.status == 0 && run.of_rule(rule.id).is_empty();
    (!is_clean).then(|| format!("the good example of {} gives {:?}", rule.id, run.findings()))
}

#[test]
fn every_bad_example_is_reported_and_no_good_one() {
    let faults: Vec<_> = all_rules().par_bridge().filter_map(fault_in_examples).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_reference_is_current() {
    let written = std::fs::read_to_string(repository().join("docs/rules.md")).unwrap();
    let generated = Case::empty().run("explain --markdown").exits(0).stdout;
    assert!(written == generated, "run `fanout explain --markdown > docs/rules.md`");
}

#[test]
fn explain_lists_every_rule() {
    let run = Case::empty().run("explain").exits(0);
    all_rules().fold(run, |run, rule| run.has(&format!("  {} ", rule.id)).has(rule.summary()));
}

#[test]
fn explain_shows_one_rule() {
    insta::assert_snapshot!(Case::empty().run("explain missing-key").exits(0).stdout);
}

#[test]
fn explain_suggests_the_nearest_rule() {
    Case::empty().run("explain missing-kye").exits(2).has("did you mean `missing-key`?");
    Case::empty().run("explain blast").exits(2).has("did you mean `parent-blast-radius`?");
}

//! The suites of `examples/`, and the example of the manual.

use super::SUITE;
use crate::support::{Case, Run, repository};

#[test]
fn every_example_has_a_suite_that_passes_with_full_coverage() {
    let folders = std::fs::read_dir(repository().join("examples")).unwrap().map(|entry| entry.unwrap().path());
    let examples: Vec<_> = folders.filter(|path| path.is_dir()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        // Coverage is of Go templates, and the v1alpha1 API has none.
        let command = if example.ends_with("v1alpha1") { "test" } else { "test --min-coverage 100" };
        let run = Run::of(Case::empty().command(command).current_dir(&example), "").exits(0);
        assert_eq!(run.stderr, "", "{}", example.display());
    }
}

#[test]
fn the_example_of_the_manual_passes() {
    let manual = std::fs::read_to_string(repository().join("docs/testing.md")).unwrap();
    let case = Case::new("suite/quotas");
    case.write(SUITE, manual.split("```yaml\n").nth(1).unwrap().split("```").next().unwrap());
    case.run("test --update").exits(0);
    case.run("test").exits(0);
}

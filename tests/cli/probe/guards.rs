//! Takes the guards out of the example extensions, one at a time.
//!
//! Whether a removal matters is settled without probing: it does if it changes what is rendered for one of a few
//! awkward clusters. Lint, given no snapshot, must report exactly those, and `--fix` must put back what it can.

use std::fs;

use regex::Regex;

use crate::support::{Case, repository};

/// A guard, what is left without it, and whether a fix puts it back.
const GUARDS: [(&str, &str, bool); 6] = [
    (r" \| quote\b", "", true),
    (r#"index ([$.][\w.]*) "(\w+)""#, "$1.$2", true),
    (r#"index (\(default dict \([^()]*\)\)) "(\w+)""#, "$1.$2", true),
    (r"default dict \(", "(", true),
    (r#"\(not \(hasKey [$\w.]+ "deletionTimestamp"\)\)"#, "true", false),
    (r"if \$\w+ }}", "if true }}", false),
];

const CLUSTERS: [&str; 2] = ["tenants-and-namespaces.yaml", "replica.yaml"];

/// How many guards an example has, and how many of the removals matter.
#[track_caller]
fn removals(example: &str, input: &str) -> (usize, usize) {
    let folder = format!("examples/{example}");
    let (case, clusters) = (Case::copy_of(&folder), Case::new("probe/awkward-clusters"));
    CLUSTERS.iter().for_each(|cluster| case.write(cluster, clusters.read(cluster)));
    let input = format!("{folder}/{input}");
    let render = || CLUSTERS.map(|cluster| case.run(&format!("render {input} -s {cluster}")).stdout);
    let lint = || case.run(&format!("lint {input} --strict"));
    let sound = render();
    lint().exits(0);

    let (mut guards, mut harmful) = (0, 0);
    for file in template_files(&folder) {
        let text = case.read(&file);
        for (line, has_fix, mutant) in mutants(&text) {
            case.write(&file, mutant);
            let (is_harmful, run) = (render() != sound, lint());
            assert_eq!(run.status, i32::from(is_harmful), "{file}:{line}\n{}{}", run.stdout, run.stderr);
            if is_harmful && has_fix {
                case.run(&format!("lint {input} --strict --fix")).exits(0);
                assert_eq!(render(), sound, "{file}:{line} after --fix");
            }
            (guards, harmful) = (guards + 1, harmful + usize::from(is_harmful));
        }
        case.write(&file, text);
    }
    (guards, harmful)
}

fn template_files(folder: &str) -> Vec<String> {
    let entries = walkdir::WalkDir::new(repository().join(folder)).sort_by_file_name().into_iter();
    let files = entries
        .filter_entry(|entry| entry.file_name() != "tests")
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| fs::read_to_string(path).is_ok_and(|text| text.contains("{{")));
    files.map(|path| path.strip_prefix(repository()).unwrap().to_str().unwrap().to_owned()).collect()
}

/// `text` without each of its guards in turn, with the line of that guard and whether it has a fix.
fn mutants(text: &str) -> Vec<(usize, bool, String)> {
    let mut mutants = Vec::new();
    for (pattern, rest, has_fix) in GUARDS {
        for guard in Regex::new(pattern).unwrap().captures_iter(text) {
            let (place, mut left) = (guard.get(0).unwrap().range(), String::new());
            guard.expand(rest, &mut left);
            let line = text[..place.start].matches('\n').count() + 1;
            mutants.push((line, has_fix, [&text[..place.start], &left, &text[place.end..]].concat()));
        }
    }
    mutants
}

#[test]
fn quotas() {
    assert_eq!(removals("quotas", "chart"), (8, 6));
}

#[test]
fn workspaces() {
    assert_eq!(removals("workspaces", "charts/workspaces"), (17, 15));
}

#[test]
fn isolation() {
    assert_eq!(removals("isolation", "templates"), (3, 3));
}

#[test]
fn on_call() {
    assert_eq!(removals("on-call", "templates"), (8, 8));
}

#[test]
fn database_url() {
    assert_eq!(removals("database-url", "template.yaml"), (2, 2));
}

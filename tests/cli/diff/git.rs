//! `--base-ref`.

use std::fs;
use std::process::Command;

use crate::support::{Case, Run};

const CHANGED: [&str; 1] = [".data.tier: silver -> gold"];

fn git(case: &Case, arguments: &str) {
    let mut command = Command::new("git");
    command.env_clear().envs(std::env::vars().filter(|(name, _)| name == "PATH")).current_dir(case.path(""));
    command.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(arguments.split(' '));
    Run::of(&mut command, "").exits(0);
}

fn commit(case: &Case) {
    ["init -q", "add -A", "commit -qm first"].iter().for_each(|arguments| git(case, arguments));
}

#[test]
fn reads_a_revision_and_leaves_the_work_tree_and_index_alone() {
    let case = Case::new("diff/base-ref");
    commit(&case);
    case.run("diff ext.yaml --base-ref HEAD").exits(0);
    case.edit("ext.yaml", "silver", "gold");
    let state = || ["ext.yaml", ".git/index"].map(|file| fs::read(case.path(file)).unwrap());
    let before = state();
    assert_eq!(case.run("diff ext.yaml --base-ref HEAD -o json").exits(1).fields(), CHANGED);
    assert_eq!(state(), before);
}

#[test]
fn a_bad_revision_or_a_missing_file_says_which() {
    let case = Case::new("diff/base-ref");
    commit(&case);
    for revision in ["no-such-branch", "--output=written", "--all", "HEAD:ext.yaml", "HEAD..HEAD"] {
        case.run(&format!("diff ext.yaml --base-ref={revision}")).exits(2).has(&format!("`{revision}` is no revision"));
    }
    assert!(!case.path("written").exists());
    case.write("new.yaml", case.read("ext.yaml"));
    case.run("diff new.yaml --base-ref HEAD").exits(2).has("HEAD:new.yaml does not exist");
}

#[test]
fn reads_a_chart_and_its_values_from_any_folder() {
    let case = Case::new("diff/base-values");
    commit(&case);
    case.edit("old.yaml", "silver", "gold");
    case.write("app/templates/added.yaml", "{{/* Only in the work tree. */}}");
    let from = |folder, arguments| Run::of(case.command(arguments).current_dir(case.path(folder)), "").fields();
    assert_eq!(from("", "diff app -f old.yaml --base-ref HEAD -o json"), CHANGED);
    assert_eq!(from("app/templates", "diff .. -f ../../old.yaml --base-ref HEAD -o json"), CHANGED);

    let outside = Case::empty();
    outside.write("values.yaml", "tier: silver");
    let [app, values] = ["app", "new.yaml"].map(|path| case.path(path).display().to_string());
    let run = outside.run(&format!("diff '{app}' -f '{values}' --base-values values.yaml --base-ref HEAD -o json"));
    assert_eq!(run.fields(), CHANGED);
}

#[test]
fn a_folder_has_the_files_of_the_revision_and_those_that_git_ignores() {
    let case = Case::new("diff/base-ref");
    let named = |name: &str| {
        case.read("ext.yaml").replace("name: app", &format!("name: {name}")).replace("out}", &format!("{name}}}"))
    };
    case.write(".gitignore", "vendored.yaml\n");
    case.write("all/removed.yaml", named("removed"));
    case.write("all/deep/vendored.yaml", named("vendored"));
    commit(&case);
    fs::remove_file(case.path("all/removed.yaml")).unwrap();
    case.write("all/added.yaml", named("added"));
    let run = case.run("diff all --base-ref HEAD -o json");
    assert_eq!(run.changes(), ["create ConfigMap ops/added", "delete ConfigMap ops/removed"]);
}

#[cfg(unix)]
#[test]
fn follows_the_links_of_the_revision() {
    let case = Case::new("diff/base-ref");
    fs::create_dir(case.path("all")).unwrap();
    for (link, target) in [("all/link.yaml", "../ext.yaml"), ("all/loop", ".")] {
        std::os::unix::fs::symlink(target, case.path(link)).unwrap();
    }
    commit(&case);
    case.edit("ext.yaml", "silver", "gold");
    assert_eq!(case.run("diff all --base-ref HEAD -o json").fields(), CHANGED);
}

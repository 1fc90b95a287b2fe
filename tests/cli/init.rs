//! `fanout init`.

use crate::support::{Case, Run};

#[test]
fn each_form_works_as_it_is_written() {
    for flag in ["", "--helm-child"] {
        let case = Case::empty();
        case.run(&format!("init 'My Cards' {flag}")).exits(0).has("cd 'My Cards'");
        let inside = |arguments| Run::of(case.command(arguments).current_dir(case.path("My Cards")), "").exits(0);
        inside("status").has("ConfigMap acme-prod/my-cards").lacks("globex");
        inside("lint --strict");
        inside("test --coverage --min-coverage 100");
    }
}

#[test]
fn nothing_is_overwritten() {
    let case = Case::empty();
    case.write("cards/values.yaml", "mine");
    case.run("init cards").exits(2).has("cards/values.yaml");
    assert_eq!(case.read("cards/values.yaml"), "mine");
    assert!(!case.path("cards/Chart.yaml").exists());
}

//! Instances that read each other, and those that never come to rest.

use std::cell::Cell;
use std::sync::Arc;

use fanout::input::{Disk, Loader, Request, Settings};
use fanout::operator::{Inputs, Outcome, Phase, PriorState, settle, settle_from};
use fanout::path;
use fanout::value::{FieldPath, Value};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;

use crate::support::{Case, Run, repository};

#[test]
fn an_instance_reads_the_outputs_of_another() {
    let run = Case::new("render/settling").run("render outputs.yaml -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "client")["data"], json!({"port": "8443"}));
}

#[test]
fn runaway_children_end_at_a_limit_that_a_flag_raises() {
    let case = Case::new("render/settling");
    assert_eq!(case.run("status chain.yaml -o json").exits(0).items().len(), 151);
    case.run("status chain.yaml --max-generations 20").exits(1).has("`--max-generations N`");
    case.run("status chain.yaml --max-instances 20").exits(1).has("`--max-instances N`");
}

#[test]
fn a_child_that_replaces_its_parent_fails_it() {
    let case = Case::new("render/settling");
    case.edit("chain.yaml", "link-{{ $left }}", "first");
    assert_eq!(case.run("status chain.yaml -o json").exits(1).condition("first", "Ready"), "False NeverSettles");
}

#[test]
fn a_template_that_fails_with_its_defaults_is_invalid() {
    let case = Case::new("render/settling");
    case.run("render defaults.yaml").exits(1).has("does not render with its defaults").has("defaults.yaml:7:");
    case.edit("defaults.yaml", ".parameters.mode", ".instance.name");
    case.run("render defaults.yaml").exits(0);
}

#[test]
fn one_thread_and_many_print_the_same_bytes() {
    let case = Case::copy_of("examples/on-call");
    let tenant = |number| {
        format!(
            "---\napiVersion: tenantoperator.stakater.com/v1beta3\nkind: Tenant\nmetadata: {{name: t{number}}}\nspec: {{namespaces: {{withTenantPrefix: [dev, prod]}}}}\n"
        )
    };
    case.write("examples/on-call/tenants.yaml", (0..200).map(tenant).collect::<String>());
    case.edit("examples/on-call/templates/child.yaml", "$.parameters.channel", "randAlpha 8");
    let on = |threads| {
        let mut command = case.command("render --config examples/on-call/.fanout.yaml --seed 7");
        Run::of(command.env("RAYON_NUM_THREADS", threads), "").exits(0).stdout
    };
    assert_eq!(on("1"), on("8"));
}

/// For each object of a snapshot: whether it is there, and which other object of its kind lends it its labels and
/// annotations.
type Variation = Vec<(bool, Option<Index>)>;

fn varied(inputs: &Inputs, variation: &Variation) -> Inputs {
    let kept = inputs.snapshot.iter().zip(variation).filter(|(_, (is_kept, _))| *is_kept);
    let objects = kept.map(|(object, (_, lender))| {
        let alike: Vec<_> = inputs.snapshot.list(&object.id().kind).collect();
        let lender = lender.map_or(object, |index| *index.get(&alike)).value();
        let lend = |value: Value, path: FieldPath| match lender.at(&path) {
            Some(lent) => value.with_at(&path, lent.clone()),
            None => value.without_at(&path),
        };
        let paths = [path!["metadata", "labels"], path!["metadata", "annotations"], path!["data"]];
        Arc::new(object.with_value(paths.into_iter().fold(object.value().clone(), lend)))
    });
    Inputs { snapshot: Loader::store(&objects.collect::<Vec<_>>(), &inputs.installed, "default"), ..inputs.clone() }
}

fn summary(outcome: &Outcome) -> Vec<String> {
    let phases = outcome.instances().iter().map(|instance| format!("{} {:?}", instance.id(), instance.phase()));
    phases.chain(outcome.rendered().map(|(_, object)| format!("{:?}", object.value()))).collect()
}

/// A parent that fails keeps its children, which a fresh cluster never gets.
fn fails_with_children(before: &Outcome, after: &Outcome) -> bool {
    let failed = after.instances().iter().filter(|instance| instance.phase() == Phase::Failed);
    failed.filter_map(|instance| before.instance(instance.id())).any(|old| before.children(old).next().is_some())
}

#[track_caller]
fn assert_incremental_is_fresh(request: &Request) {
    let project = Loader::new(Arc::new(Disk::default())).load(request);
    assert!(project.errors.is_empty() && project.chart_failures.is_empty(), "{:?}", request.paths);
    let inputs = project.inputs;
    let variation =
        || prop::collection::vec((prop::bool::weighted(0.8), any::<Option<Index>>()), inputs.snapshot.iter().count());
    let changes = Cell::new(0);
    let agree = |(before, after): (Variation, Variation)| {
        let (before, changed) = (settle(&varied(&inputs, &before)), varied(&inputs, &after));
        let fresh = settle(&changed);
        if !fails_with_children(&before, &fresh) {
            prop_assert_eq!(summary(&settle_from(&changed, &PriorState::settled(&before))), summary(&fresh));
            changes.set(changes.get() + usize::from(summary(&before) != summary(&fresh)));
        }
        Ok(())
    };
    let config = Config { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    TestRunner::new(config).run(&(variation(), variation()), agree).unwrap();
    assert!(changes.get() > 0, "no variation changed what {:?} renders", request.paths);
}

#[test]
fn incremental_and_fresh_settling_agree_on_every_example() {
    let folders = std::fs::read_dir(repository().join("examples")).unwrap().map(|entry| entry.unwrap().path());
    let examples: Vec<_> = folders.filter(|path| path.is_dir()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let settings = Settings::load(&Disk::default(), Some(&example.join(".fanout.yaml"))).unwrap();
        let mut request = Request { paths: settings.paths, snapshots: settings.snapshot, ..Request::default() };
        request.options.simulate_mto = settings.simulate_mto;
        assert_incremental_is_fresh(&request);
    }
}

#[test]
fn incremental_and_fresh_settling_agree_on_every_way_to_read() {
    for name in [
        "render/key-refs",
        "render/namespace-selector",
        "render/one-tenant-fails-alone",
        "render/outputs-from-all-children",
        "render/snapshot-instance-of-rendered-template",
        "render/target-namespaces-rules",
        "render/three-level-fan-out",
        "package-operator/cluster-object-template",
    ] {
        let case = Case::new(name);
        let (paths, snapshots) = (vec![case.path("ext.yaml")], vec![case.path("cluster.yaml")]);
        assert_incremental_is_fresh(&Request { paths, snapshots, ..Request::default() });
    }
}

//! Instances that read each other, and those that never come to rest.

use std::sync::Arc;

use fanout::cluster::Object;
use fanout::input::{Loader, Request};
use fanout::operator::{Inputs, Outcome, PriorState, settle, settle_from};
use proptest::prelude::*;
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

/// Tenants by number, each with a size that may be one that its child refuses, and with some Namespaces.
type Fleet = Vec<(u8, &'static str, usize)>;

fn with_fleet(inputs: &Inputs, fleet: &Fleet) -> Inputs {
    let objects = fleet.iter().flat_map(|&(number, size, namespaces)| {
        let name = format!("team-{number}");
        let metadata = json!({"name": name, "annotations": {"quotas.example.com/size": size}});
        let tenant =
            json!({"apiVersion": "tenantoperator.stakater.com/v1beta3", "kind": "Tenant", "metadata": metadata});
        let namespace = move |index| {
            let metadata = json!({"name": format!("{name}-{index}"), "labels": {"stakater.com/tenant": name}});
            json!({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata})
        };
        (0..namespaces).map(namespace).chain([tenant])
    });
    Inputs { snapshot: objects.map(|object| Arc::new(Object::new(object.into(), None))).collect(), ..inputs.clone() }
}

fn summary(outcome: &Outcome) -> Vec<String> {
    let phases = outcome.instances().iter().map(|instance| format!("{} {:?}", instance.id(), instance.phase()));
    phases.chain(outcome.rendered().map(|(_, object)| format!("{:?}", object.value()))).collect()
}

#[test]
fn incremental_and_fresh_settling_agree() {
    let request = Request { paths: vec![repository().join("examples/quotas/chart")], ..Request::default() };
    let inputs = Loader::new(std::sync::Arc::new(fanout::input::Disk::default())).load(&request).inputs;
    let fleet =
        || prop::collection::vec((0..6_u8, prop::sample::select(&["small", "large", "huge"]), 0..3_usize), 0..6);
    let config = Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let agree = |(before, after): (Fleet, Fleet)| {
        let (start, changed) =
            (PriorState::settled(&settle(&with_fleet(&inputs, &before))), with_fleet(&inputs, &after));
        prop_assert_eq!(summary(&settle_from(&changed, &start)), summary(&settle(&changed)));
        Ok(())
    };
    TestRunner::new(config).run(&(fleet(), fleet()), agree).unwrap();
}

//! A secret is sent through every function and into every kind of failure, and no part of it may show.

use std::collections::HashSet;
use std::fmt::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use fanout::operator::DEFAULT_CONTROLLER;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::json;

use crate::support::Case;

const API: &str = "templates.v2.stakater.com/v2alpha1";

/// What a Secret may hold. `$` is the part that must not show.
const SHAPES: [&str; 16] = [
    "$",
    "*$",
    "&$ x",
    "!$ x",
    "!!int $",
    "$: admin",
    "{$: [1",
    "\"\\$",
    "first line\n$: $\n- x",
    r#"{"$": "admin", "list": ["$"]}"#,
    r#"{"a": $}"#,
    "db://app:$/x@host/orders",
    "http://[$/%zz",
    "(?P<$",
    "1.2.3-$ || ~",
    "-----BEGIN KEY-----\n$\n-----END KEY-----",
];

/// Calls of the function `F` on the secret `$s`.
const CALLS: [&str; 7] =
    ["F $s", "F $s $s", "F $s \"a\"", "F \"a\" $s", "F 40 $s", "F $s $s $s", "F (dict $s $s) \"other\""];

/// Where the result `$r` goes, in a ConfigMap.
const USES: [&str; 12] = [
    "data: {a: {{ toJson $r | quote }}}",
    "data:\n  a: {{ $r }}",
    "data:\n  {{ $r }}",
    "data: {a: b}\n{{ $r }}: x",
    "data: {a: {{ $r.missing }}}",
    "data: {a: {{ index $r \"missing\" 1 }}}",
    "data: {a: {{ fail (print \"bad \" $r) }}}",
    "data: {a: {{ range $r }}{{ .x }}{{ end }}}",
    "immutable: {{ $r }}",
    "  labels: {a: {{ print $r \" !\" | quote }}}",
    "  namespace: {{ print $r | quote }}",
    "kind: {{ print $r | quote }}",
];

/// These are slow, and print nothing of their arguments.
const KEY_MAKERS: [&str; 4] = ["gen", "bcrypt", "htpasswd", "derivePassword"];

/// One Template, instance and Secret for each use of a function. Gives the part of each secret that must not show.
fn write_extension(case: &Case, random: &mut ChaCha8Rng) -> Vec<String> {
    let mut pick = |count: usize| random.next_u32() as usize % count;
    let mut functions = DEFAULT_CONTROLLER.profile().functions.names();
    functions.retain(|name| !KEY_MAKERS.iter().any(|slow| name.starts_with(slow)));
    functions.sort_unstable();
    let mut trials = Vec::new();
    for name in functions {
        trials.push((CALLS[pick(CALLS.len())].replacen('F', name, 1), pick(SHAPES.len()), pick(USES.len())));
    }
    for (shape, usage) in (0..SHAPES.len()).flat_map(|shape| (0..USES.len()).map(move |usage| (shape, usage))) {
        trials.push(("$s".into(), shape, usage));
    }

    let (mut extension, mut cluster, mut cores) = (String::new(), String::new(), Vec::new());
    for (index, (call, shape, usage)) in trials.into_iter().enumerate() {
        let core: String = (0..12).map(|_| char::from(b"BCDFGHJKLMNPQRSTVWXZbcdfghjkmnpqrstvwxz"[pick(39)])).collect();
        let metadata = json!({"name": format!("n{index}"), "namespace": "ops"});
        let body = format!(
            "{{{{- $s := .parameters.s }}}}{{{{- $r := {call} }}}}\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: n{index}\n{}\n",
            USES[usage]
        );
        let template = json!({"apiVersion": API, "kind": "Template", "metadata": metadata,
            "spec": {"sync": {"mode": "revert"}, "parameters": [{"name": "s"}], "gotemplate": body}});
        let source = json!({"secretKeyRef": {"name": metadata["name"], "key": "k"}});
        let instance = json!({"apiVersion": API, "kind": "TemplateInstance", "metadata": metadata,
            "spec": {"templateRef": metadata, "parameters": [{"name": "s", "valueFrom": source}]}});
        let data = STANDARD.encode(SHAPES[shape].replace('$', &core));
        writeln!(extension, "---\n{template}\n---\n{instance}").unwrap();
        writeln!(
            cluster,
            "---\n{}",
            json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": {"k": data}})
        )
        .unwrap();
        cores.push(core);
    }
    case.write("ext.yaml", extension);
    case.write("cluster.yaml", cluster);
    cores
}

/// The lines that hold six characters in a row of a secret, in any case.
fn leaks(printed: &str, cores: &[String]) -> Vec<String> {
    let cores: Vec<_> = cores.iter().map(|core| core.to_lowercase()).collect();
    let runs: HashSet<_> = cores.iter().flat_map(|core| core.as_bytes().windows(6)).collect();
    let is_leak = |line: &&str| line.to_lowercase().as_bytes().windows(6).any(|run| runs.contains(run));
    printed.lines().filter(is_leak).map(|line| line.chars().take(300).collect()).collect()
}

#[test]
fn no_report_shows_a_part_of_a_secret() {
    let seed = std::env::var("FANOUT_TEST_SEED").map_or(1, |seed| seed.parse().unwrap());
    let case = Case::empty();
    let cores = write_extension(&case, &mut ChaCha8Rng::seed_from_u64(seed));
    case.write("none.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: ops}}");
    let printed = |command: &str| {
        let run = case.run(&format!("{command} ext.yaml -s cluster.yaml")).exits(1);
        run.stdout + &run.stderr
    };
    assert!(leaks(&printed("status -o json --show-secrets"), &cores).len() > 20);
    for command in ["status -o json", "lint --no-probe", "diff --base none.yaml --all"] {
        assert_eq!(leaks(&printed(command), &cores), [""; 0], "in `{command}`");
    }
}

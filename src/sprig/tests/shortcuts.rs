//! The executor skips the calls of functions that declare a `InlineOp`, but not when it traces. Both must agree.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::gotemplate::{ExecError, MissingKey, Settings};
use crate::limits::{Limit, Limits};
use crate::sprig::testing::parse;
use crate::value::Value;

#[rustfmt::skip]
const LEAVES: &[&str] = &[
    ".", ".map", ".map.a", ".map.null", ".empty", ".list", ".absent", "$.map", "$written", "$written.a", "$typed", "$text",
    "dict", "list", "`a`", "`null`", "`absent`", "``", "`a string that costs a step more to read`", "0", "true", "nil",
];

fn pipeline() -> impl Strategy<Value = String> {
    select(LEAVES).prop_map(String::from).prop_recursive(3, 10, 2, |inner| {
        let word = inner.clone().prop_map(|text| if LEAVES.contains(&&*text) { text } else { format!("({text})") });
        let binary = select(&["index", "hasKey", "default", "eq", "ne", "and", "or"][..]);
        prop_oneof![
            4 => (binary.clone(), word.clone(), word.clone()).prop_map(|(name, a, b)| format!("{name} {a} {b}")),
            2 => (binary, word.clone(), inner.clone()).prop_map(|(name, a, b)| format!("{b} | {name} {a}")),
            1 => (select(&["not", "empty", "or 0 `` $text"][..]), word).prop_map(|(name, a)| format!("{name} {a}")),
            1 => inner.prop_map(|text| format!("({text}).a")),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_shortcut_changes_neither_the_result_nor_the_cost(pipeline in pipeline()) {
        // If the first iteration could write to the shared empty map of a shortcut, the second would see it.
        let template = parse(
            &r#"{{ $written := dict }}{{ $_ := set $written "a" .map }}{{ $typed := split "," "a" }}{{ $text := lower "A" }}
            {{- range list . . }}{{ if P }}yes{{ end }}{{ $x := P }}{{ printf "%T %v" $x $x }}
            {{- if kindIs "map" $x }}{{ $_ := set $x "absent" 1 }}{{ end }}{{ end }}"#
                .replace('P', &pipeline),
        );
        let dot = Value::from(json!({"map": {"a": "a", "null": null}, "empty": {}, "list": ["a"], "a": ""}));
        let with_steps = |steps| {
            let limits = Limits::default().with(Limit::Steps, steps);
            Settings { limits, missing_key: MissingKey::Error, ..Settings::default() }
        };
        let runs_out = |&steps: &u64| template.trace(&dot, &with_steps(steps)).0.is_err_and(|e| e.exceeded().is_some());
        let cost = Vec::from_iter(0..1024).partition_point(runs_out) as u64;
        for settings in [cost - 1, cost].map(with_steps) {
            let shown = |result: Result<_, ExecError>| result.map_err(|error| error.to_string());
            prop_assert_eq!(shown(template.execute(&dot, &settings)), shown(template.trace(&dot, &settings).0));
        }
    }
}

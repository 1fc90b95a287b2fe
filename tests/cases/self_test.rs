//! That each step can fail, since the cases show only that it can pass.

use libtest_mimic::Trial;

use crate::script;

const FILES: &str = "\
-- map.yaml --
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: b}}
-- none.json --
[]
";

/// A step after `run`, and what its failure says.
const FAILING: [(&str, &str); 14] = [
    ("", "asserts nothing"),
    ("exit 1", "the status is another"),
    ("has Secret", "was not printed"),
    ("has", "needs a text"),
    ("lacks ConfigMap", "was printed"),
    ("objects none.json", "other objects"),
    ("cmp map.yaml none.json", "they differ"),
    ("check names() == ['z']", r#"operand: ["a"]"#),
    ("check stdout", "not true"),
    ("check findings('no-value') == []", "no JSON with a list `diagnostics`"),
    ("check obj('Secret', 'a') != null", "0 objects match"),
    ("replace map.yaml Secret Pod", "lacks the text"),
    ("git no-such-command", "no-such-command"),
    ("sh true", "no step has that name"),
];

pub fn trials() -> impl Iterator<Item = Trial> {
    FAILING.into_iter().map(|(step, expected)| {
        Trial::test(format!("self_test/fails: {step}"), move || {
            match script::run(&format!("run render map.yaml --inputs-only -o json\n{step}\n{FILES}")) {
                Err(failure) if failure.contains(expected) => Ok(()),
                other => Err(format!("expected a failure with {expected:?}, but got {other:?}").into()),
            }
        })
    })
}

//! Any template parses and runs, or fails with an error.
#![no_main]

use std::sync::LazyLock;

use fanout::jsonpath::{JsonPath, MissingKeys};
use fanout::value::Value;
use serde_json::json;

static LIST: LazyLock<Value> = LazyLock::new(|| {
    let spec = json!({"size": 3, "ratio": 1.5, "active": true, "none": [], "tags": ["a", "é"], "grid": [[1, 2], [3]]});
    json!({"items": [{"metadata": {"name": "a"}, "spec": spec}, {"spec": null}]}).into()
});

libfuzzer_sys::fuzz_target!(|template: &str| {
    let run = |missing_keys| JsonPath::parse(template)?.render(&LIST, missing_keys);
    for error in [MissingKeys::Skip, MissingKeys::Fail].into_iter().filter_map(|mode| run(mode).err()) {
        assert!(!error.to_string().is_empty());
    }
});

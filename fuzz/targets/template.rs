//! Any template, with Sprig's and Helm's functions, ends within its limits, and gives the same output when traced.
#![no_main]

use std::sync::{Arc, LazyLock};

use fanout::gotemplate::{Functions, Settings, Template};
use fanout::limits::{Limit, Limits};
use fanout::source::Source;
use fanout::value::{Origin, Value};
use serde_json::json;

static FUNCTIONS: LazyLock<Arc<Functions>> = LazyLock::new(|| {
    // These are slow by design.
    let is_slow = |name: &str| name.starts_with("gen") || matches!(name, "bcrypt" | "htpasswd" | "derivePassword");
    let mut functions = Functions::clone(fanout::helm::functions());
    functions.retain(|name| !is_slow(name));
    Arc::new(functions)
});

static DOT: LazyLock<Value> = LazyLock::new(|| {
    let data = json!({"s": "text", "i": 3, "f": 1.5, "b": true, "n": null, "l": [1, "a", []], "m": {"a": {"b": "é"}}});
    Value::from(data).marked(Origin::SECRET)
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let template = match Template::parse("input", &Source::file("input", text), &FUNCTIONS) {
        Ok(template) => template,
        Err(error) => return assert!(error.to_diagnostic().span().is_some()),
    };
    let limits = Limits::default().with(Limit::Steps, 10_000).with(Limit::Depth, 100).with(Limit::Bytes, 1 << 18);
    let settings = Settings { limits, ..Settings::default() };
    let (traced, trace) = template.trace(&DOT, &settings);
    match (template.execute(&DOT, &settings), traced) {
        (Ok(output), Ok(traced)) => {
            assert_eq!(output, traced);
            assert!(output.is_empty() || trace.site_of(0..1).is_some());
        }
        (Err(error), Err(_)) => assert!(error.to_diagnostic().span().is_some()),
        // Tracing may cost more than the plain run.
        (Ok(_), Err(error)) | (Err(error), Ok(_)) => {
            assert!(error.exceeded().is_some(), "only one run failed: {error}")
        }
    }
});

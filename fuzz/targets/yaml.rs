//! The fast path agrees with libyaml, every error has a diagnostic, and what was read survives being written.
#![no_main]

use fanout::source::Source;
use fanout::value::Value;
use fanout::yaml::{self, Options, Outline};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let whole = Source::file("input", text).whole();
    assert_ne!(yaml::readers_agree(&whole), Some(false));
    for document in yaml::split(&whole).unwrap_or_default() {
        match yaml::read(&document, &Options::default()) {
            Ok(value) => {
                check_places(&Outline::of(&document), &value);
                check_writers(&value);
            }
            Err(error) => assert!(error.to_diagnostic().span().is_some()),
        }
    }
});

fn check_places(outline: &Outline, value: &Value) {
    outline.duplicate_keys();
    value.walk(&mut |path, part| {
        let located = outline.locate(path);
        assert!(located.exact, "{path} has no place");
        if let Some(text) = part.as_str() {
            yaml::span_in_scalar(&located.value, text, text.len() / 2..text.len());
        }
    });
}

fn check_writers(value: &Value) {
    let written = Source::file("written", yaml::to_string(value)).whole();
    assert_eq!(yaml::read(&written, &Options::default()).ok().as_ref(), Some(value));
    assert!(yaml::marshal_pretty(value).is_ok());
    // Like Helm's, this one refuses some characters.
    let _ = yaml::marshal(value);
}

//! Whatever serde_json accepts is accepted, and what was read survives being written in every style.
#![no_main]

use fanout::json::{self, Numbers, Style};
use fanout::source::Source;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    if let Err(error) = json::parse_stream(&text, None) {
        assert!(error.to_diagnostic(&Source::file("input", text).whole()).span().is_some());
    }
    let Ok(value) = json::parse(bytes, Numbers::Float) else {
        return assert!(serde_json::from_slice::<serde_json::Value>(bytes).is_err());
    };
    for style in [Style::Compact, Style::Raw, Style::Pretty, Style::Output] {
        let mut written = Vec::new();
        assert_eq!(json::write(&mut written, &value, style), Ok(()));
        assert_eq!(json::parse(&written, Numbers::Float).as_ref(), Ok(&value));
    }
});

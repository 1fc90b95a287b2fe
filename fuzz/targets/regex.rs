//! Any pattern is refused as Go would, or translated into one that the regex crate takes.
#![no_main]

use fanout::sprig::regex;

libfuzzer_sys::fuzz_target!(|pattern: &str| {
    match regex::compile(pattern) {
        Ok(compiled) => {
            compiled.is_match(pattern);
        }
        // The crate's refusal of a translation is reported as size, which only a counted repeat can reach here.
        Err(error) => assert!(!error.to_string().contains("regexp: expression too large") || pattern.contains('{')),
    }
});

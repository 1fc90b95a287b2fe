//! Any `--set` arguments, one a line, give values or a diagnostic, under each of the five flags.
#![no_main]

use fanout::helm::{SetFlag, UserValues};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for flag in [SetFlag::Typed, SetFlag::String, SetFlag::Json, SetFlag::File, SetFlag::Literal] {
        let arguments: Vec<_> = text.lines().map(|line| (flag, line.to_owned())).collect();
        let mut values = UserValues::default();
        match values.add_arguments(&arguments, &mut |_| Ok("contents".into())) {
            Ok(()) => values.keys().iter().for_each(|key| drop(values.place_of(key))),
            Err(diagnostic) => assert!(!diagnostic.message.is_empty()),
        }
    }
});

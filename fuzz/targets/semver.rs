//! Any constraint, on the first line, can be tried on any version, on the second. A version prints as itself.
#![no_main]

use fanout::sprig::semver::{Constraints, Version};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (constraints, version) = text.split_once('\n').unwrap_or((text, "1.2.3"));
    let constraints = Constraints::parse(constraints);
    let Ok(version) = Version::parse(version) else { return };
    assert!(Version::parse(&version.to_string()).is_ok_and(|again| again.precedence(&version).is_eq()));
    if let Ok(constraints) = constraints {
        constraints.allows(&version);
    }
});

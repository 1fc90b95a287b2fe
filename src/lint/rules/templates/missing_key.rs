//! `missing-key`: a render that stopped on a key which a map lacks.

use crate::lint::{Check, Rule};
use crate::source::Severity;

pub(in crate::lint) const RULE: Rule = Rule {
    id: "missing-key",
    severity: Severity::Error,
    text: include_str!("missing_key.md"),
    check: Check::Always(|subject| subject.failures(&RULE)),
};

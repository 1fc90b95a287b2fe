//! `missing-key`: a render that stopped on a key which a map lacks.

use crate::gotemplate::ExecErrorKind;
use crate::lint::{Check, Claim, Context, Rule};
use crate::operator::{Failure, Fault};
use crate::source::Severity;

pub const RULE: Rule = Rule {
    id: "missing-key",
    severity: Severity::Error,
    text: include_str!("missing_key.md"),
    checks: &[Check::Failure(claim)],
    supersedes: &["optional-key"],
    ..Rule::DEFAULTS
};

fn claim(fault: Fault, _: &Context) -> Option<Claim> {
    let Failure::Execution(error) = fault.failure else { return None };
    matches!(error.kind, ExecErrorKind::MissingKey { .. }).then_some(Claim::Certain)
}

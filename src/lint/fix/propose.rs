//! The edits that may mend each finding. They are guesses until `proof` has tried them.

use super::manifest::{grant, keep, sync};
use super::template::{
    Templates, absent_key, absent_value, rewording, unformatted, unquoted_action, unquoted_argument,
};
use crate::lint::{Analysis, Defect, Finding, Printer};
use crate::source::Fix;

pub struct Candidate {
    /// Its position in the report.
    pub finding: usize,
    /// The one that an author would like best comes first. One that is marked safe is only hoped to be.
    pub alternatives: Vec<Fix>,
}

/// There are none where a part of the input was not read, as a proof would then overlook what that part renders.
pub fn candidates(analysis: &Analysis) -> Vec<Candidate> {
    if analysis.report.is_incomplete() {
        return Vec::new();
    }
    let findings = analysis.report.findings.iter().enumerate();
    let wanted: Vec<_> = findings.filter(|(_, finding)| finding.may_have_fix()).collect();
    let defects = wanted.iter().filter_map(|(_, finding)| finding.defect());
    let definitions = analysis.outcome.definitions();
    let templates = Templates::parse(defects.filter_map(Defect::span), &definitions);
    let syntax = templates.syntax();
    let present = absent_key::PresentKeys::of(&analysis.outcome);

    let alternatives = |finding: &Finding| {
        let (defect, outcome) = (finding.defect()?, &analysis.outcome);
        let of = |span| syntax.of(span);
        Some(match defect {
            Defect::AbsentKey { field, likely, is_map_nil } => {
                let is_seen = || finding.counterexample.is_some() || present.has(field);
                absent_key::fixes(of(field)?, field, likely.as_ref(), *is_map_nil, is_seen)?
            }
            Defect::AbsentValue { expression } => absent_value::fixes(of(expression)?, expression)?,
            Defect::Unquoted { printer: Printer::Action(tag), placement } => {
                unquoted_action::fixes(of(tag)?, tag, *placement)?
            }
            Defect::Unquoted { printer: Printer::Call(call), .. } => unquoted_argument::fixes(of(call)?, call)?,
            Defect::Unformatted { action, notation } => unformatted::fixes(of(action)?, action, *notation)?,
            Defect::LenientCall { name, strict } => vec![rewording::strict_call(name, strict)?],
            Defect::TrimMarker { action, marker } => vec![rewording::without_marker(action, marker)?],
            Defect::NotKept(objects) => vec![keep(objects, outcome)?],
            Defect::MissingGrant(missing) => vec![grant(missing, outcome)?],
            Defect::SyncOff(definition) => vec![sync(definition, &definitions)?],
            _ => return None,
        })
    };
    let proposed = wanted
        .into_iter()
        .filter_map(|(position, finding)| Some(Candidate { finding: position, alternatives: alternatives(finding)? }));
    proposed.filter(|candidate| !candidate.alternatives.is_empty()).collect()
}

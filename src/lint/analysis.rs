//! One whole run of lint, from files to findings.

use super::options::Options;
use super::runner::{Report, lint};
use crate::input::{Loader, Project, Request};
use crate::operator::{Outcome, settle};

/// An input, what reconciling it gives, and what the rules make of both.
pub struct Analysis {
    pub project: Project,
    pub outcome: Outcome,
    pub report: Report,
}

impl Analysis {
    /// Its findings have no fixes: [`super::fix::offer`] adds those.
    pub fn of(loader: &Loader, request: &Request, options: &Options) -> Self {
        let project = loader.load(request);
        let outcome = settle(&project.inputs);
        let report = lint(&project, &outcome, options);
        Self { project, outcome, report }
    }
}

//! What lint found, and what its rules are, in each format.

pub mod counterexamples;
mod entry;
mod github;
mod human;
mod json;
mod junit;
pub mod manual;
mod sarif;

use super::{Mask, Palette};
use crate::lint::Report;
use entry::Entry;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Human,
    Json,
    Sarif,
    Github,
    Junit,
}

/// How to show a report.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub mask: &'a Mask,
    pub palette: Palette,
    /// Whether warnings fail the run.
    pub is_strict: bool,
}

impl Format {
    pub fn write(self, report: &Report, view: View) -> Vec<u8> {
        let entries = || report.findings.iter().map(|finding| Entry::of(finding, view.mask)).collect::<Vec<_>>();
        match self {
            Self::Human => human::write(report, view).into(),
            Self::Json => json::write(&entries(), report),
            Self::Sarif => sarif::write(&entries(), report),
            Self::Github => (github::write(&entries()) + &human::summary(report, view)).into(),
            Self::Junit => junit::write(&entries(), view.is_strict),
        }
    }
}

//! What lint found, and what its rules are, in each format.

mod concise;
pub mod counterexamples;
mod entry;
mod github;
mod gitlab;
mod human;
mod json;
mod junit;
pub mod manual;
pub mod patch;
mod repository;
mod sarif;
mod summary;

use super::{Mask, Palette};
use crate::lint::Analysis;
use entry::Entry;
use repository::Repository;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Human,
    Concise,
    Json,
    Sarif,
    Github,
    Gitlab,
    Junit,
}

/// How to show a report.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub mask: &'a Mask,
    pub palette: Palette,
    /// Whether warnings fail the run.
    pub is_strict: bool,
    /// How many findings `--fix` has just mended.
    pub fixed: usize,
}

impl Format {
    /// Whether it shows fixes, which take another lint to prove.
    pub const fn has_fixes(self) -> bool {
        matches!(self, Self::Json | Self::Sarif)
    }

    pub fn write(self, Analysis { project, report, .. }: &Analysis, view: View) -> Vec<u8> {
        let entries = || report.findings.iter().map(|finding| Entry::of(finding, view.mask)).collect::<Vec<_>>();
        match self {
            Self::Human => human::write(report, view).into(),
            Self::Concise => (concise::write(&entries(), view.palette) + &summary::write(report, view)).into(),
            Self::Gitlab => gitlab::write(&entries(), &Repository::of(project)),
            Self::Json => json::write(&entries(), report, view.fixed),
            Self::Sarif => sarif::write(&entries(), report, &Repository::of(project)),
            Self::Github => (github::write(&entries()) + &summary::write(report, view)).into(),
            Self::Junit => junit::write(&entries(), view.is_strict),
        }
    }
}

//! The edits of all the templates, placed in their files, each with the cases that could notice it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::edits::edits_of;
use crate::input::{Buffers, Files};
use crate::source::{Edit, apply_edits};
use crate::suite::coverage::{CaseId, CountedTemplate, FileMap};

pub struct Mutant {
    pub edit: Edit,
    pub description: String,
    /// The cases that run its line.
    pub(super) covering_cases: BTreeSet<CaseId>,
    /// All the cases that have its template.
    pub(super) cases: BTreeSet<CaseId>,
}

impl Mutant {
    /// In the order of the files and their text. An edit that no file has an exact place for is left out.
    pub(super) fn all(templates: &[CountedTemplate]) -> Vec<Self> {
        let mut mutants: BTreeMap<_, Self> = BTreeMap::new();
        // Helm installs nothing of what the notes print.
        for counted in templates.iter().filter(|it| !it.template.source().name().ends_with("NOTES.txt")) {
            let map = FileMap::of(counted.template.source());
            for found in edits_of(&counted.template) {
                let Some(place) = map.exact_in_file(&found.span) else { continue };
                let Some(file) = place.source().id().cloned() else { continue };
                let Some(edit) = Edit::new(&place, &found.text) else { continue };
                let key = (file, place.range().start, place.range().end, found.text);
                let (covering_cases, cases) = Default::default();
                let new = Self { edit, description: found.description, covering_cases, cases };
                let mutant = mutants.entry(key).or_insert(new);
                mutant.covering_cases.extend(counted.cases_by_line.get(&found.line).into_iter().flatten());
                mutant.cases.extend(&counted.cases);
            }
        }
        mutants.into_values().collect()
    }

    pub fn is_covered(&self) -> bool {
        !self.covering_cases.is_empty()
    }

    /// The text of its line or lines after the edit.
    pub fn edited_line(&self) -> String {
        let (text, range) = (self.edit.span().source().text(), self.edit.span().range());
        let before = text[..range.start].rsplit('\n').next().unwrap_or_default();
        let after = text[range.end..].lines().next().unwrap_or_default();
        format!("{before}{}{after}", self.edit.text()).trim().into()
    }

    /// `files` with this edit made in memory. `None` where the file has changed since it was read.
    pub(super) fn laid_over(&self, files: &Arc<dyn Files>) -> Option<Arc<dyn Files>> {
        let file = self.edit.span().source().id()?;
        let edited = apply_edits(&files.read(file.path()).ok()?, &[&self.edit]).ok()?;
        Some(Arc::new(Buffers::over(Arc::clone(files), [(file.clone(), edited)].into())))
    }
}

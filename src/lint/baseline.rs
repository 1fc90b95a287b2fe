//! The baseline: findings that a project knows of, so that only new ones are reported.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::finding::Finding;
use super::fingerprint::{fingerprint, surroundings};
use crate::input::{Files, real_path, relative_path};
use crate::source::{Diagnostic, Source};

const FORMAT_VERSION: u32 = 1;

#[derive(Debug)]
pub struct BaselineFile {
    /// That of its file. Paths are relative to it, so that the working directory does not matter.
    folder: PathBuf,
    entries: Vec<Entry>,
}

#[derive(Deserialize, Serialize)]
struct Document {
    version: u32,
    findings: Vec<Entry>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
struct Entry {
    rule: String,
    severity: String,
    file: String,
    /// For whoever reviews the file. It is not compared, as it names instances that come and go.
    message: String,
    fingerprint: String,
    /// Decides between findings on equal lines.
    surroundings: String,
}

impl BaselineFile {
    /// One with no finding, to be kept at `path`.
    pub fn empty(path: &Path) -> Self {
        Self { folder: real_path(path).parent().map(Path::to_owned).unwrap_or_default(), entries: Vec::new() }
    }

    pub fn read(files: &dyn Files, path: &Path) -> Result<Self, Diagnostic> {
        if !files.exists(path) {
            let error = files.unreadable(path, &std::io::ErrorKind::NotFound.into());
            return Err(error.help("`fanout lint --update-baseline` writes today's findings to it"));
        }
        let source = files.text(path)?;
        if source.text().trim().is_empty() {
            return Ok(Self::empty(path));
        }
        let document: Document = serde_json::from_str(source.text()).map_err(|error| {
            Diagnostic::error(format!("{} is not a baseline of findings", source.name()))
                .labelled(&source.line(error.line()).unwrap_or_else(|| source.span(0..0)), error.to_string())
                .help("name another file, or remove this one and run `fanout lint --update-baseline`")
        })?;
        if document.version != FORMAT_VERSION {
            let error = Diagnostic::error(format!("this fanout reads baselines of version {FORMAT_VERSION} only"));
            return Err(error.at(&source.whole().first_line()).help("upgrade fanout"));
        }
        Ok(Self { entries: document.findings, ..Self::empty(path) })
    }

    /// How many findings it lists.
    pub fn size(&self) -> usize {
        self.entries.len()
    }

    /// The text of a file that lists `findings` in the place of these.
    pub fn text_with(&self, findings: &[Finding], masked: impl Fn(&str) -> String) -> String {
        let entry = |finding: &Finding| Entry { message: masked(&finding.diagnostic.message), ..self.entry(finding) };
        let document = Document { version: FORMAT_VERSION, findings: findings.iter().map(entry).collect() };
        // Only a map whose keys are no strings can fail.
        serde_json::to_string_pretty(&document).unwrap_or_default() + "\n"
    }

    /// The findings that it lists, and the others. An entry stands for one finding, so a copy of a line is new.
    pub(super) fn partition(&self, findings: Vec<Finding>) -> (Vec<Finding>, Vec<Finding>) {
        let found: Vec<_> = findings.iter().map(|finding| self.entry(finding)).collect();
        let (mut unmatched, mut in_same_surroundings) = (FxHashMap::default(), FxHashMap::default());
        for entry in &self.entries {
            *unmatched.entry(entry.key()).or_default() += 1;
            *in_same_surroundings.entry((entry.key(), &entry.surroundings)).or_default() += 1;
        }
        let mut is_known = vec![false; found.len()];
        for (entry, is_known) in found.iter().zip(&mut is_known) {
            *is_known = take_one(in_same_surroundings.get_mut(&(entry.key(), &entry.surroundings)))
                && take_one(unmatched.get_mut(&entry.key()));
        }
        let (mut known, mut new) = (Vec::new(), Vec::new());
        for ((finding, entry), is_known) in findings.into_iter().zip(&found).zip(is_known) {
            if is_known || take_one(unmatched.get_mut(&entry.key())) { known.push(finding) } else { new.push(finding) }
        }
        (known, new)
    }

    fn entry(&self, finding: &Finding) -> Entry {
        Entry {
            rule: finding.rule.to_owned(),
            severity: finding.diagnostic.severity.name().to_owned(),
            file: finding.diagnostic.span().map(|span| self.path_of(span.source())).unwrap_or_default(),
            message: String::new(),
            fingerprint: fingerprint(finding),
            surroundings: surroundings(finding),
        }
    }

    fn path_of(&self, source: &Source) -> String {
        source.id().map_or_else(|| source.name().to_owned(), |id| relative_path(id.path(), &self.folder))
    }
}

impl Entry {
    /// A warning that has become an error is new.
    fn key(&self) -> [&str; 4] {
        [&self.rule, &self.severity, &self.file, &self.fingerprint]
    }
}

fn take_one(count: Option<&mut usize>) -> bool {
    count.filter(|count| **count > 0).map(|count| *count -= 1).is_some()
}

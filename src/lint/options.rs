//! What the user chooses about a run of lint.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::baseline::BaselineFile;
use super::finding::Finding;
use super::rule::Rule;
use super::rules::rule_named;
use crate::input::{Files, Level, Settings};
use crate::path;
use crate::source::{Diagnostic, Severity};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub levels: Levels,

    pub skips_probes: bool,
    /// Without one, probing's own cap.
    pub max_probes: Option<usize>,
    pub baseline: Option<Arc<BaselineFile>>,
}

impl Options {
    /// As [`Self::configured`], with the baseline that the settings name.
    pub fn load(settings: &Settings, files: &dyn Files) -> Result<Self, Diagnostic> {
        let baseline = settings.lint.baseline.as_ref().map(|path| BaselineFile::read(files, path)).transpose()?;
        Ok(Self { baseline: baseline.map(Arc::new), ..Self::configured(settings)? })
    }

    /// As `.fanout.yaml` has them.
    pub fn configured(settings: &Settings) -> Result<Self, Diagnostic> {
        let locate = |path: &[_], error: Diagnostic| {
            error.help.iter().cloned().fold(settings.error(path, &error.message), Diagnostic::help)
        };
        let mut levels = Levels::default();
        for (id, level) in &settings.lint.rules {
            let rule = rule_named(id).map_err(|error| locate(&path!["lint", "rules", id.as_str()], error))?;
            levels.set(rule, *level);
        }

        Ok(Self { levels, skips_probes: settings.lint.probe == Some(false), max_probes: None, baseline: None })
    }
}

/// The rules whose level is not their default.
#[derive(Clone, Debug, Default)]
pub struct Levels(BTreeMap<&'static str, Level>);

impl Levels {
    pub fn set(&mut self, rule: &Rule, level: Level) {
        self.0.insert(rule.id, level);
    }

    pub fn is_enabled(&self, rule: &Rule) -> bool {
        match self.0.get(rule.id) {
            Some(level) => *level != Level::Allow,
            None => !rule.is_opt_in,
        }
    }

    /// Gives a finding the severity that is set for its rule.
    pub(super) fn apply(&self, finding: &mut Finding) {
        match self.0.get(finding.rule).filter(|_| finding.is_certain) {
            Some(Level::Warn) => finding.diagnostic.severity = Severity::Warning,
            Some(Level::Deny) => finding.diagnostic.severity = Severity::Error,
            Some(Level::Allow) | None => {}
        }
    }
}

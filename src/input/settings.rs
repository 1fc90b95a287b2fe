//! `.fanout.yaml`: the paths and flags of a project, so that a bare command works.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Deserializer};

use super::files::{Disk, Files, normalized};
use super::typography;
use crate::source::{Diagnostic, Source, Span};
use crate::text::nearest;
use crate::value::Step;
use crate::yaml;

const FILE_NAME: &str = ".fanout.yaml";

/// The only format so far. A file that names none has this one.
const FORMAT_VERSION: u32 = 1;

/// The keys are the flags' names in camel case. Paths are relative to the file.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    version: Option<u32>,
    #[serde(deserialize_with = "one_or_many")]
    pub paths: Vec<PathBuf>,
    #[serde(deserialize_with = "one_or_many")]
    pub snapshot: Vec<PathBuf>,
    pub namespace: Option<String>,
    #[serde(deserialize_with = "one_or_many")]
    pub values: Vec<PathBuf>,
    pub set: Vec<String>,
    pub set_string: Vec<String>,
    pub set_json: Vec<String>,
    pub set_file: Vec<String>,
    pub set_literal: Vec<String>,
    pub release: Option<String>,
    pub kube_version: Option<String>,
    pub api_versions: Vec<String>,
    pub skip_schema_validation: bool,
    #[serde(deserialize_with = "one_or_many")]
    pub chart_dirs: Vec<PathBuf>,
    #[serde(deserialize_with = "one_or_many")]
    pub schemas: Vec<PathBuf>,
    pub operator_version: Option<String>,
    pub operator_account: Option<String>,
    pub simulate_mto: bool,
    pub now: Option<String>,
    pub color: Option<String>,
    /// By the name of the flag less `--max-`, such as `steps`.
    pub limits: BTreeMap<String, u64>,
    pub lint: LintSettings,
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
    #[serde(skip)]
    source: Option<Arc<Source>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LintSettings {
    /// By rule id.
    pub rules: BTreeMap<String, Level>,
    pub strict: bool,
    pub probe: Option<bool>,
}

/// What `--allow`, `--warn` and `--deny` set a rule to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Allow,
    Warn,
    Deny,
}

impl Settings {
    /// Reads `named`, or else the nearest settings file at or above the working directory, if there is one.
    pub fn load(named: Option<&Path>) -> Result<Self, Diagnostic> {
        let Some(path) = named.map(Path::to_owned).or_else(nearest_file) else { return Ok(Self::default()) };
        let source = Disk.text(&path)?;
        let parsed: Option<Self> = serde_yaml::from_str(source.text()).map_err(|error| malformed(&source, &error))?;
        let mut settings = parsed.unwrap_or_default();
        settings.warnings = typography::warnings(&source).collect();
        settings.source = Some(source);
        if settings.version.is_some_and(|version| version != FORMAT_VERSION) {
            let message = format!("this fanout reads settings of version {FORMAT_VERSION} only");
            return Err(settings.error(&[Step::from("version")], message).help("upgrade fanout"));
        }
        settings.resolve_paths(path.parent().unwrap_or_else(|| Path::new("")));
        Ok(settings)
    }

    fn resolve_paths(&mut self, folder: &Path) {
        let lists = [&mut self.paths, &mut self.snapshot, &mut self.values, &mut self.chart_dirs, &mut self.schemas];
        for path in lists.into_iter().flatten() {
            *path = normalized(&folder.join(&path));
        }
        for argument in &mut self.set_file {
            if let Some((key, path)) = argument.split_once('=') {
                *argument = format!("{key}={}", normalized(&folder.join(path)).display());
            }
        }
    }

    /// The file that they were read from.
    pub fn path(&self) -> Option<&Path> {
        self.source.as_ref().map(|source| Path::new(source.name()))
    }

    /// An error about the setting at `path`.
    pub fn error(&self, path: &[Step], message: impl Into<String>) -> Diagnostic {
        let error = Diagnostic::error(message);
        match &self.source {
            Some(source) => error.at(&yaml::locate(&source.whole(), path).value.first_line()),
            None => error,
        }
    }
}

fn nearest_file() -> Option<PathBuf> {
    let depth = std::env::current_dir().ok()?.ancestors().count();
    (0..depth).map(|up| PathBuf::from("../".repeat(up)).join(FILE_NAME)).find(|path| path.is_file())
}

fn one_or_many<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<PathBuf>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a path or a list of paths")]
    enum Paths {
        One(PathBuf),
        Many(Vec<PathBuf>),
    }
    Ok(match Paths::deserialize(deserializer)? {
        Paths::One(path) => vec![path],
        Paths::Many(paths) => paths,
    })
}

fn malformed(source: &Arc<Source>, error: &serde_yaml::Error) -> Diagnostic {
    // Our own reader says more about text that is not YAML at all.
    if let Err(error) = yaml::read(&source.whole(), &yaml::Options::default()) {
        return error.to_diagnostic();
    }
    let start = error.location().map_or(0, |location| location.index());
    let span: Span = source.span(start..usize::MAX).first_line();
    if let Some((what, help)) = yaml::pasted(span.enclosing_line().text()) {
        return Diagnostic::error(format!("this is {what}, not a setting")).at(&span).help(help);
    }
    let full = error.to_string();
    let message = full.rsplit_once(" at line ").map_or(full.as_str(), |(message, _)| message);
    // serde quotes the unknown name first, and then those that it expected.
    let mut names = message.split('`').skip(1).step_by(2);
    match names.next().filter(|_| message.contains("unknown ")) {
        Some(name @ ("seed" | "showSecrets" | "show-secrets")) => {
            Diagnostic::error(format!("`{name}` cannot be set in a file")).at(&span).help("pass it as a flag")
        }
        Some(name) => match nearest(name, names) {
            Some(near) => Diagnostic::error(format!("there is no setting `{name}`")).at(&span).suggest(Some(near)),
            None => Diagnostic::error(message).at(&span),
        },
        None => Diagnostic::error(message.replace("invalid type: unit value", "it has no value")).at(&span),
    }
}

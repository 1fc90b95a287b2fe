//! `.fanout.yaml`: the paths and flags of a project, so that a bare command works.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};

use super::files::{Files, normalized};
use super::typography;
use crate::source::{Diagnostic, Source};
use crate::text::nearest;
use crate::value::{FieldPath, Step, Value};
use crate::yaml;

/// The only format so far. A file that names none has this one.
const FORMAT_VERSION: u32 = 1;

/// The keys are the flags' names in camel case. Paths are relative to the file.
#[derive(Debug, Default, Deserialize, Serialize)]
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
    pub helm_version: Option<String>,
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

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct LintSettings {
    /// By rule id.
    pub rules: BTreeMap<String, Level>,
    pub strict: bool,
    pub probe: Option<bool>,
    pub baseline: Option<PathBuf>,
}

/// What `--allow`, `--warn` and `--deny` set a rule to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Allow,
    Warn,
    Deny,
}

impl Settings {
    pub const FILE_NAME: &str = ".fanout.yaml";

    /// Reads `named`, or else the nearest settings file at or above the working directory, if there is one.
    pub fn load(files: &dyn Files, named: Option<&Path>) -> Result<Self, Diagnostic> {
        let Some(path) = named.map(Path::to_owned).or_else(|| nearest_file(files)) else { return Ok(Self::default()) };
        let source = files.text(&path)?;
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
        for path in lists.into_iter().flatten().chain(&mut self.lint.baseline) {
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

fn nearest_file(files: &dyn Files) -> Option<PathBuf> {
    let depth = std::env::current_dir().ok()?.ancestors().count();
    (0..depth).map(|up| PathBuf::from("../".repeat(up)).join(Settings::FILE_NAME)).find(|path| files.exists(path))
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

/// Says why serde refused the settings, by reading them again with our own reader.
fn malformed(source: &Arc<Source>, error: &serde_yaml::Error) -> Diagnostic {
    let document = match yaml::read(&source.whole(), &yaml::Options::default()) {
        Ok(document) => document,
        Err(not_yaml) => return not_yaml.to_diagnostic(),
    };
    let span = source.span(error.location().map_or(0, |location| location.index())..usize::MAX).first_line();
    if let Some((what, help)) = yaml::pasted(span.enclosing_line().text()) {
        return Diagnostic::error(format!("this is {what}, not a setting")).at(&span).help(help);
    }
    let outline = yaml::Outline::of(&source.whole());
    let mut keys = Vec::new();
    document.walk(&mut |path, _| keys.extend(outline.locate(path).key.map(|key| (key.range().start, path.clone()))));
    let at_fault = keys.into_iter().filter(|(start, _)| *start <= span.range().start).max_by_key(|(start, _)| *start);
    match at_fault {
        Some((_, path)) => unknown_key(&path).unwrap_or_else(|| wrong_value(&document, &path, error)).at(&span),
        None => Diagnostic::error("the settings must be keys with values").at(&span).note(error.to_string()),
    }
}

fn unknown_key(path: &FieldPath) -> Option<Diagnostic> {
    let (Step::Key(key), parent) = path.split_last()? else { return None };
    // The defaults have every key there is. A mapping whose keys the user chooses is empty in them.
    let defaults = Value::from(serde_json::to_value(Settings::default()).ok()?);
    let known: Vec<_> = defaults.at(parent)?.entries().iter().map(|(key, _)| key.to_str()).collect();
    let key = key.to_str();
    if known.is_empty() || known.contains(&key) {
        return None;
    }
    if ["seed", "showSecrets", "show-secrets"].contains(&&*key) {
        return Some(Diagnostic::error(format!("`{key}` cannot be set in a file")).help("pass it as a flag"));
    }
    let error = Diagnostic::error(format!("there is no setting `{}`", path.undotted()));
    Some(match nearest(&key, &known) {
        Some(near) => error.suggest(Some(near)),
        None => error.help(format!("the settings here are `{}`", known.join("`, `"))),
    })
}

fn wrong_value(document: &Value, path: &FieldPath, error: &serde_yaml::Error) -> Diagnostic {
    if document.at(path).is_some_and(Value::is_nil) {
        return Diagnostic::error(format!("`{}` has no value", path.undotted()))
            .help("give it one, or remove the line");
    }
    Diagnostic::error(format!("the setting `{}` cannot be read", path.undotted())).note(error.to_string())
}

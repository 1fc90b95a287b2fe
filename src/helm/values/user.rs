//! The values that a user gives a chart, and where each was set.

use super::file::{ValuesFile, as_helm_values, key_span};
use super::merge::{Nulls, merge};
use super::set::{Assignment, ReadFile, SetFlag, parse_json_object};
use crate::helm::version::HelmVersion;
use crate::limits::Limits;
use crate::source::{Diagnostic, Source, Span};
use crate::value::{FieldPath, Map, Step, Value};

/// Layers of values, each laid over those added before it.
#[derive(Clone, Debug, Default)]
pub struct UserValues {
    /// The version of Helm that reads the files and the arguments.
    helm: &'static HelmVersion,
    merged: Map,
    layers: Vec<Layer>,
}

#[derive(Clone, Debug)]
enum Layer {
    File(ValuesFile),
    /// A mapping that stands at `at` in a YAML document.
    Mapping {
        values: Map,
        document: Span,
        at: FieldPath,
    },
    /// `--set-json '{"a": 1}'`.
    JsonObject {
        values: Map,
        argument: Span,
    },
    Assignment(Assignment),
}

impl UserValues {
    pub fn new(helm: &'static HelmVersion) -> Self {
        Self { helm, ..Self::default() }
    }

    /// Adds a `-f` file.
    pub fn add_file(&mut self, text: &Span, limits: &Limits) -> Result<(), Diagnostic> {
        let file = ValuesFile::read(text, self.helm, limits)
            .map_err(|error| self.advised(error, |other| ValuesFile::read(text, other, limits).is_ok()))?;
        self.add(Layer::File(file))
    }

    /// Adds a mapping that was read from `at` in `document`. Its numbers become `float64`, as those of a file do.
    pub fn add_map(&mut self, values: &Map, document: &Span, at: FieldPath) {
        let values = as_helm_values(values);
        self.merged = merge(&values, &self.merged, Nulls::Keep);
        self.layers.push(Layer::Mapping { values, document: document.clone(), at });
    }

    /// Adds all the `--set*` arguments of a command line, in Helm's order of precedence. Call it after the files.
    pub fn add_arguments(
        &mut self,
        arguments: &[(SetFlag, String)],
        read_file: &mut ReadFile,
    ) -> Result<(), Diagnostic> {
        let mut arguments: Vec<_> = arguments.iter().collect();
        arguments.sort_by_key(|(flag, _)| *flag);
        for (flag, text) in arguments {
            let argument = Source::derived(flag.name(), text, |_: &Span| None).whole();
            let is_object = *flag == SetFlag::Json && text.trim_start().starts_with('{');
            if is_object && self.helm.sets_json_objects {
                self.add(Layer::JsonObject { values: parse_json_object(&argument)?, argument })?;
                continue;
            }
            let is_read_by = |other: &HelmVersion| other.sets_json_objects && parse_json_object(&argument).is_ok();
            let assignments = Assignment::parse_all(*flag, &argument, read_file)
                .map_err(|error| self.advised(error, |other| is_object && is_read_by(other)))?;
            for assignment in assignments {
                self.add(Layer::Assignment(assignment))?;
            }
        }
        Ok(())
    }

    fn add(&mut self, layer: Layer) -> Result<(), Diagnostic> {
        self.merged = match &layer {
            Layer::File(ValuesFile { values, .. })
            | Layer::Mapping { values, .. }
            | Layer::JsonObject { values, .. } => merge(values, &self.merged, Nulls::Keep),
            Layer::Assignment(assignment) => assignment.apply(&self.merged)?,
        };
        self.layers.push(layer);
        Ok(())
    }

    /// Adds to the error's help that another Helm reads the input, if one does.
    fn advised(&self, error: Diagnostic, is_read_by: impl Fn(&HelmVersion) -> bool) -> Diagnostic {
        match self.helm.others().find(|other| is_read_by(other)) {
            Some(other) => error.help(format!(
                "this fails under {} only: for {other}, pass `--helm-version {}`",
                self.helm, other.major
            )),
            None => error,
        }
    }

    /// The same files and arguments as another Helm reads them; `None` if it cannot.
    pub(in crate::helm) fn under(&self, helm: &'static HelmVersion, limits: &Limits) -> Option<Self> {
        let mut values = Self::new(helm);
        for layer in &self.layers {
            match layer {
                Layer::File(file) => values.add_file(&file.text, limits).ok()?,
                Layer::JsonObject { .. } if !helm.sets_json_objects => return None,
                other => values.add(other.clone()).ok()?,
            }
        }
        Some(values)
    }

    /// All the layers as one mapping, without the chart's defaults.
    pub const fn merged(&self) -> &Map {
        &self.merged
    }

    /// The key that last set `path`. For an argument, its source is named after the flag and is no file.
    pub fn place_of(&self, path: &[Step]) -> Option<Span> {
        Value::from(self.merged.clone()).at(path)?;
        let has_path = |values: &Map| Value::from(values.clone()).at(path).is_some();
        self.layers.iter().rev().find_map(|layer| match layer {
            Layer::File(file) => file.place_of(path),
            Layer::Mapping { values, document, at } => has_path(values).then(|| key_span(document, &at.join(path))),
            Layer::JsonObject { values, argument } => has_path(values).then(|| key_span(argument, path)),
            Layer::Assignment(set) => {
                (set.path.starts_with(path) || path.starts_with(&set.path)).then(|| set.key.clone())
            }
        })
    }

    /// The path of every key that is set, parents first, without looking into lists. [`Self::place_of`] finds each.
    pub fn keys(&self) -> Vec<FieldPath> {
        let mut keys = Vec::new();
        Value::from(self.merged.clone()).walk(&mut |path, _| {
            if !path.is_empty() && path.iter().all(|step| matches!(step, Step::Key(_))) {
                keys.push(path.clone());
            }
        });
        keys
    }

    pub(in crate::helm) fn files(&self) -> impl Iterator<Item = &ValuesFile> {
        self.layers.iter().filter_map(|layer| if let Layer::File(file) = layer { Some(file) } else { None })
    }

    /// The documents that values came from, whose text a chart may copy into its output.
    pub(in crate::helm) fn documents(&self) -> impl Iterator<Item = &Span> {
        self.layers.iter().filter_map(|layer| match layer {
            Layer::File(ValuesFile { text: document, .. }) | Layer::Mapping { document, .. } => Some(document),
            Layer::JsonObject { .. } | Layer::Assignment(_) => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::path;

    fn layered() -> UserValues {
        let mut values = UserValues::default();
        for (name, text) in [("one.yaml", "a:\n  b: 1\n  c: [x]\nd: 1\n"), ("two.yaml", "a:\n  c: null\n")] {
            values.add_file(&Source::file(name, text).whole(), &Limits::default()).unwrap();
        }
        let arguments = [(SetFlag::String, "d=3".to_owned()), (SetFlag::Typed, "d=2,e=2".to_owned())];
        values.add_arguments(&arguments, &mut |_| Ok(Vec::new())).unwrap();
        values
    }

    #[test]
    fn flags_win_by_kind_and_not_by_position() {
        let expected = json!({"a": {"b": 1.0, "c": null}, "d": "3", "e": 2});
        assert_eq!(Value::from(layered().merged().clone()), expected.into());
    }

    #[test]
    fn each_key_has_the_place_that_last_set_it() {
        let values = layered();
        let places: Vec<_> = values.keys().iter().map(|key| values.place_of(key).unwrap().to_string()).collect();
        assert_eq!(places, ["two.yaml:1:1", "one.yaml:2:3", "two.yaml:2:3", "--set-string:1:1", "--set:1:5"]);
        assert_eq!(values.place_of(&path!["a", "c", 0]), None);
    }

    #[test]
    fn a_key_is_placed_in_the_last_document_that_has_it() {
        let mut values = UserValues::new(HelmVersion::V4);
        values.add_file(&Source::file("f", "a: 1\nb: 1\n---\nb: 2\n").whole(), &Limits::default()).unwrap();
        assert_eq!(["a", "b"].map(|key| values.place_of(&path![key]).unwrap().line()), [1, 4]);
    }

    #[test]
    fn the_help_names_the_helm_that_reads_the_input() {
        let last_help = |error: Diagnostic| error.help.last().unwrap().to_string();
        let set_json = |text: &str| {
            UserValues::default().add_arguments(&[(SetFlag::Json, text.into())], &mut |_| Ok(Vec::new())).unwrap_err()
        };
        assert!(last_help(set_json(r#"{"a": 1}"#)).ends_with("pass `--helm-version 4`"));
        assert!(!last_help(set_json(r#"{"a": "#)).contains("--helm-version"));
        let file = Source::file("f", "a: 1\n---\n- b\n").whole();
        let error = UserValues::new(HelmVersion::V4).add_file(&file, &Limits::default()).unwrap_err();
        assert!(last_help(error).ends_with("pass `--helm-version 3`"));
    }
}

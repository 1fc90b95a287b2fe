//! The values that a user gives a chart, and where each was set.

use super::coalesce::{Nulls, merge};
use super::set::{Assignment, ReadFile, SetFlag};
use crate::limits::Limits;
use crate::source::{Diagnostic, Source, Span};
use crate::value::{FieldPath, Map, Step, Value};
use crate::yaml;

/// Layers of values, each laid over those added before it.
#[derive(Clone, Debug, Default)]
pub struct UserValues {
    merged: Map,
    layers: Vec<Layer>,
}

#[derive(Clone, Debug)]
enum Layer {
    /// A mapping that stands at `at` in a YAML document.
    Document {
        values: Value,
        document: Span,
        at: FieldPath,
    },
    Argument(Assignment),
}

impl UserValues {
    /// Adds a `-f` file.
    pub fn add_file(&mut self, document: &Span, limits: &Limits) -> Result<(), Diagnostic> {
        self.add_layer(read_values(document, limits)?, document, FieldPath::default());
        Ok(())
    }

    /// Adds a mapping that was read from `at` in `document`. Its numbers become `float64`, as those of a file do.
    pub fn add_map(&mut self, values: &Map, document: &Span, at: FieldPath) {
        self.add_layer(as_helm_values(values), document, at);
    }

    fn add_layer(&mut self, values: Map, document: &Span, at: FieldPath) {
        self.merged = merge(&values, &self.merged, Nulls::Keep);
        self.layers.push(Layer::Document { values: values.into(), document: document.clone(), at });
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
            for assignment in Assignment::parse_all(*flag, &argument, read_file)? {
                self.merged = assignment.apply(&self.merged)?;
                self.layers.push(Layer::Argument(assignment));
            }
        }
        Ok(())
    }

    /// All the layers as one mapping, without the chart's defaults.
    pub const fn merged(&self) -> &Map {
        &self.merged
    }

    /// The key that last set `path`. For an argument, its source is named after the flag and is no file.
    pub fn place_of(&self, path: &[Step]) -> Option<Span> {
        Value::from(self.merged.clone()).at(path)?;
        self.layers.iter().rev().find_map(|layer| match layer {
            Layer::Document { values, document, at } => values.at(path).map(|_| key_span(document, &at.join(path))),
            Layer::Argument(set) => {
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

    /// The documents that values came from, whose text a chart may copy into its output.
    pub(super) fn documents(&self) -> impl Iterator<Item = &Span> {
        self.layers.iter().filter_map(|layer| match layer {
            Layer::Document { document, .. } => Some(document),
            Layer::Argument(_) => None,
        })
    }
}

pub(super) fn key_span(document: &Span, path: &[Step]) -> Span {
    let located = yaml::locate(document, path);
    located.key.unwrap_or(located.value).first_line()
}

/// Reads a values file, of which only the first document counts.
pub(super) fn read_values(document: &Span, limits: &Limits) -> Result<Map, Diagnostic> {
    let options = yaml::Options { limits: *limits, ..Default::default() };
    match yaml::read_verbatim(document, &options).map_err(|error| error.to_diagnostic())? {
        Value::Nil => Ok(Map::default()),
        Value::Map(values) => Ok(as_helm_values(&values)),
        other => Err(Diagnostic::error(format!("values must be a mapping, but this is {}", other.described()))
            .at(&key_span(document, &[]))
            .help("write each value as `key: value`")),
    }
}

/// A deep copy, so that YAML aliases share nothing, in which every number is a `float64`.
fn as_helm_values(values: &Map) -> Map {
    values.map_values(|value| {
        value.map_scalars(&mut |scalar| scalar.as_f64().map_or_else(|| scalar.clone(), Value::Float))
    })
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
}

//! Which values a chart takes: those that it declares, and those that its templates may read.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use crate::gotemplate::Template;
use crate::gotemplate::ast::{Expression, ExpressionKind, NodeKind, Pipeline};
use crate::gotemplate::trace::Lookup;
use crate::helm::{self, Package};
use crate::input::InputChart;
use crate::source::Source;
use crate::value::{FieldPath, Step, Str, Value};

/// A schema may refer to itself, so its references are followed only this deep.
const MAX_REFERENCE_DEPTH: usize = 8;

/// In an action that calls one of these, a map is used with all its keys.
const WHOLE_USES: [&str; 17] = [
    "toYaml",
    "toYamlPretty",
    "mustToYaml",
    "toJson",
    "mustToJson",
    "toRawJson",
    "mustToRawJson",
    "toPrettyJson",
    "mustToPrettyJson",
    "toToml",
    "merge",
    "mustMerge",
    "mergeOverwrite",
    "mustMergeOverwrite",
    "keys",
    "deepCopy",
    "mustDeepCopy",
];

pub struct ChartValues<'a> {
    top: Scope<'a>,
    given: Value,
    lookups: Vec<&'a Lookup>,
}

/// One chart, which sees its own part of the values.
struct Scope<'a> {
    package: &'a Package,
    mentions: Vec<Mention>,
    subcharts: Vec<(&'a str, Self)>,
}

/// A chain of fields or a string literal, in an action of a template.
struct Mention {
    /// For a chain through `.Values`, the fields after that.
    fields: Vec<String>,
    is_from_values: bool,
    is_whole_use: bool,
}

impl<'a> ChartValues<'a> {
    pub fn of(chart: &'a InputChart) -> Self {
        let traces = chart.manifests.iter().flat_map(|manifests| manifests.traces());
        Self {
            top: Scope::of(&chart.chart),
            given: chart.values.merged().clone().into(),
            lookups: traces.flat_map(|(_, trace)| &trace.lookups).collect(),
        }
    }

    /// Whether setting a key may have an effect, given that setting its parent may.
    pub fn takes(&self, key: &[Step]) -> bool {
        let names: Vec<_> = key.iter().filter_map(name_of).collect();
        let Some(last) = names.last() else { return true };
        let holders: Vec<_> =
            self.lookups.iter().filter(|it| it.map.get(last).is_some_and(|held| self.is_at(held, key))).collect();
        holders.iter().any(|lookup| lookup.key == *last) || self.top.takes(&names, !holders.is_empty())
    }

    fn is_at(&self, value: &Value, key: &[Step]) -> bool {
        self.given.at(key) == Some(value)
    }

    /// Every key of `values.yaml`, those of subcharts included.
    pub fn declared(&self) -> BTreeSet<FieldPath> {
        let mut keys = BTreeSet::new();
        self.top.add_declared(&FieldPath::default(), &mut keys);
        keys
    }
}

fn name_of(step: &Step) -> Option<&str> {
    match step {
        Step::Key(name) => name.as_str(),
        Step::Index(_) => None,
    }
}

impl<'a> Scope<'a> {
    fn of(package: &'a Package) -> Self {
        // `tpl` runs any file, and any default, as a template.
        let mut texts: Vec<_> =
            package.sources().into_iter().filter(|source| source.text().contains(".Values")).cloned().collect();
        texts.extend(package.templates().filter(|source| !source.text().contains(".Values")).cloned());
        Value::from(package.default_values().clone()).walk(&mut |_, value| {
            texts.extend(value.as_str().filter(|text| text.contains("{{")).map(|text| Source::file("", text)));
        });
        let templates = texts.iter().filter_map(|source| Template::parse("", source, helm::functions()).ok());
        let subcharts = package.subcharts().into_iter().map(|(name, subchart)| (name, Self::of(subchart)));
        Self {
            package,
            mentions: templates.flat_map(|template| mentions_in(&template)).collect(),
            subcharts: subcharts.collect(),
        }
    }

    /// `is_picked_from` says that the render read single keys of the map that holds this one.
    fn takes(&self, key: &[&str], is_picked_from: bool) -> bool {
        let of_subchart = |(name, subchart): &(&str, Self)| match key {
            [first] | [first, "enabled"] => first == name,
            [first, rest @ ..] => first == name && subchart.takes(rest, is_picked_from),
            [] => false,
        };
        matches!(key.first(), Some(&("global" | "tags")))
            || self.has_default(key)
            || self.package.schema().is_some_and(|schema| allows(schema, schema, key, MAX_REFERENCE_DEPTH))
            || self.mentions.iter().any(|mention| mention.may_read(key, is_picked_from))
            || self.subcharts.iter().any(of_subchart)
    }

    /// An empty or null default stands for a map with any keys.
    fn has_default(&self, key: &[&str]) -> bool {
        let Some((first, rest)) = key.split_first() else { return true };
        let top = self.package.default_values().get(first);
        let found = top.and_then(|top| {
            rest.iter().try_fold(top, |map, name| if map.entries().is_empty() { Some(map) } else { map.get(name) })
        });
        found.is_some()
    }

    fn add_declared(&self, at: &FieldPath, keys: &mut BTreeSet<FieldPath>) {
        Value::from(self.package.default_values().clone()).walk(&mut |path, _| {
            keys.insert(at.join(path));
        });
        let properties = self.package.schema().and_then(|schema| schema["properties"].as_object());
        keys.extend(properties.into_iter().flatten().map(|(name, _)| at.child(&Str::from(name.as_str()))));
        for (name, subchart) in &self.subcharts {
            subchart.add_declared(&at.child(*name), keys);
        }
    }
}

fn mentions_in(template: &Template) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for node in template.definitions().flat_map(|definition| definition.nodes()) {
        let words: Vec<_> = node.pipeline().into_iter().flat_map(Pipeline::words).collect();
        let uses_all_keys = |word: &&Expression| matches!(&word.kind, ExpressionKind::Function(function) if WHOLE_USES.contains(&function.name()));
        let is_whole_use = matches!(node.kind, NodeKind::Range(_)) || words.iter().any(uses_all_keys);
        mentions.extend(words.into_iter().filter_map(|word| Mention::of(word, is_whole_use)));
    }
    mentions
}

impl Mention {
    fn of(word: &Expression, is_whole_use: bool) -> Option<Self> {
        let mut fields: Vec<_> = match &word.kind {
            ExpressionKind::Chain(chain) => chain.fields.iter().map(|field| field.name.to_string()).collect(),
            ExpressionKind::Literal(Value::Str(text)) => text.to_str().split('.').map(str::to_owned).collect(),
            _ => return None,
        };
        let values = fields.iter().position(|field| field == "Values");
        fields.drain(..values.map_or(0, |position| position + 1));
        Some(Self { fields, is_from_values: values.is_some(), is_whole_use })
    }

    fn may_read(&self, key: &[&str], is_picked_from: bool) -> bool {
        let fields: Vec<_> = self.fields.iter().map(String::as_str).collect();
        let Some((last, parents)) = key.split_last() else { return true };
        let (names_it, names_a_parent) = if self.is_from_values {
            (fields.starts_with(key), key.starts_with(&fields))
        } else {
            (fields.contains(last), fields.last().is_some_and(|field| parents.contains(field)))
        };
        names_it || (names_a_parent && (self.is_whole_use || !(is_picked_from || fields.is_empty())))
    }
}

/// Whether a JSON schema declares the key, by name or by pattern.
fn allows(schema: &Json, root: &Json, key: &[&str], depth: usize) -> bool {
    let (Some((first, rest)), Some(deeper)) = (key.split_first(), depth.checked_sub(1)) else { return key.is_empty() };
    let by_pattern = schema["patternProperties"].as_object().into_iter().flat_map(|patterns| patterns.values());
    let children = [&schema["properties"][*first], &schema["additionalProperties"]].into_iter().chain(by_pattern);
    let referred = schema["$ref"].as_str().and_then(|reference| root.pointer(reference.strip_prefix('#')?));
    let listed = ["allOf", "anyOf", "oneOf"].into_iter().filter_map(|word| schema[word].as_array()).flatten();
    let conditional = ["then", "else"].into_iter().filter_map(|word| schema.get(word));
    children.filter(|child| child.is_object()).any(|child| allows(child, root, rest, MAX_REFERENCE_DEPTH))
        || listed.chain(referred).chain(conditional).any(|part| allows(part, root, key, deeper))
}

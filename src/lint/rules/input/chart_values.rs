//! Which values a chart takes: those that it declares, and those that its templates may read.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use crate::gotemplate::trace::Lookup;
use crate::helm::Package;
use crate::input::InputChart;
use crate::value::{FieldPath, Step, Str, Value};

/// A schema may refer to itself, so its references are followed only this deep.
const MAX_REFERENCE_DEPTH: usize = 8;

/// On a line with one of these, a map that is named is used with all its keys.
const WHOLE_USES: [&str; 7] = ["toYaml", "Json", "toToml", "range ", "merge", "keys ", "deepCopy"];

pub struct ChartValues<'a> {
    top: Scope<'a>,
    given: Value,
    lookups: Vec<&'a Lookup>,
}

/// One chart, which sees its own part of the values.
struct Scope<'a> {
    package: &'a Package,
    mentions: Vec<Mention<'a>>,
    subcharts: Vec<(&'a str, Self)>,
}

/// A chain of fields or a quoted word, in a line of a template.
struct Mention<'a> {
    /// For a chain through `.Values`, the fields after that.
    fields: Vec<&'a str>,
    is_from_values: bool,
    line: &'a str,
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
        let lines = package.sources().into_iter().flat_map(|source| source.text().lines());
        let templates = package.templates().flat_map(|source| source.text().lines());
        let lines = templates.chain(lines.filter(|line| line.contains(".Values")));
        let subcharts = package.subcharts().into_iter().map(|(name, subchart)| (name, Self::of(subchart)));
        Self { package, mentions: lines.flat_map(mentions_in).collect(), subcharts: subcharts.collect() }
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

fn mentions_in(line: &str) -> impl Iterator<Item = Mention<'_>> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let chains = line.split(move |c: char| !is_name(c) && c != '.').filter_map(move |word| {
        let fields: Vec<_> = word.split_once('.')?.1.split('.').collect();
        match fields.iter().position(|field| *field == "Values") {
            Some(position) => Some(Mention { fields: fields[position + 1..].to_vec(), is_from_values: true, line }),
            None => Some(Mention { fields, is_from_values: false, line }),
        }
    });
    let words = line.split('"').skip(1).step_by(2).filter(move |_| line.contains("{{") || line.contains(".Values"));
    chains.chain(words.map(move |word| Mention { fields: word.split('.').collect(), is_from_values: false, line }))
}

impl Mention<'_> {
    fn may_read(&self, key: &[&str], is_picked_from: bool) -> bool {
        let names_it = if self.is_from_values {
            self.fields.starts_with(key)
        } else {
            key.last().is_some_and(|name| self.fields.contains(name))
        };
        let names_a_parent = if self.is_from_values {
            key.starts_with(&self.fields)
        } else {
            key.split_last().is_some_and(|(_, parents)| self.fields.last().is_some_and(|last| parents.contains(last)))
        };
        let is_whole_use = || WHOLE_USES.iter().any(|word| self.line.contains(word));
        names_it || (names_a_parent && (is_whole_use() || !(is_picked_from || self.fields.is_empty())))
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

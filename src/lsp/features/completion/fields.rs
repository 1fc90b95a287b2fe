//! The fields that can follow a dot: those that the data has, those of its schema, and declared parameters.

use std::collections::{BTreeMap, BTreeSet};

use lsp_types::{CompletionItem, CompletionItemKind};
use rustc_hash::FxHashSet;

use super::item;
use crate::cluster::Object;
use crate::cluster::schema::{Schema, Type};
use crate::gotemplate::Functions;
use crate::lint::probe::cluster::{Constraints, ObjectField};
use crate::lsp::template::{Access, Layer, Site, Subject, Values, is_word_character, type_of};
use crate::operator::{DeclaredParameter, Outcome};
use crate::report::Mask;
use crate::value::{FieldPath, Str, Value};

pub struct Fields<'a> {
    mask: &'a Mask,
    fields: BTreeMap<Str, Field>,
    methods: BTreeMap<&'static str, String>,
    /// How many values were looked into.
    holders: usize,
}

#[derive(Default)]
struct Field {
    types: BTreeSet<String>,
    /// How many of the values have it.
    count: usize,
    /// Whether a schema or a declaration lets it be absent.
    may_be_absent: bool,
}

impl<'a> Fields<'a> {
    pub const fn new(mask: &'a Mask) -> Self {
        Self { mask, fields: BTreeMap::new(), methods: BTreeMap::new(), holders: 0 }
    }

    pub const fn has_no_values(&self) -> bool {
        self.holders == 0
    }

    /// Adds the fields of what `path` leads to from each receiver.
    pub fn add(&mut self, receivers: &[(Subject, Site)], path: &[Access], outcome: &Outcome) {
        for (subject, site) in receivers {
            let Some(reference) = subject.reference.clone().map(|it| it.then(path.iter().cloned())) else { continue };
            let held = site.values_at(&reference);
            self.add_schemas(&held, outcome);
            // The render knows of what `set` added, and the data of branches that are not taken.
            let taken = subject.word.as_ref().map(|word| site.values_of_word(word).then(path));
            self.add_values(
                &taken.filter(|taken| !taken.taken.is_empty()).unwrap_or(held),
                site.functions().map(AsRef::as_ref),
            );
            if let Layer::Operator { definitions, .. } = &site.layer
                && reference.keys_below("parameters").is_some_and(|keys| keys.is_empty())
            {
                let declared = definitions.iter().flat_map(|definition| &definition.spec.parameters).flatten();
                declared.for_each(|parameter| self.add_parameter(parameter));
            }
        }
    }

    fn add_values(&mut self, values: &Values, functions: Option<&Functions>) {
        for value in values.taken.iter().filter_map(|taken| taken.value.as_ref()) {
            self.holders += 1;
            let of_struct = if let Value::Native(native) = value { native.fields() } else { Vec::new() };
            let entries = value.entries().iter().map(|(key, entry)| (key.clone(), entry));
            for (name, entry) in entries.chain(of_struct.iter().map(|(name, field)| (Str::from(*name), field))) {
                let field = self.fields.entry(name).or_default();
                field.count += 1;
                field.types.insert(type_of(entry).into());
            }
            for method in functions.iter().flat_map(|functions| functions.methods_of(&value.type_name())) {
                let written = method.parameters().get(1..).unwrap_or_default();
                self.methods.entry(method.name()).or_insert_with(|| method.signature(written));
            }
        }
    }

    fn add_schemas(&mut self, values: &Values, outcome: &Outcome) {
        let mut seen = FxHashSet::default();
        for (object, path) in values.taken.iter().filter_map(|taken| taken.within.as_ref()) {
            if seen.insert((&object.id().kind, path)) {
                self.add_schema(object, path, outcome);
            }
        }
    }

    /// A field is optional by the same rule by which probing takes it out.
    fn add_schema(&mut self, object: &Object, path: &FieldPath, outcome: &Outcome) {
        let constraints = Constraints::of(object, outcome.server());
        let declared = constraints.schema_at(path).into_iter().flat_map(Schema::property_names);
        let present = object.value().at(path).map(Value::entries).unwrap_or_default().iter().map(|(key, _)| key);
        for name in declared.chain(present) {
            let (field, path) = (self.fields.entry(name.clone()).or_default(), path.child(name));
            field.types.extend(constraints.schema_at(&path).and_then(type_in).map(String::from));
            field.may_be_absent |= constraints.is_optional(&ObjectField::new(object.id(), path));
        }
    }

    fn add_parameter(&mut self, parameter: &DeclaredParameter) {
        let field = self.fields.entry(parameter.name.clone()).or_default();
        field.may_be_absent |= !parameter.is_required && parameter.default.is_none();
    }

    pub fn into_items(self) -> Vec<CompletionItem> {
        let fields = self.fields.iter().filter(|(name, _)| self.can_follow_a_dot(name));
        let fields = fields.map(|(name, field)| (name.to_string(), CompletionItemKind::Field, self.detail_of(field)));
        let methods = self.methods.iter().map(|(name, it)| (name.to_string(), CompletionItemKind::Method, it.clone()));
        let described = |(position, (label, kind, detail)): (usize, (String, _, _))| CompletionItem {
            detail: Some(detail),
            sort_text: Some(format!("{position:06}")),
            ..item(&label, kind)
        };
        fields.chain(methods).enumerate().map(described).collect()
    }

    /// Other keys need `index`. One that is a secret is not shown at all.
    fn can_follow_a_dot(&self, name: &Str) -> bool {
        let text = self.mask.string(name);
        text.starts_with(|first: char| !first.is_numeric()) && text.chars().all(is_word_character)
    }

    /// Such as `dict, optional: in 3 of 5`.
    fn detail_of(&self, field: &Field) -> String {
        let optional = if field.count < self.holders {
            Some(format!("optional: in {} of {}", field.count, self.holders))
        } else {
            field.may_be_absent.then(|| "optional".into())
        };
        let types = Some(Vec::from_iter(field.types.iter().cloned()).join(" or ")).filter(|types| !types.is_empty());
        types.into_iter().chain(optional).collect::<Vec<_>>().join(", ")
    }
}

/// The type that a template sees such a field as.
const fn type_in(schema: &Schema) -> Option<&'static str> {
    match schema.kind {
        Type::Object => Some("dict"),
        Type::Array => Some("list"),
        Type::String | Type::Quantity => Some("string"),
        Type::Integer => Some("int64"),
        Type::Boolean => Some("bool"),
        Type::Any | Type::Number | Type::IntOrString => None,
    }
}

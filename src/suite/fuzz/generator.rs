//! Generating objects of the kinds that instances list.
//!
//! Probing finds a few small groups of related objects, such as a Tenant and its Namespace, that take the templates
//! through their branches. A generated group is one of these with a few odd fields and with new names.

use std::collections::BTreeMap;

use super::odd_values::Random;
use crate::cluster::{GroupKind, Object, mto};
use crate::lint::probe::cluster::{ClusterEdit, Constraints, ObjectField, StringConstraint, TestCluster, synthetic};
use crate::lint::probe::{self, Baseline, ProbeRunner};
use crate::operator::Outcome;
use crate::path;
use crate::value::{Map, Str, Value};

/// Of groups in one run, and of odd fields in one group.
const MAX_GROUPS: usize = 3;
const MAX_EDITS: usize = 3;

pub struct Generator<'a> {
    runner: ProbeRunner<'a>,
    groups: Vec<Group>,
}

struct Group {
    objects: TestCluster,
    /// The fields that the templates read or look for.
    fields: Vec<ObjectField>,
}

impl Group {
    fn of(baseline: &Baseline, runner: &ProbeRunner) -> Option<Self> {
        let is_generated = |object: &Object| baseline.lists(object.id()) && runner.fixtures.get(object.id()).is_none();
        let objects = baseline.trial.cluster.retaining(is_generated);
        objects.objects().next()?;
        let absent = baseline.lookups.iter().filter(|lookup| lookup.is_exact && !lookup.is_found);
        let mut fields: Vec<_> = baseline.uses.keys().chain(absent.map(|lookup| &lookup.field)).cloned().collect();
        fields.retain(|field| objects.get(&field.object).is_some() && !field.is_name());
        fields.sort();
        fields.dedup();
        Some(Self { objects, fields })
    }
}

impl<'a> Generator<'a> {
    /// `None` where no instance of `outcome` lists a kind.
    pub fn of(outcome: &'a Outcome) -> Option<Self> {
        let runner = ProbeRunner::of(outcome)?;
        let baselines = probe::baselines(&runner);
        let groups: Vec<_> = baselines.iter().filter_map(|baseline| Group::of(baseline, &runner)).collect();
        (!groups.is_empty()).then_some(Self { runner, groups })
    }

    /// Objects that the cluster does not have yet.
    pub fn generate(&self, random: &mut Random) -> TestCluster {
        let mut all = TestCluster::default();
        for _ in 0..=random.below(MAX_GROUPS) {
            let Some(group) = random.pick(&self.groups) else { break };
            let new = self.renamed(&self.edited(group, random), random);
            if self.are_new(&new) && new.objects().all(|object| all.get(object.id()).is_none()) {
                all = new.objects().fold(all, |all, object| all.with(&self.without_dropped_collections(object)));
            }
        }
        all
    }

    /// `objects` with as little as `still_fails` needs, and with plain texts where it needs no odd ones.
    pub fn minimized(&self, objects: TestCluster, still_fails: impl Fn(&TestCluster) -> bool) -> TestCluster {
        let mut objects = probe::minimized(&self.runner, objects, |smaller| still_fails(&smaller));
        for (position, object) in objects.clone().objects().enumerate() {
            let plain_name = format!("{}-{}", synthetic::NAME, position + 1);
            let texts = self.texts_of(object).into_iter();
            let free = texts.filter(|(.., it)| matches!(it, StringConstraint::Free | StringConstraint::Label));
            let name = ClusterEdit::text(&ObjectField::new(object.id(), path!["metadata", "name"]), plain_name);
            for edit in free.map(|(field, ..)| ClusterEdit::text(&field, synthetic::TEXT)).chain([name]) {
                let plainer = edit.apply(&objects, self.runner.actual).map(|changed| changed.cluster);
                objects = plainer.filter(|plainer| self.are_new(plainer) && still_fails(plainer)).unwrap_or(objects);
            }
        }
        objects
    }

    fn are_new(&self, objects: &TestCluster) -> bool {
        objects.objects().all(|object| self.runner.actual.base().get(object.id()).is_none())
    }

    /// An edit that no API server would take is left out.
    fn edited(&self, group: &Group, random: &mut Random) -> TestCluster {
        let mut objects = group.objects.clone();
        for _ in 0..random.below(MAX_EDITS + 1) {
            let Some(field) = random.pick(&group.fields) else { break };
            let Some(object) = objects.get(&field.object) else { continue };
            let edit = match self.odd_value(object, field, objects.text_at(field), random) {
                Some(value) if !random.one_in(4) => ClusterEdit::Set(field.clone(), value),
                _ if !field.path.is_empty() => ClusterEdit::Remove(field.clone()),
                _ if object.id().kind == GroupKind::namespace() && random.one_in(2) => {
                    ClusterEdit::Terminate(object.id().clone())
                }
                // The others then refer to an object that is not there.
                _ if objects.objects().count() > 1 => {
                    objects =
                        objects.retaining(|it| *it.id() != field.object && it.id().namespace != field.object.name);
                    continue;
                }
                _ => continue,
            };
            objects = edit.apply(&objects, self.runner.actual).map_or(objects, |changed| changed.cluster);
        }
        objects
    }

    /// `None` where the field can only be removed.
    fn odd_value(&self, object: &Object, field: &ObjectField, text: Option<Str>, random: &mut Random) -> Option<Value> {
        let constraints = self.constraints_of(object);
        let constraint = constraints.string_constraint(field);
        let is_free = constraint == StringConstraint::Free && !field.path.is_empty();
        if let Some(allowed) = constraints.schema_at(&field.path).and_then(|schema| random.pick(&schema.allowed)) {
            return is_free.then(|| allowed.clone());
        }
        match object.value().at(&field.path) {
            _ if constraint == StringConstraint::Label => Some(random.odd_label().into()),
            _ if !is_free => None,
            Some(Value::Map(_)) => Some(Map::default().into()),
            Some(Value::List(items)) => Some([&items[..], &items[..]][..random.below(3)].concat().into()),
            Some(Value::Bool(flag)) => Some((!flag).into()),
            Some(Value::Str(_)) => Some(random.odd_text(&text?).into()),
            Some(_) => random.pick(&[0, -1, 1_000_000_i64]).map(|&number| number.into()),
            None if constraints.is_guessed(field) => None,
            None => Some(random.odd_text(&synthetic::TEXT.into()).into()),
        }
    }

    /// Each object gets a new name, wherever that occurs. So does each Tenant and Namespace that they refer to,
    /// because a group must not change what belongs to the case's own objects.
    fn renamed(&self, objects: &TestCluster, random: &mut Random) -> TestCluster {
        let mut new_names: BTreeMap<Str, Str> = BTreeMap::new();
        for object in objects.objects() {
            let name = ObjectField::new(object.id(), path!["metadata", "name"]);
            let odd = random.odd_name();
            let is_odd = random.one_in(2) && self.constraints_of(object).allows(&name, &odd.into());
            let new = if is_odd { odd.into() } else { plain_name(random) };
            // Of two kinds with one name, Namespace has the stricter syntax.
            if object.id().kind == GroupKind::namespace() || !new_names.contains_key(&object.id().name) {
                new_names.insert(object.id().name.clone(), new);
            }
        }
        for (field, text, constraint) in objects.objects().flat_map(|object| self.texts_of(object)) {
            let is_reference = match field.words()[..] {
                ["metadata", "namespace"] => false,
                ["spec", "namespaces", "withoutTenantPrefix", _] => true,
                _ => constraint == StringConstraint::Name && self.is_tenant_or_namespace(&text),
            };
            if is_reference {
                new_names.entry(text).or_insert_with(|| plain_name(random));
            }
        }
        let mut rename = |scalar: &Value| match scalar.as_string().and_then(|text| new_names.get(text)) {
            Some(new) => new.into(),
            None => scalar.clone(),
        };
        objects.objects().fold(TestCluster::default(), |all, object| all.with(&object.value().map_scalars(&mut rename)))
    }

    /// Without the empty lists and mappings that the server would not store.
    fn without_dropped_collections(&self, object: &Object) -> Value {
        let constraints = self.constraints_of(object);
        let mut stored = object.value().clone();
        object.value().walk(&mut |path, value| {
            let is_empty = value.depth() > 0 && value.entries().is_empty() && value.items().is_empty();
            let field = ObjectField::new(object.id(), path.clone());
            if is_empty && !constraints.keeps_empty(&field) && constraints.is_optional(&field) {
                stored = stored.without_at(path);
            }
        });
        stored
    }

    fn is_tenant_or_namespace(&self, name: &Str) -> bool {
        let kinds = [GroupKind::new(mto::GROUP, "Tenant"), GroupKind::namespace()];
        kinds.iter().any(|kind| self.runner.actual.base().get(&kind.named("", &name.to_str())).is_some())
    }

    fn texts_of(&self, object: &Object) -> Vec<(ObjectField, Str, StringConstraint)> {
        let constraints = self.constraints_of(object);
        let mut texts = Vec::new();
        object.value().walk(&mut |path, value| {
            if let Value::Str(text) = value {
                let field = ObjectField::new(object.id(), path.clone());
                let constraint = constraints.string_constraint(&field);
                texts.push((field, text.clone(), constraint));
            }
        });
        texts
    }

    fn constraints_of<'b>(&'b self, object: &'b Object) -> Constraints<'b> {
        Constraints::of(object, self.runner.server())
    }
}

fn plain_name(random: &mut Random) -> Str {
    format!("generated-{}", random.below(10_000)).into()
}

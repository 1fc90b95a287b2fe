//! One field of an object, before and after an update, and the ways to refuse a change to it.

use std::fmt::Display;

use crate::cluster::admission::field::{ObjectField, shown};
use crate::cluster::admission::problem::{Effect, Phase, Problem, ProblemKind};
use crate::cluster::quantity::Quantity;
use crate::value::{FieldPath, Step, Value};

const RECREATE: &str = "it cannot change in place: give the object a new name, so that it is replaced";

#[derive(Clone, Copy)]
pub(super) struct FieldUpdate<'a> {
    pub before: &'a Value,
    pub after: ObjectField<'a>,
}

/// How the server words its refusal of a change.
#[derive(Clone, Copy)]
pub(super) enum Refusal {
    Invalid(&'static str),
    Forbidden(&'static str),
}

pub(super) const IMMUTABLE: Refusal = Refusal::Invalid("field is immutable");

impl<'a> FieldUpdate<'a> {
    pub fn get(&'a self, name: &'a str) -> Self {
        Self { before: &self.before[name], after: self.after.get(name) }
    }

    /// The same field, under the name that the server's messages give it.
    pub const fn called(self, alias: &'a str) -> Self {
        Self { after: self.after.called(alias), ..self }
    }

    pub fn differs(&self) -> bool {
        self.before != self.after.value
    }

    pub fn expect_same(&self, refusal: Refusal) {
        self.expect_same_but(&[], refusal);
    }

    /// Refuses any change but to the `mutable` fields. Those are dotted paths, in which a list stands for its items.
    pub fn expect_same_but(&self, mutable: &[&str], refusal: Refusal) {
        let mut differences = Differences { mutable, path: FieldPath::default(), certain: None, possible: None };
        differences.find(self.before, self.after.value);
        if let Some(inside) = differences.certain {
            self.report(&inside, refusal, Effect::Refused, RECREATE);
        } else if let Some(inside) = differences.possible {
            let help =
                format_args!("the snapshot has a placeholder for this value; if the real one differs, {RECREATE}");
            self.report(&inside, refusal, Effect::Unjudged, help);
        }
    }

    pub fn refuse(&self, refusal: Refusal) {
        self.report(&[], refusal, Effect::Refused, RECREATE);
    }

    /// `inside` leads from this field to the one that changes.
    pub fn report(&self, inside: &[Step], refusal: Refusal, effect: Effect, help: impl Display) {
        let message = match refusal {
            Refusal::Invalid(detail) => format!("Invalid value: {}: {detail}", shown(self.after.value)),
            Refusal::Forbidden(detail) => format!("Forbidden: {detail}"),
        };
        let message = format!("{}: {message}", self.after.server_path());
        let problem = self.after.problem(Phase::Validation, ProblemKind::Immutable, message, help);
        self.after.add(Problem { path: problem.path.join(inside), effect, ..problem });
    }
}

/// A search for the first place at which two values differ.
struct Differences<'a> {
    mutable: &'a [&'a str],
    path: FieldPath,
    certain: Option<FieldPath>,
    /// Where one side is a placeholder, and so may stand for the other.
    possible: Option<FieldPath>,
}

impl Differences<'_> {
    fn find(&mut self, before: &Value, after: &Value) {
        if self.certain.is_some() || before == after || self.is_mutable() {
            return;
        }
        match (before, after) {
            (Value::Map(_), Value::Map(_)) => self.find_in_entries(before, after),
            (Value::Map(_), Value::Nil) | (Value::Nil, Value::Map(_)) if self.holds_mutable() => {
                self.find_in_entries(before, after);
            }
            (Value::List(before), Value::List(after)) if before.len() == after.len() => {
                for (index, (before, after)) in before.iter().zip(after.iter()).enumerate() {
                    self.find_at(index.into(), before, after);
                }
            }
            (Value::Str(one), Value::Str(other)) if one.origin().join(other.origin()).is_placeholder() => {
                self.possible.get_or_insert_with(|| self.path.clone());
            }
            _ if self.is_same_amount(before, after) => {}
            _ => self.certain = Some(self.path.clone()),
        }
    }

    /// `1Gi` and `1073741824` are stored differently, but the server compares them as numbers.
    fn is_same_amount(&self, before: &Value, after: &Value) -> bool {
        let is_amount = matches!(&self.path[..], [.., Step::Key(list), _] if *list == "requests" || *list == "limits");
        let amount = |value: &Value| Quantity::parse(value.as_str()?).ok();
        is_amount && amount(before).is_some() && amount(before) == amount(after)
    }

    fn find_in_entries(&mut self, before: &Value, after: &Value) {
        for (key, value) in after.entries() {
            self.find_at(key.into(), before.get(key).unwrap_or(&Value::Nil), value);
        }
        for (key, value) in before.entries().iter().filter(|(key, _)| after.get(key).is_none()) {
            self.find_at(key.into(), value, &Value::Nil);
        }
    }

    fn find_at(&mut self, step: Step, before: &Value, after: &Value) {
        self.path.0.push(step);
        self.find(before, after);
        self.path.0.pop();
    }

    fn keys(&self) -> impl Iterator<Item = &str> {
        self.path.iter().filter_map(|step| if let Step::Key(key) = step { key.as_str() } else { None })
    }

    fn is_mutable(&self) -> bool {
        self.mutable.iter().any(|dotted| dotted.split('.').eq(self.keys()))
    }

    fn holds_mutable(&self) -> bool {
        self.mutable.iter().any(|dotted| dotted.split('.').zip(self.keys()).all(|(wanted, key)| wanted == key))
    }
}

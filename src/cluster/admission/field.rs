//! A value inside an object under review, and the ways to complain about it.
//!
//! A field borrows its parent, so its path costs nothing until something is wrong.

use std::cell::RefCell;
use std::fmt::{Display, Write as _};

use super::duplicates::repeats;
use super::problem::Phase;
use super::{Effect, Problem, ProblemKind};
use crate::cluster::schema::{ListType, Schema};
use crate::gotemplate::fmt::quote;
use crate::json;
use crate::text::{nearest, some_of};
use crate::value::{FieldPath, Step, Str, Value};

/// What the server itself prints in place of a secret.
pub(super) const REDACTED: &str = "\"<secret contents redacted>\"";

/// More than anyone reads, and few enough to keep a huge faulty object cheap.
const MAX_PROBLEMS: usize = 200;

pub(super) type Problems = RefCell<Vec<Problem>>;

#[derive(Clone, Copy)]
pub(super) struct ObjectField<'a> {
    pub value: &'a Value,
    parent: Option<(&'a ObjectField<'a>, Segment<'a>)>,
    /// What the server's messages call this field, where that is not its name. Empty when they leave it out.
    alias: Option<&'a str>,
    problems: &'a Problems,
}

#[derive(Clone, Copy)]
enum Segment<'a> {
    /// Shown as `.name`.
    Named(&'a [u8]),
    /// Shown as `.key` too, but keeps the origin of a key that was rendered.
    Member(&'a Str),
    /// Shown as `[key]`.
    Entry(&'a Str),
    Index(usize),
    /// An item of the list with this schema, shown by its keys: `[name="web"]`.
    Keyed(usize, &'a Schema),
}

impl<'a> ObjectField<'a> {
    pub const fn root(value: &'a Value, problems: &'a Problems) -> Self {
        Self { value, parent: None, alias: None, problems }
    }

    #[inline]
    const fn child(&'a self, segment: Segment<'a>, value: &'a Value) -> Self {
        Self { value, parent: Some((self, segment)), alias: None, problems: self.problems }
    }

    /// A field of a struct, which is null when absent.
    #[inline]
    pub fn get(&'a self, name: &'a str) -> Self {
        self.child(Segment::Named(name.as_bytes()), &self.value[name])
    }

    /// The entry of a mapping with free keys, which is null when absent.
    pub fn entry(&'a self, key: &'a Str) -> Self {
        self.child(Segment::Entry(key), self.value.get(key).unwrap_or(&Value::Nil))
    }

    pub fn entries(&'a self) -> impl Iterator<Item = (&'a Str, Self)> + Clone {
        self.value.entries().iter().map(|(key, value)| (key, self.child(Segment::Entry(key), value)))
    }

    /// As [`Self::entries`], for messages that write every key after a dot.
    pub fn members(&'a self) -> impl Iterator<Item = (&'a Str, Self)> {
        self.value.entries().iter().map(|(key, value)| (key, self.child(Segment::Member(key), value)))
    }

    pub fn item(&'a self, index: usize) -> Option<Self> {
        self.value.items().get(index).map(|item| self.child(Segment::Index(index), item))
    }

    pub fn items(&'a self) -> impl Iterator<Item = Self> + Clone {
        self.value.items().iter().enumerate().map(|(index, item)| self.child(Segment::Index(index), item))
    }

    /// As [`Self::items`], for messages that name the items of a keyed `list` by their keys.
    pub fn keyed_items(&'a self, list: &'a Schema) -> impl Iterator<Item = Self> {
        self.value.items().iter().enumerate().map(move |(index, item)| self.child(Segment::Keyed(index, list), item))
    }

    /// The same field, under the name that the server's messages give it.
    pub const fn called(self, alias: &'a str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    /// The same field, where the server's messages name only its parent.
    pub const fn unnamed(self) -> Self {
        self.called("")
    }

    /// The same field, where the server's messages quote another value.
    pub const fn showing(self, value: &'a Value) -> Self {
        Self { value, ..self }
    }

    /// The same field, with its problems kept apart.
    pub const fn reporting_to(self, problems: &'a Problems) -> Self {
        Self { problems, ..self }
    }

    /// The same field, read as a Go string: absent or null, it is empty.
    pub fn or_empty(self) -> Self {
        static EMPTY: Value = Value::Str(Str::EMPTY);
        if self.is_set() { self } else { self.showing(&EMPTY) }
    }

    pub const fn is_set(&self) -> bool {
        !self.value.is_nil()
    }

    /// Empty unless it is a string, as in a Go struct.
    pub fn text(&self) -> &'a str {
        self.value.as_str().unwrap_or_default()
    }

    /// Zero unless it is a number, as in a Go struct.
    pub fn number(&self) -> i64 {
        self.value.as_i64().or_else(|| self.value.as_f64().map(|number| number as i64)).unwrap_or(0)
    }

    /// Whether it has no items and no entries.
    pub fn is_empty(&self) -> bool {
        self.value.items().is_empty() && self.value.entries().is_empty()
    }

    fn for_each_segment(&self, visit: &mut impl FnMut(&Self, Segment)) {
        if let Some((parent, segment)) = self.parent {
            parent.for_each_segment(visit);
            visit(self, segment);
        }
    }

    pub fn path(&self) -> FieldPath {
        let mut path = FieldPath::default();
        self.for_each_segment(&mut |_, segment| {
            path.0.push(match segment {
                Segment::Named(name) => Step::Key(name.into()),
                Segment::Member(key) | Segment::Entry(key) => key.into(),
                Segment::Index(index) | Segment::Keyed(index, _) => index.into(),
            });
        });
        path
    }

    /// The last key of its path, for help.
    pub fn name(&self) -> Str {
        let key = |step: &Step| if let Step::Key(key) = step { Some(key.clone()) } else { None };
        self.path().iter().rev().find_map(key).unwrap_or_default()
    }

    /// Its path as server-side apply writes it, which names the items of a keyed list by their keys.
    pub fn patch_path(&self) -> String {
        self.spelled(true)
    }

    /// Its path as validation errors have it.
    pub fn server_path(&self) -> String {
        self.spelled(false).strip_prefix('.').unwrap_or("<nil>").to_owned()
    }

    fn spelled(&self, by_keys: bool) -> String {
        let mut text = String::new();
        self.for_each_segment(&mut |field, segment| {
            // Writing to a `String` cannot fail.
            let _ = match (field.alias, segment) {
                (Some(""), _) => Ok(()),
                (Some(alias), _) => write!(text, ".{alias}"),
                (_, Segment::Named(name)) => write!(text, ".{}", String::from_utf8_lossy(name)),
                (_, Segment::Member(key)) => write!(text, ".{key}"),
                (_, Segment::Entry(key)) => write!(text, "[{key}]"),
                (_, Segment::Keyed(_, list)) if by_keys && list.list_type != ListType::Atomic => {
                    write!(text, "{}", keys(list, field.value))
                }
                (_, Segment::Index(index) | Segment::Keyed(index, _)) => write!(text, "[{index}]"),
            };
        });
        text
    }

    pub fn add(&self, problem: Problem) {
        let mut problems = self.problems.borrow_mut();
        // Dropped fields must not crowd out the first refusal.
        if problems.len() < MAX_PROBLEMS || (problem.is_refused() && !problems.iter().any(Problem::is_refused)) {
            problems.push(problem);
        }
    }

    /// A refusal at this field, not yet added.
    pub fn problem(&self, phase: Phase, kind: ProblemKind, message: String, help: impl Display) -> Problem {
        Problem { path: self.path(), kind, effect: Effect::Refused, message, help: help.to_string(), phase }
    }

    pub fn refuse_at(&self, phase: Phase, kind: ProblemKind, message: String, help: impl Display) {
        self.add(self.problem(phase, kind, message, help));
    }

    /// A validation error: the path, and then `cause`.
    pub fn refuse(&self, kind: ProblemKind, cause: impl Display, help: impl Display) {
        self.refuse_at(Phase::Validation, kind, format!("{}: {cause}", self.server_path()), help);
    }

    pub fn invalid(&self, detail: impl Display, help: impl Display) {
        self.invalid_as(shown(self.or_empty().value), detail, help);
    }

    /// Where the server quotes something other than the field's value.
    pub fn invalid_as(&self, value: impl Display, detail: impl Display, help: impl Display) {
        self.refuse(ProblemKind::InvalidValue, format_args!("Invalid value: {value}: {detail}"), help);
    }

    pub fn invalid_key(&self, key: &Str, detail: impl Display, help: impl Display) {
        self.refuse(ProblemKind::InvalidKey, format_args!("Invalid value: {}: {detail}", shown(&key.into())), help);
    }

    pub fn missing(&self) {
        self.refuse(ProblemKind::Missing, "Required value", format_args!("set `{}`", self.name()));
    }

    pub fn missing_because(&self, detail: &str, help: impl Display) {
        self.refuse(ProblemKind::Missing, format_args!("Required value: {detail}"), help);
    }

    /// Reports an empty string as missing, and returns whether there is one to check.
    pub fn require_text(&self) -> bool {
        let is_there = !self.text().is_empty();
        if !is_there {
            self.missing();
        }
        is_there
    }

    pub fn forbidden(&self, detail: impl Display, help: impl Display) {
        self.refuse(ProblemKind::InvalidValue, format_args!("Forbidden: {detail}"), help);
    }

    pub fn duplicate(&self) {
        let help = format_args!("give each item its own `{}`", self.name());
        self.refuse(ProblemKind::Duplicate, format_args!("Duplicate value: {}", shown(self.value)), help);
    }

    pub fn too_long(&self, max_bytes: usize, help: impl Display) {
        self.refuse(ProblemKind::TooLarge, format_args!("Too long: may not be more than {max_bytes} bytes"), help);
    }

    pub fn unsupported(&self, value: &Value, supported: &[impl AsRef<str>]) {
        let names = || supported.iter().map(AsRef::as_ref);
        let list = names().map(|name| shown(&name.into())).collect::<Vec<_>>().join(", ");
        let help = match value.as_str().and_then(|typed| nearest(typed, names())) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("write one of {}", some_of(names().map(|name| shown(&name.into())), 12)),
        };
        let cause = format_args!("Unsupported value: {}: supported values: {list}", shown(value));
        self.refuse(ProblemKind::UnsupportedValue, cause, help);
    }

    /// Requires a string, in which absence is `""`, to be one of `supported`.
    pub fn expect_one_of(&self, supported: &[&str]) {
        if !supported.contains(&self.text()) {
            self.unsupported(self.or_empty().value, supported);
        }
    }

    pub fn expect_not_negative(&self) {
        if self.number() < 0 {
            self.invalid("must be greater than or equal to 0", "write 0 or more");
        }
    }

    /// Reports each item of this list whose `key` an earlier one has too.
    pub fn expect_distinct(&self, key: &str) {
        let repeated = repeats(self.value.items(), |one, other| one[key] == other[key], |item| item[key].clone());
        for item in repeated.into_iter().filter_map(|index| self.item(index)) {
            if !item.get(key).text().is_empty() {
                item.get(key).duplicate();
            }
        }
    }
}

/// A value as validation errors quote it. Escaping would defeat later masking, so a secret is left out here.
pub(super) fn shown(value: &Value) -> String {
    match value {
        _ if value.origin().is_secret() => REDACTED.into(),
        Value::Str(text) => quote(text),
        _ => json::to_string(value),
    }
}

/// How server-side apply names an item of a set or a keyed list: `[port=80,protocol="TCP"]`, `[="a"]`.
pub(super) fn keys(list: &Schema, item: &Value) -> String {
    let mut pairs: Vec<String> =
        list.list_keys().iter().filter_map(|key| Some(format!("{key}={}", shown(list.key_of(item, key)?)))).collect();
    pairs.sort();
    if list.list_keys().is_empty() { format!("[={}]", shown(item)) } else { format!("[{}]", pairs.join(",")) }
}

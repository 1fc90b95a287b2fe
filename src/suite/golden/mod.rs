//! `matchGolden`: objects against a file of them, compared as data by identity.

mod digest;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use digest::Digests;

use super::equality::{is_same, sorted};
use super::failure::{CaseFailure, Evidence, Mismatch};
use super::node::{Node, Read};
use super::query::FieldQuery;
use super::selector::Selector;
use super::state::ClusterState;
use crate::cluster::{Object, ObjectId};
use crate::compare::{self, FieldChange};
use crate::input::{Contents, Files, Strictness, real_path};
use crate::limits::Limits;
use crate::source::{Diagnostic, Span};
use crate::text::counted;
use crate::value::Value;
use crate::yaml;

const HEADING: &str = "# Written by `fanout test --update`.\n";

#[derive(Clone)]
pub(super) struct Golden {
    pub file: PathBuf,
    files: Arc<dyn Files>,
    ignored: Vec<FieldQuery>,
    unordered: Vec<FieldQuery>,
}

/// A golden to write.
pub struct GoldenFile {
    pub path: PathBuf,
    pub text: String,
    /// Whether a golden is there to be replaced.
    pub exists: bool,
}

/// What a golden file holds.
type Stored = BTreeMap<ObjectId, Value>;

/// The objects that one assertion selected in one case.
pub(super) struct Capture {
    golden: Golden,
    span: Span,
    selector: Selector,
    limits: Limits,
    objects: BTreeMap<ObjectId, Arc<Object>>,
    /// The objects of the instances that the selector leaves out.
    of_others: BTreeSet<ObjectId>,
    digests: Digests,
}

impl Golden {
    pub fn read(node: &Node) -> Read<Self> {
        node.allow(&[&["path", "ignore", "unordered"]])?;
        let (ignored, unordered) = (node.each("ignore", FieldQuery::read)?, node.each("unordered", FieldQuery::read)?);
        Ok(Self { file: node.required("path")?.file()?, files: Arc::clone(node.files()), ignored, unordered })
    }

    fn shown(&self) -> String {
        self.files.shown(&self.file)
    }

    /// An object as it is compared.
    fn normalized(&self, object: &Value) -> Value {
        let mut ignored: Vec<_> = self.ignored.iter().flat_map(|path| path.find(object)).map(|(at, _)| at).collect();
        ignored.sort();
        ignored.dedup();
        // From the last, so that removing an item moves none that is yet to be removed.
        let kept = ignored.iter().rev().fold(object.clone(), |object, path| object.without_at(path));
        self.unordered.iter().fold(kept, |object, path| {
            let lists = path.find(&object).into_iter().rev();
            lists.fold(object.clone(), |object, (at, list)| object.with_at(&at, sorted(list)))
        })
    }
}

impl Capture {
    pub fn new(
        golden: &Golden,
        span: &Span,
        selector: &Selector,
        objects: &[&Arc<Object>],
        state: &ClusterState,
    ) -> Self {
        let others = state.in_scope_of(selector).iter().filter(|selectable| !selector.matches_instance(selectable));
        Self {
            golden: golden.clone(),
            span: span.clone(),
            limits: state.outcome.inputs().options.limits,
            objects: objects.iter().map(|object| (object.id().clone(), Arc::clone(object))).collect(),
            of_others: others.map(|selectable| selectable.object.id().clone()).collect(),
            digests: Digests::of(objects, &state.outcome),
            selector: selector.clone(),
        }
    }

    /// The same for all who name one golden, however they spell its path.
    pub fn real_path(&self) -> PathBuf {
        real_path(&self.golden.file)
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(&self.span)
    }

    pub fn check(&self) -> Result<(), CaseFailure> {
        let shown = self.golden.shown();
        let Some(stored) = self.load()? else {
            let error = self.error(format!("the golden {shown} does not exist"));
            return Err(error.help("run `fanout test --update`, and read what it writes").into());
        };
        let mismatches = self.compare(&stored);
        if mismatches.is_empty() {
            return Ok(());
        }
        let error = self.error(format!("the golden {shown} differs in {}", counted(mismatches.len(), "object")));
        Err(CaseFailure::of(error.help("if that is meant, run `fanout test --update`"), mismatches))
    }

    fn load(&self) -> Result<Option<Stored>, Diagnostic> {
        if !self.golden.files.exists(&self.golden.file) {
            return Ok(None);
        }
        let refuse = |error: Diagnostic| {
            let error = error.related(self.span.clone(), "read as this golden");
            error.note("a golden holds Kubernetes objects and nothing else; fanout replaces no other file")
        };
        let source = self.golden.files.text(&self.golden.file).map_err(refuse)?;
        let Contents { objects, errors, .. } = Contents::of(&source, Strictness::Named, &self.limits);
        if let Some(error) = errors.into_iter().next() {
            return Err(refuse(error));
        }
        if objects.is_empty() && source.text().lines().any(|line| line.trim_start().starts_with(char::is_alphabetic)) {
            return Err(refuse(Diagnostic::error(format!("{} holds no object", source.name()))));
        }
        Ok(Some(objects.iter().map(|object| (object.id().clone(), object.value().clone())).collect()))
    }

    /// The stored objects that its selector matches, each under the identity that it has in the file, with digests resolved.
    fn within<'a>(&'a self, stored: &'a Stored) -> impl Iterator<Item = (&'a ObjectId, Object)> {
        let revealed = stored.iter().map(|(id, value)| (id, Object::new(self.digests.reveal(value), None)));
        let placed = revealed.map(|(id, object)| {
            let unplaced = object.clone().cluster_scoped();
            (id, if self.objects.contains_key(unplaced.id()) { unplaced } else { object })
        });
        placed.filter(|(_, object)| {
            self.objects.contains_key(object.id())
                || (self.selector.matches_object(object) && !self.of_others.contains(object.id()))
        })
    }

    fn compare(&self, stored: &Stored) -> Vec<Mismatch> {
        let mut expected: BTreeMap<_, _> = self.within(stored).map(|(_, it)| (it.id().clone(), it)).collect();
        let of_actual = self.objects.values().filter_map(|actual| match expected.remove(actual.id()) {
            Some(expected) => self.difference(&expected, actual),
            None => Some(Mismatch::new(actual.id(), "is not in the golden", Evidence::None)),
        });
        let mut mismatches: Vec<_> = of_actual.collect();
        mismatches.extend(expected.keys().map(|id| Mismatch::new(id, "is only in the golden", Evidence::None)));
        mismatches
    }

    fn difference(&self, expected: &Object, actual: &Object) -> Option<Mismatch> {
        let [before, after] = [expected, actual].map(|object| self.golden.normalized(object.value()));
        if is_same(&before, &after) {
            return None;
        }
        let fields = compare::fields(&before, &after);
        Some(match fields.first().map(FieldChange::path) {
            Some(first) => Mismatch::new(actual.id(), "differs", Evidence::Fields(fields)).at(actual, &first),
            None => Mismatch::new(actual.id(), "has JSON in a string that is written otherwise", Evidence::None),
        })
    }

    /// Makes `stored` agree with it. What agrees already, or lies outside its selector, stays as it is.
    fn write_into(&self, stored: &mut Stored) {
        let mut missing = self.objects.clone();
        let mut is_current = |expected: &Object| {
            let is_equal = self.objects.get(expected.id()).is_some_and(|it| self.difference(expected, it).is_none());
            is_equal && missing.remove(expected.id()).is_some()
        };
        let stale: Vec<_> = self.within(stored).filter(|(_, it)| !is_current(it)).map(|(id, _)| id.clone()).collect();
        stored.retain(|id, _| stale.binary_search(id).is_err());
        for object in missing.values() {
            let concealed = Object::new(self.digests.conceal(object.value()), None);
            stored.insert(concealed.id().clone(), concealed.value().clone());
        }
    }
}

/// The file that satisfies all the captures of one golden, unless that is the one there is.
///
/// The error has a failure for each capture, by its position, that is left unsatisfied.
pub(super) fn update(captures: &[Capture]) -> Result<Option<GoldenFile>, Vec<(usize, CaseFailure)>> {
    let Some(first) = captures.first() else { return Ok(None) };
    let before = first.load().map_err(|error| vec![(0, error.into())])?;
    let mut stored = before.clone().unwrap_or_default();
    if is_foreign(&stored, captures, &first.golden) {
        let shown = first.golden.shown();
        let error = first.error(format!("{shown} does not look like a golden: it has none of the selected kinds"));
        return Err(vec![(0, error.help("correct the `path`; if it is a golden after all, delete it first").into())]);
    }
    captures.iter().for_each(|capture| capture.write_into(&mut stored));
    let conflicts = captures.iter().enumerate().filter_map(|(position, capture)| {
        let mismatches = Some(capture.compare(&stored)).filter(|mismatches| !mismatches.is_empty())?;
        let error = capture.error(format!("another case needs other objects in {}", first.golden.shown()));
        Some((
            position,
            CaseFailure::of(error.help("give each its own `path`, which may hold a `${variable}`"), mismatches),
        ))
    });
    let conflicts: Vec<_> = conflicts.collect();
    if !conflicts.is_empty() {
        return Err(conflicts);
    }
    let changed = Some(&stored).filter(|stored| before.as_ref() != Some(stored));
    let file = &first.golden.file;
    Ok(changed.map(|stored| GoldenFile { path: file.clone(), text: text_of(stored, file), exists: before.is_some() }))
}

/// Whether the file looks like a manifest or a snapshot: fanout did not write it, and it has none of the selected kinds.
fn is_foreign(stored: &Stored, captures: &[Capture], golden: &Golden) -> bool {
    let kinds: BTreeSet<_> = captures.iter().flat_map(|capture| capture.objects.keys()).map(|id| &id.kind).collect();
    !stored.is_empty()
        && !stored.keys().any(|id| kinds.contains(&id.kind))
        && !golden.files.text(&golden.file).is_ok_and(|source| source.text().starts_with(HEADING))
}

fn text_of(stored: &Stored, file: &std::path::Path) -> String {
    if file.extension().is_some_and(|extension| extension == "json") {
        let list =
            serde_json::json!({"apiVersion": "v1", "kind": "List", "items": stored.values().collect::<Vec<_>>()});
        return format!("{list:#}\n");
    }
    stored.values().fold(HEADING.to_owned(), |text, object| text + "---\n" + &yaml::to_string(object))
}

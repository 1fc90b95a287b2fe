//! The checks of a write, in the server's order.

use super::field::{ObjectField, Problems};
use super::problem::{Effect, Phase, Problem, ProblemKind, Verdict};
use super::{custom, kinds, metadata, shape, size, unserved, update};
use crate::cluster::schema::{Definition, Schema, Schemas};
use crate::cluster::storage::Update;
use crate::cluster::{Kinds, Method, Object, Request};
use crate::value::{FieldPath, Step, Value};

const LEFT_OVER: &str = "the stored object has this field from a default or from another writer, and an apply does not \
    remove it: patch it away with kubectl, or give the object a new name, so that it is replaced";

pub fn judge(Request { object, method, prior }: Request, kinds: &Kinds, schemas: &Schemas) -> Verdict {
    let definition = schemas.definition(object.api_version(), &object.id().kind);
    let problems = Problems::default();
    let root = ObjectField::root(object.value(), &problems);
    unserved::check(&root, object, kinds, schemas);
    size::check(&root, object);
    if method.is_apply() {
        metadata::check_apply(&root, object, definition);
    }
    shape::check(&root, definition, method);

    let validator = Validator { object, method, definition };
    let is_readable =
        !problems.borrow().iter().any(|problem| problem.is_refused() && problem.phase < Phase::Validation);
    match prior.filter(|_| is_readable) {
        Some(prior) => {
            let found = validator.check_update(&Update::new(object, method, prior, schemas));
            found.into_iter().for_each(|problem| root.add(problem));
        }
        None => validator.check(object.value(), &problems),
    }

    let mut problems = problems.into_inner();
    if object.value().origin().is_placeholder() {
        problems.iter_mut().for_each(|problem| excuse_placeholder(problem, object.value()));
    }
    let has_rules = matches!(definition, Definition::Custom(kind) if kind.has_rules);
    Verdict { skips_rules: has_rules && problems.iter().any(custom::keeps_rules_from_running), ..problems.into() }
}

/// The cluster has a real value where the snapshot has a placeholder, and that one may be valid.
fn excuse_placeholder(problem: &mut Problem, sent: &Value) {
    let is_about_value = !problem.is_about_key() && problem.kind != ProblemKind::Immutable;
    let text = sent.at(&problem.path).and_then(Value::as_string);
    if problem.is_refused() && is_about_value && text.is_some_and(|text| text.origin().is_placeholder()) {
        problem.effect = Effect::Unjudged;
        problem.help =
            format!("the snapshot has a placeholder for this value; if the real one is alike, {}", problem.help);
    }
}

/// The validation of a whole object, once the server has read the one that was sent.
#[derive(Clone, Copy)]
struct Validator<'a> {
    object: &'a Object,
    method: Method,
    definition: Definition<'a>,
}

impl Validator<'_> {
    fn check(self, value: &Value, problems: &Problems) {
        let root = ObjectField::root(value, problems);
        metadata::check(&root, self.object, self.definition, self.method);
        match self.definition {
            Definition::BuiltIn(_) => kinds::check(&root, self.object),
            Definition::Custom(kind) => custom::check(value, kind, self.method, problems),
            Definition::Unknown => {}
        }
    }

    fn problems(self, value: &Value) -> Vec<Problem> {
        let problems = Problems::default();
        self.check(value, &problems);
        problems.into_inner()
    }

    /// Validates the merged object, and then the change.
    fn check_update(self, update: &Update) -> Vec<Problem> {
        let Update { definition, before, merged, after } = update;
        let mut problems = self.problems(if definition.is_built_in() { after } else { merged });
        if problems.iter().any(Problem::is_refused) {
            problems = self.without_inherited(problems, update);
        }
        if before != after || !definition.is_built_in() {
            problems.extend(update::problems(update, self.object));
        }
        for problem in &mut problems {
            let path = self.path_as_sent(&problem.path, after);
            let is_left_over = self.object.value().at(&path).is_none()
                && after.at(&problem.path).is_some_and(|value| before.at(&problem.path) == Some(value));
            if is_left_over && problem.kind == ProblemKind::InvalidValue && problem.is_refused() {
                problem.help = LEFT_OVER.into();
            }
            problem.path = path;
        }
        problems
    }

    /// A fault that the stored object has too, and the sent one does not, comes from a snapshot that was written by
    /// hand. And a custom resource may keep an invalid value that it has already.
    fn without_inherited(self, problems: Vec<Problem>, Update { before, after, .. }: &Update) -> Vec<Problem> {
        let (earlier, sent) = (self.problems(before), self.problems(self.object.value()));
        let reviewed = |problem: Problem| {
            if !earlier.contains(&problem) {
                return Some(problem);
            }
            let path = self.path_as_sent(&problem.path, after);
            sent.iter().find(|own| own.kind == problem.kind && own.path.starts_with(&path))?;
            let checked = if problem.kind == ProblemKind::Missing { problem.parent_path() } else { &problem.path };
            let is_ratcheted = matches!(self.definition, Definition::Custom(_))
                && !checked.starts_with(&["metadata".into()])
                && before.at(checked) == after.at(checked);
            if !is_ratcheted {
                return Some(problem);
            }
            let help = format!("the stored object may keep this, but a new one is refused: {}", problem.help);
            Some(Problem { effect: Effect::Unjudged, help, ..problem })
        };
        problems.into_iter().filter_map(reviewed).collect()
    }

    /// A path into the merged object, as one into the sent object. It ends at the first step that was not sent.
    fn path_as_sent(self, path: &[Step], mut merged: &Value) -> FieldPath {
        let mut sent = self.object.value();
        if let [Step::Key(top), Step::Key(key)] = path
            && *top == "data"
            && sent["stringData"].get(key).is_some()
        {
            return crate::path!["stringData", key];
        }
        let (mut translated, mut schema) = (FieldPath::default(), Some(self.definition.schema()));
        for step in path {
            merged = merged.at(std::slice::from_ref(step)).unwrap_or(&Value::Nil);
            let step = match schema.filter(|list| !list.list_keys().is_empty()) {
                Some(list) => match sent.items().iter().position(|item| list.is_same_item(item, merged)) {
                    Some(index) => Step::Index(index),
                    None => break,
                },
                None => step.clone(),
            };
            let next = [step];
            translated.0.extend_from_slice(&next);
            let Some(inner) = sent.at(&next) else { break };
            sent = inner;
            schema = schema.and_then(|schema| Schema::at(schema, &next));
        }
        translated
    }
}

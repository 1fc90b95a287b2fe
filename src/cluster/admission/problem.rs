//! What admission finds, and how the server would say it.

use crate::cluster::{Method, Object};
use crate::source::{Diagnostic, Severity};
use crate::value::{FieldPath, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ProblemKind {
    /// The server has no such kind at this version.
    UnservedKind,
    UnknownField,
    WrongType,
    /// A required field is absent. The path leads to where it would be.
    Missing,
    Duplicate,
    /// The key at the end of the path is at fault, and not its value.
    InvalidKey,
    InvalidValue,
    /// A value that is not one of the few allowed.
    UnsupportedValue,
    TooLarge,
    /// A validation rule of a CRD.
    BrokenRule,
    Immutable,
    /// A ValidatingAdmissionPolicy objects.
    Policy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// The write fails.
    Refused,
    /// The write succeeds without the field.
    Dropped,
    /// The write succeeds, and the server warns of it or audits it.
    Warned,
    /// Only the server can tell.
    Unjudged,
}

/// The steps of a write, in order. The server stops after the first that fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    Request,
    /// Server-side apply reads the object by its schema.
    Patch,
    /// The object becomes a Go struct.
    Decoding(Method),
    Validation,
    Policy,
    Storage,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub path: FieldPath,
    pub kind: ProblemKind,
    pub effect: Effect,
    /// In the server's words, which name the field in their own way.
    pub message: String,
    /// What to write instead.
    pub help: String,
    pub(super) phase: Phase,
}

impl Problem {
    pub fn is_refused(&self) -> bool {
        self.effect == Effect::Refused
    }

    /// Whether to point at the key of the field, and not at its value.
    pub const fn is_about_key(&self) -> bool {
        matches!(self.kind, ProblemKind::UnknownField | ProblemKind::InvalidKey)
    }

    /// Without a place: the caller knows which text wrote the field.
    pub fn to_diagnostic(&self, object: &Object) -> Diagnostic {
        let (severity, outcome) = match self.effect {
            Effect::Refused => (Severity::Error, "would refuse"),
            Effect::Dropped => (Severity::Warning, "would drop a field of"),
            Effect::Warned => (Severity::Note, "would only warn of"),
            Effect::Unjudged => (Severity::Note, "may refuse"),
        };
        Diagnostic::new(severity, format!("the API server {outcome} {}: {}", object.id(), self.message))
            .help(&self.help)
    }

    pub(super) fn parent_path(&self) -> &[Step] {
        self.path.split_last().map_or(&[], |(_, parent)| parent)
    }

    /// Whether this only restates `earlier`, as a missing field restates its misspelling.
    fn follows_from(&self, earlier: &Self) -> bool {
        let is_beside = self.parent_path() == earlier.parent_path();
        self.path.starts_with(&earlier.path)
            || earlier.path.starts_with(&self.path)
            || (is_beside && (self.kind, earlier.kind) == (ProblemKind::Missing, ProblemKind::UnknownField))
    }
}

/// Everything that is wrong with one write.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// Those that the server would mention come first. The others would be met once these are fixed.
    pub problems: Vec<Problem>,
    /// Whether the CRD has validation rules that these problems keep from running.
    pub(super) skips_rules: bool,
    /// The plural by which the refusal of a policy names the kind.
    pub(super) resource: String,
}

impl From<Vec<Problem>> for Verdict {
    fn from(mut problems: Vec<Problem>) -> Self {
        problems.sort_by_key(|problem| (!problem.is_refused(), problem.phase));
        let is_cause = |problem: &&Problem| problem.is_refused() && problem.phase < Phase::Validation;
        let causes: Vec<Problem> = problems.iter().take_while(is_cause).cloned().collect();
        problems.retain(|later| !causes.iter().any(|cause| cause.phase < later.phase && later.follows_from(cause)));
        Self { problems, ..Self::default() }
    }
}

impl Verdict {
    pub fn is_refused(&self) -> bool {
        self.problems.iter().any(Problem::is_refused)
    }

    /// This verdict of the policies, with the remarks of the checks that the write passed before.
    #[must_use]
    pub fn after(mut self, passed: Self) -> Self {
        self.problems.extend(passed.problems);
        self
    }

    /// The error that the writer of `object` would get. Empty when the write succeeds.
    pub fn server_message(&self, object: &Object) -> String {
        const SKIPPED_RULES: &str = "<nil>: Invalid value: null: some validation rules were not checked because the \
            object was invalid; correct the existing errors to complete validation";
        let Some(first) = self.problems.iter().find(|problem| problem.is_refused()) else { return String::new() };
        let mentioned = self.problems.iter().filter(|problem| problem.is_refused() && problem.phase == first.phase);
        let mut causes: Vec<&str> = mentioned.map(|problem| problem.message.as_str()).collect();
        causes.dedup();

        let (group, kind, name) = (&object.id().kind.group, object.kind(), object.name());
        let version = object.api_version().rsplit('/').next().unwrap_or_default();
        let full_kind = format!("{group}/{version}, Kind={kind}");
        let identity = format!("{}/{name}; {full_kind}", object.metadata()["namespace"].as_str().unwrap_or_default());
        match first.phase {
            Phase::Request | Phase::Storage => first.message.clone(),
            Phase::Policy => format!("{} {name:?} is forbidden: {}", self.resource, first.message),
            Phase::Patch => {
                let heading = if causes.len() > 1 { "errors:\n  " } else { "" };
                format!("failed to create typed patch object ({identity}): {heading}{}", causes.join("\n  "))
            }
            Phase::Decoding(Method::Apply { .. }) => format!(
                "failed to convert new object ({identity}) to proper version: unable to convert unstructured object \
                 to {full_kind}: {}",
                first.message
            ),
            Phase::Decoding(Method::Put) => {
                format!("{kind} in version {version:?} cannot be handled as a {kind}: {}", first.message)
            }
            Phase::Validation => {
                causes.extend(self.skips_rules.then_some(SKIPPED_RULES));
                let dot = if group.is_empty() { "" } else { "." };
                let list = if causes.len() > 1 { format!("[{}]", causes.join(", ")) } else { causes.concat() };
                format!("{kind}{dot}{group} {name:?} is invalid: {list}")
            }
        }
    }
}

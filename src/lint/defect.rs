//! What exactly is wrong, as data. A finding has it as the cause of its diagnostic, for whatever mends it.

use super::probe::execution_error;
use crate::cluster::admission::ProblemKind;
use crate::cluster::rbac::ServiceAccount;
use crate::cluster::{GroupKind, Object, ObjectId};
use crate::gotemplate::{ExecError, ExecErrorKind};
use crate::operator::Failure;
use crate::source::Span;
use crate::text::nearest;
use crate::value::{Step, Str, Value};

/// Each span lies in the text of the template as it was parsed, and is not yet followed back to its file.
#[derive(Clone, Debug, PartialEq)]
pub enum Defect {
    /// A template stopped at this field of a chain, such as `.b` in `.a.b.c`, as the key is absent or its map is null.
    AbsentKey {
        field: Span,
        /// A key of the map that is spelt much like it.
        likely: Option<Str>,
        is_map_nil: bool,
    },
    /// A template stopped at this call or argument, as a value that it needs is absent.
    AbsentValue {
        expression: Span,
    },
    Unquoted {
        printer: Printer,
        placement: Placement,
    },
    /// The name of a function that hides bad input, and the one that fails on it.
    LenientCall {
        name: Span,
        strict: &'static str,
    },
    /// An action whose `{{-` or `-}}` joins `---` to the text beside it.
    TrimMarker {
        action: Span,
        marker: &'static str,
    },
    Unformatted {
        action: Span,
        notation: Notation,
    },
    /// Roles and bindings that lack `helm.sh/resource-policy: keep`.
    NotKept(Vec<ObjectId>),
    MissingGrant(MissingGrant),
    /// A definition whose `sync.mode` is `off`.
    SyncOff(ObjectId),
    UnknownSchema(GroupKind),
}

impl Defect {
    /// For a render that stopped for want of a key or a value.
    pub(super) fn of_absence(error: &ExecError) -> Self {
        let span = error.span.clone();
        match &error.kind {
            ExecErrorKind::MissingKey { read, keys, .. } => {
                let likely = nearest(&read.key.to_str(), keys.iter().filter_map(Str::as_str)).map(Str::from);
                Self::AbsentKey { field: span, likely, is_map_nil: false }
            }
            ExecErrorKind::NilData(_) | ExecErrorKind::NilField(_) => {
                Self::AbsentKey { field: span, likely: None, is_map_nil: true }
            }
            _ => Self::AbsentValue { expression: span },
        }
    }

    /// What a failure may come from, where no probe says so.
    pub(super) fn of_failure(failure: &Failure) -> Option<Self> {
        if let Failure::Refused { object, problem, .. } = failure {
            return if problem.kind == ProblemKind::WrongType {
                Self::of_mistyped(object, &problem.path)
            } else {
                None
            };
        }
        let is_absence = |error: &&ExecError| match &error.kind {
            ExecErrorKind::MissingKey { .. } | ExecErrorKind::NilData(_) | ExecErrorKind::NilField(_) => true,
            ExecErrorKind::WrongType { found, .. } => found.as_ref().is_some_and(Value::is_nil),
            ExecErrorKind::Call { function, .. } => ["index", "dig", "len"].contains(function),
            _ => false,
        };
        execution_error(failure).filter(is_absence).map(Self::of_absence)
    }

    /// For a field that is no string, and that an action printed.
    fn of_mistyped(object: &Object, field: &[Step]) -> Option<Self> {
        object.value().at(field).filter(|value| !value.is_nil() && value.as_string().is_none())?;
        let action = object.locate(field).value.origin().filter(|site| site.text().starts_with("{{"))?;
        Some(Self::Unquoted { printer: Printer::Action(action), placement: Placement::Whole })
    }

    /// Its place in a template. `None` for a defect of objects.
    pub const fn span(&self) -> Option<&Span> {
        match self {
            Self::AbsentKey { field: span, .. }
            | Self::AbsentValue { expression: span }
            | Self::LenientCall { name: span, .. }
            | Self::TrimMarker { action: span, .. }
            | Self::Unformatted { action: span, .. } => Some(span),
            Self::Unquoted { printer, .. } => Some(printer.span()),
            _ => None,
        }
    }

    /// Whether two defects of objects are, at least in part, the same.
    pub fn shares_subject(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::NotKept(one), Self::NotKept(other)) => one.iter().any(|object| other.contains(object)),
            (Self::MissingGrant(one), Self::MissingGrant(other)) => {
                (&one.account, &one.group, &one.resource) == (&other.account, &other.group, &other.resource)
            }
            _ => self == other,
        }
    }
}

/// What puts a value into YAML text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Printer {
    /// From `{{` to `}}`.
    Action(Span),
    /// A command such as `printf "owner: %s" $name`, which builds lines of YAML around the value.
    Call(Span),
}

impl Printer {
    pub const fn span(&self) -> &Span {
        match self {
            Self::Action(span) | Self::Call(span) => span,
        }
    }
}

/// Where a printed value stands in the YAML around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// It is a whole key or value, every time that it is printed.
    Whole,
    /// The same, after `indent` or `nindent` has put white space before it.
    Indented,
    /// It is all that stands between two quotes.
    Quoted,
    /// It is a part of a longer scalar.
    Part,
    /// It is in a `|` or `>` scalar, which a line break in it ends.
    BlockScalar,
    /// It is the text of a list or a mapping.
    Fragment,
}

/// Go's own way to print a value, which is neither YAML nor JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Map,
    List,
    Nil,
    FormatError,
    Exponent,
}

/// The least that an account needs on one resource, beyond what it has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MissingGrant {
    pub account: ServiceAccount,
    pub group: Str,
    pub resource: Str,
    pub cluster_verbs: Vec<&'static str>,
    /// The verbs that it needs only in `namespaces`.
    pub namespace_verbs: Vec<&'static str>,
    pub namespaces: Vec<String>,
}

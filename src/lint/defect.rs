//! What exactly is wrong, as data. A finding has it as the cause of its diagnostic, for whatever mends it.

use crate::cluster::rbac::ServiceAccount;
use crate::cluster::{GroupKind, ObjectId};
use crate::gotemplate::{ExecError, ExecErrorKind};
use crate::source::Span;
use crate::value::Str;

/// Each span lies in the text of the template as it was parsed, and is not yet followed back to its file.
#[derive(Clone, Debug, PartialEq)]
pub enum Defect {
    /// A template stopped at this field of a chain, such as `.b` in `.a.b.c`, as the key is absent or its map is null.
    AbsentKey {
        field: Span,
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
        match error.kind {
            ExecErrorKind::MissingKey { .. } | ExecErrorKind::NilData(_) | ExecErrorKind::NilField(_) => {
                Self::AbsentKey { field: span }
            }
            _ => Self::AbsentValue { expression: span },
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

//! What is wrong with a value, in Helm's words.

use std::fmt;

use boon::{ErrorKind, InstanceToken, ValidationError};

use crate::value::{FieldPath, Step};

/// One way in which values break a schema.
#[derive(Clone, Debug)]
pub struct Violation {
    /// From the top of the values of the chart that has the schema.
    pub path: FieldPath,
    /// In Helm's words.
    pub problem: String,
    /// The keys of the mapping at `path` that the schema does not allow.
    pub unknown_keys: Vec<String>,
    /// Where the rule stands in the schema.
    pub rule: FieldPath,
    /// Why each alternative of a `oneOf` or the like failed.
    pub causes: Vec<Self>,
}

/// As Helm lists it, on a new line: `- at '/a/0': problem`, with its causes indented below.
impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tokens = self.path.iter().map(|step| match step {
            Step::Key(key) => format!("/{}", key.to_str().replace('~', "~0").replace('/', "~1")),
            Step::Index(index) => format!("/{index}"),
        });
        write!(f, "\n- at '{}': {}", tokens.collect::<String>(), self.problem)?;
        self.causes.iter().try_for_each(|cause| f.write_str(&cause.to_string().replace('\n', "\n  ")))
    }
}

pub fn instance_path(error: &ValidationError) -> FieldPath {
    let steps = error.instance_location.tokens.iter().map(|token| match token {
        InstanceToken::Prop(key) => Step::from(key.as_ref()),
        InstanceToken::Item(index) => Step::Index(*index),
    });
    FieldPath(steps.collect())
}

/// The problem in the words of Helm's validator, which differ in places from those of ours.
pub fn describe(kind: &ErrorKind) -> String {
    let bound = |keyword, got: &dyn ToString, want: &dyn ToString| {
        format!("{keyword}: got {}, want {}", got.to_string(), want.to_string())
    };
    match kind {
        ErrorKind::Type { got, want } => {
            format!("got {got}, want {}", want.iter().map(|name| name.to_string()).collect::<Vec<_>>().join(" or "))
        }
        ErrorKind::Required { want } if want.len() == 1 => kind.to_string().replacen("properties", "property", 1),
        ErrorKind::AdditionalProperties { .. } => kind.to_string().replacen("lProperties", "l properties", 1),
        ErrorKind::Minimum { got, want } => bound("minimum", got, want),
        ErrorKind::Maximum { got, want } => bound("maximum", got, want),
        ErrorKind::ExclusiveMinimum { got, want } => bound("exclusiveMinimum", got, want),
        ErrorKind::ExclusiveMaximum { got, want } => bound("exclusiveMaximum", got, want),
        ErrorKind::MultipleOf { got, want } => bound("multipleOf", got, want),
        ErrorKind::MinLength { got, want } => bound("minLength", got, want),
        ErrorKind::MaxLength { got, want } => bound("maxLength", got, want),
        ErrorKind::MinItems { got, want } => bound("minItems", got, want),
        ErrorKind::MaxItems { got, want } => bound("maxItems", got, want),
        ErrorKind::MinProperties { got, want } => bound("minProperties", got, want),
        ErrorKind::MaxProperties { got, want } => bound("maxProperties", got, want),
        ErrorKind::Not | ErrorKind::AllOf | ErrorKind::AnyOf | ErrorKind::OneOf(_) => {
            format!("'{}", kind.to_string().replacen(' ', "' ", 1))
        }
        _ => kind.to_string(),
    }
}

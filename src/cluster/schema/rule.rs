//! The validation rules of a custom kind: `x-kubernetes-validations`.

use std::sync::OnceLock;

use super::Program;
use crate::value::{FieldPath, Value};

#[derive(Debug)]
pub struct Rule {
    pub test: Test,
    /// What the server says when the rule does not hold, if the CRD says.
    pub message: Option<String>,
    pub reason: Reason,
    /// The field to blame, from the node that has the rule.
    pub field_path: FieldPath,
}

#[derive(Debug)]
pub enum Test {
    Cel(Box<CelRule>),
    /// A rule of a CRD that we know, written in Rust.
    Coded {
        /// Where the fault is, from the node that has the rule, or `None` when the rule holds.
        fault: fn(&Value) -> Option<FieldPath>,
        help: &'static str,
    },
}

/// The kind of error that a broken rule is reported as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reason {
    #[default]
    Invalid,
    Forbidden,
    Required,
    Duplicate,
}

#[derive(Debug)]
pub struct CelRule {
    pub text: String,
    /// Whether a rule that reads `oldSelf` also runs when there is no old value.
    pub is_old_self_optional: bool,
    message_text: Option<String>,
    program: OnceLock<Option<Program>>,
}

impl Rule {
    pub(super) fn parse(rule: &Value) -> Option<Self> {
        let text = |key: &str| rule[key].as_str().map(str::trim).filter(|text| !text.is_empty()).map(String::from);
        let cel = CelRule {
            text: text("rule")?,
            is_old_self_optional: rule["optionalOldSelf"].as_bool() == Some(true),
            message_text: text("messageExpression"),
            program: OnceLock::new(),
        };
        let reason = match rule["reason"].as_str() {
            Some("FieldValueForbidden") => Reason::Forbidden,
            Some("FieldValueRequired") => Reason::Required,
            Some("FieldValueDuplicate") => Reason::Duplicate,
            _ => Reason::Invalid,
        };
        let field_path = rule["fieldPath"].as_str().and_then(FieldPath::parse).unwrap_or_default();
        Some(Self { test: Test::Cel(Box::new(cel)), message: text("message"), reason, field_path })
    }
}

impl CelRule {
    /// `None` when it cannot be run here.
    pub fn program(&self) -> Option<&Program> {
        self.program.get_or_init(|| Program::compile(&self.text)).as_ref()
    }

    /// Whether it compares an object with its earlier self.
    pub fn is_transition(&self) -> bool {
        self.program().map_or_else(|| self.text.contains("oldSelf"), |program| program.reads_old_self)
    }

    pub fn message_program(&self) -> Option<Program> {
        Program::compile(self.message_text.as_ref()?)
    }
}

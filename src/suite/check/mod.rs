//! Assertions: how each is written, and when it holds.

mod assertion;
mod changes;
mod checker;
mod expression;
mod failures;
mod field;
mod head;
mod lint;
mod operand;
mod pattern;
mod undeclared;
mod unique;

pub(super) use assertion::Assertion;
pub(super) use checker::Checker;
pub(super) use undeclared::{undeclared, unknown_parameters};

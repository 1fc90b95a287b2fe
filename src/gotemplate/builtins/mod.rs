//! The functions that every Go template has, less the few that the executor runs itself.

mod collections;
mod compare;
mod escape;

pub(super) use collections::{item_at, key_of};

use super::{Context, Functions, InlineOp, Operand, Rest, fmt};

pub(super) fn register(functions: &mut Functions) {
    functions
        .add_as(InlineOp::Not, "not", |context: &mut Context, value: &Operand| !context.is_true(value))
        .add("print", |context: &mut Context, values: Rest| fmt::sprint(context, values))
        .add("println", |context: &mut Context, values: Rest| fmt::sprintln(context, values))
        .add("printf", |context: &mut Context, format: &[u8], values: Rest| fmt::sprintf(context, format, values))
        .add("len", collections::len)
        .add("slice", collections::slice)
        .add_as(InlineOp::Compare { wants_equal: true }, "eq", compare::eq)
        .add_as(InlineOp::Compare { wants_equal: false }, "ne", compare::ne)
        .add("lt", compare::lt)
        .add("le", compare::le)
        .add("gt", compare::gt)
        .add("ge", compare::ge)
        .add("html", escape::html)
        .add("js", escape::js)
        .add("urlquery", escape::urlquery);
}

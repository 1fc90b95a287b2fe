//! A CEL expression, parsed and put into a form that the `cel` crate evaluates correctly.

use cel::IdedExpr;
use cel::common::ast::operators::{
    CONDITIONAL, EQUALS, INDEX, LOGICAL_AND, LOGICAL_OR, NOT_EQUALS, OPT_INDEX, OPT_SELECT,
};
use cel::common::ast::{CallExpr, EntryExpr, Expr, LiteralValue, SelectExpr};
use cel::parser::Parser;

#[derive(Debug, Default)]
pub struct Program {
    pub expression: IdedExpr,
    pub reads_old_self: bool,
    /// Whether it has a macro such as `all` or `exists`.
    pub has_loop: bool,
    /// Whether it has an `==` or `!=` of which neither side is plainly a scalar.
    pub may_compare_collections: bool,
    /// Whether an error in one of its loops means that it is not true, whatever the later items are.
    pub is_untrue_on_error: bool,
    /// Each chain of fields that it selects from a variable, such as `object`, `spec`, `replicas`.
    pub selections: Vec<Vec<String>>,
}

impl Program {
    /// `None` when it does not parse, or has a part that the crate cannot run.
    pub fn compile(text: &str) -> Option<Self> {
        let mut expression = Parser::new().enable_optional_syntax(true).parse(text).ok()?;
        let mut program = Self { is_untrue_on_error: is_untrue_on_error(&expression), ..Self::default() };
        program.prepare(&mut expression)?;
        Some(Self { expression, ..program })
    }

    /// Turns each field selection into an index, because the crate fails `a.?b` and takes `a.?b.c` for `false`.
    fn prepare(&mut self, part: &mut IdedExpr) -> Option<()> {
        self.selections.extend(selection(part).filter(|chain| chain.len() > 1));
        if let Expr::Select(select) = &mut part.expr {
            part.expr = as_index(std::mem::take(select));
        }
        let children: Vec<&mut IdedExpr> = match &mut part.expr {
            Expr::Call(call) => {
                if call.func_name == OPT_SELECT {
                    call.func_name = OPT_INDEX.into();
                }
                let compares = [EQUALS, NOT_EQUALS].contains(&call.func_name.as_str());
                self.may_compare_collections |= compares && !call.args.iter().any(is_scalar);
                call.target.as_deref_mut().into_iter().chain(&mut call.args).collect()
            }
            Expr::Comprehension(each) => {
                self.has_loop = true;
                each.loop_cond = while_within_budget(std::mem::take(&mut each.loop_cond));
                vec![&mut each.iter_range, &mut each.loop_step]
            }
            Expr::List(list) => list.elements.iter_mut().collect(),
            Expr::Map(map) => {
                let pairs = map.entries.iter_mut().map(|entry| match &mut entry.expr {
                    EntryExpr::MapEntry(entry) => Some([&mut entry.key, &mut entry.value]),
                    EntryExpr::StructField(_) => None,
                });
                pairs.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect()
            }
            Expr::Ident(name) => {
                self.reads_old_self |= name == "oldSelf";
                Vec::new()
            }
            Expr::Literal(_) | Expr::Select(_) => Vec::new(),
            // The crate panics on these.
            Expr::Struct(_) | Expr::Unspecified => return None,
        };
        children.into_iter().try_for_each(|child| self.prepare(child))
    }
}

/// `condition ? @takeTurn() : false`.
fn while_within_budget(condition: IdedExpr) -> IdedExpr {
    let id = condition.id;
    let call =
        |name: &str, args| IdedExpr { id, expr: Expr::Call(CallExpr { func_name: name.into(), target: None, args }) };
    let stop = IdedExpr { id, expr: Expr::Literal(LiteralValue::Boolean(false.into())) };
    call(CONDITIONAL, vec![condition, call(super::TAKE_TURN, Vec::new()), stop])
}

/// `a.b` becomes `a['b']`, and `has(a.b)` becomes `a[?'b'].hasValue()`.
fn as_index(SelectExpr { operand, field, test }: SelectExpr) -> Expr {
    let id = operand.id;
    let key = IdedExpr { id, expr: Expr::Literal(LiteralValue::String(field.into())) };
    let operator = if test { OPT_INDEX } else { INDEX };
    let index = Expr::Call(CallExpr { func_name: operator.into(), target: None, args: vec![*operand, key] });
    if !test {
        return index;
    }
    let target = Some(Box::new(IdedExpr { id, expr: index }));
    Expr::Call(CallExpr { func_name: "hasValue".into(), target, args: Vec::new() })
}

fn selection(part: &IdedExpr) -> Option<Vec<String>> {
    let (operand, field) = match &part.expr {
        Expr::Ident(name) => return Some(vec![name.clone()]),
        Expr::Select(select) => (&*select.operand, select.field.clone()),
        Expr::Call(call) if [INDEX, OPT_INDEX, OPT_SELECT].contains(&call.func_name.as_str()) => match &call.args[..] {
            [operand, IdedExpr { expr: Expr::Literal(LiteralValue::String(key)), .. }] => (operand, key.inner().into()),
            _ => return None,
        },
        _ => return None,
    };
    Some([selection(operand)?, vec![field]].concat())
}

/// A later item can turn the error of an `all` only into `false`, and `&&`, `||` and `?:` pass that on.
fn is_untrue_on_error(part: &IdedExpr) -> bool {
    match &part.expr {
        Expr::Comprehension(each) => {
            let is_all = matches!(&each.loop_step.expr, Expr::Call(step) if step.func_name == LOGICAL_AND);
            is_all && !has_loop(&each.iter_range) && is_untrue_on_error(&each.loop_step)
        }
        Expr::Call(call) => match (call.func_name.as_str(), &call.args[..]) {
            (LOGICAL_AND | LOGICAL_OR, operands) => operands.iter().all(is_untrue_on_error),
            (CONDITIONAL, [test, branches @ ..]) => !has_loop(test) && branches.iter().all(is_untrue_on_error),
            _ => !has_loop(part),
        },
        _ => !has_loop(part),
    }
}

fn has_loop(part: &IdedExpr) -> bool {
    let mut program = Program::default();
    program.prepare(&mut part.clone()).is_none() || program.has_loop
}

fn is_scalar(operand: &IdedExpr) -> bool {
    match &operand.expr {
        Expr::Literal(_) => true,
        Expr::Select(select) => select.test,
        Expr::Call(call) => call.func_name == "size",
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use proptest::proptest;

    use super::*;

    #[test]
    fn what_the_crate_cannot_run_does_not_compile() {
        for text in ["Thing{a: 1} == self", "[Thing{}]", "self.", "self.all(a, b, c, d)(", "'", ""] {
            assert!(Program::compile(text).is_none(), "{text}");
        }
    }

    proptest! {
        #[test]
        fn malformed_text_is_no_program(text in r#"(self|has|all|1|1u|0x|'a'|"|\\|é|[-.?,:!&|=(){}\[\] ]){0,10}"#) {
            assert!(Program::compile(&format!("({text}\n)) #")).is_none());
        }
    }
}

//! Finds the [`Shortcut`] of a pipeline.

use crate::gotemplate::InlineOp;
use crate::gotemplate::ast::{Command, Expression, ExpressionKind, MAX_SHORTCUT_DEPTH, Pipeline, Shortcut};
use crate::value::{List, Map};

impl Pipeline {
    pub(super) fn with_shortcut(self) -> Self {
        Self { shortcut: Shortcut::of(&self), ..self }
    }
}

impl Shortcut {
    /// `None` for a pipeline that does more than read, or that calls nothing and so is quick as it is.
    fn of(pipeline: &Pipeline) -> Option<Box<Self>> {
        let is_plain = pipeline.sole_expression().is_some_and(|sole| !matches!(sole.kind, ExpressionKind::Pipeline(_)));
        if is_plain || pipeline.is_assignment {
            return None;
        }
        Self::of_commands(&pipeline.commands, MAX_SHORTCUT_DEPTH).map(Box::new)
    }

    fn of_commands(commands: &[Command], depth_left: usize) -> Option<Self> {
        let (Command { head, arguments, .. }, earlier) = commands.split_last()?;
        let depth_left = depth_left.checked_sub(1)?;
        if arguments.is_empty() && earlier.is_empty() {
            return Self::of_expression(head, depth_left);
        }
        let ExpressionKind::Function(function) = &head.kind else { return None };
        let inline_op = function.inline_op()?;
        let written = arguments.iter().map(|argument| Self::of_expression(argument, depth_left));
        let piped = (!earlier.is_empty()).then(|| Self::of_commands(earlier, depth_left));
        // Go evaluates a piped value even where the result is already known.
        if piped.is_some() && matches!(inline_op, InlineOp::ShortCircuit { .. }) {
            return None;
        }
        Self::of_call(inline_op, written.chain(piped).collect::<Option<_>>()?)
    }

    fn of_expression(expression: &Expression, depth_left: usize) -> Option<Self> {
        let depth_left = depth_left.checked_sub(1)?;
        Some(match &expression.kind {
            ExpressionKind::Literal(value) => Self::Constant(value.clone()),
            ExpressionKind::Number(number) => Self::Constant(number.value.clone()?),
            ExpressionKind::Dot => Self::Dot,
            ExpressionKind::Variable(variable) => Self::Variable(variable.binding.clone()),
            ExpressionKind::Chain(chain) => {
                Self::Fields(Self::of_expression(&chain.receiver, depth_left)?.into(), chain.fields.clone())
            }
            ExpressionKind::Function(function) => Self::of_call(function.inline_op()?, Vec::new())?,
            ExpressionKind::Pipeline(inner) if inner.variables.is_empty() => {
                Self::of_commands(&inner.commands, depth_left)?
            }
            ExpressionKind::Pipeline(_) | ExpressionKind::Nil => return None,
        })
    }

    fn of_call(inline_op: InlineOp, mut operands: Vec<Self>) -> Option<Self> {
        Some(match (inline_op, operands.len()) {
            (InlineOp::NewMap, 0) => Self::Empty(Map::default().into()),
            (InlineOp::NewList, 0) => Self::Empty(List::default().into()),
            (InlineOp::Not, 1) => Self::Not(operands.pop()?.into()),
            (InlineOp::Index, _) => Self::Index(operands.try_into().ok()?),
            (InlineOp::HasKey, _) => Self::HasKey(operands.try_into().ok()?),
            (InlineOp::Fallback, _) => Self::Fallback(operands.try_into().ok()?),
            (InlineOp::Compare { wants_equal }, _) => {
                Self::Compare { operands: operands.try_into().ok()?, wants_equal }
            }
            (InlineOp::ShortCircuit { stops_at }, 1..) => Self::ShortCircuit { operands, stops_at },
            _ => return None,
        })
    }
}

//! A second form of the pipelines that only read, such as `index (default dict .labels) "team" | eq "a"`.
//!
//! Loops over a whole cluster spend their time in these. They make nothing and change nothing, so the executor can
//! answer them with references alone, and start again the ordinary way when it meets anything unusual.

use super::{Binding, Command, Expression, ExpressionKind, Field, Pipeline};
use crate::gotemplate::InlineOp;
use crate::value::{List, Map, Value};

/// How deep the terms of a shortcut nest at most, which bounds its recursion.
pub(in crate::gotemplate) const DEEPEST_SHORTCUT: usize = 16;

#[derive(Debug)]
pub(in crate::gotemplate) enum Shortcut {
    Constant(Value),
    /// What `dict` or `list` makes of no arguments. It serves every render, so nothing may keep it.
    Empty(Value),
    Dot,
    Variable(Binding),
    Fields(Box<Self>, Vec<Field>),
    Not(Box<Self>),
    Index(Box<[Self; 2]>),
    HasKey(Box<[Self; 2]>),
    Fallback(Box<[Self; 2]>),
    Compare {
        operands: Box<[Self; 2]>,
        wants_equal: bool,
    },
    ShortCircuit {
        operands: Vec<Self>,
        stops_at: bool,
    },
}

impl Pipeline {
    pub(in crate::gotemplate) fn with_shortcut(self) -> Self {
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
        Self::of_commands(&pipeline.commands, DEEPEST_SHORTCUT).map(Box::new)
    }

    fn of_commands(commands: &[Command], room: usize) -> Option<Self> {
        let (Command { head, arguments, .. }, earlier) = commands.split_last()?;
        let room = room.checked_sub(1)?;
        if arguments.is_empty() && earlier.is_empty() {
            return Self::of_expression(head, room);
        }
        let ExpressionKind::Function(function) = &head.kind else { return None };
        let meaning = function.meaning()?;
        let written = arguments.iter().map(|argument| Self::of_expression(argument, room));
        let piped = (!earlier.is_empty()).then(|| Self::of_commands(earlier, room));
        // Go evaluates a piped value even where the result is already known.
        if piped.is_some() && matches!(meaning, InlineOp::ShortCircuit { .. }) {
            return None;
        }
        Self::of_call(meaning, written.chain(piped).collect::<Option<_>>()?)
    }

    fn of_expression(expression: &Expression, room: usize) -> Option<Self> {
        let room = room.checked_sub(1)?;
        Some(match &expression.kind {
            ExpressionKind::Literal(value) => Self::Constant(value.clone()),
            ExpressionKind::Number(number) => Self::Constant(number.value.clone()?),
            ExpressionKind::Dot => Self::Dot,
            ExpressionKind::Variable(variable) => Self::Variable(variable.binding.clone()),
            ExpressionKind::Chain(chain) => {
                Self::Fields(Self::of_expression(&chain.receiver, room)?.into(), chain.fields.clone())
            }
            ExpressionKind::Function(function) => Self::of_call(function.meaning()?, Vec::new())?,
            ExpressionKind::Pipeline(inner) if inner.variables.is_empty() => Self::of_commands(&inner.commands, room)?,
            ExpressionKind::Pipeline(_) | ExpressionKind::Nil => return None,
        })
    }

    fn of_call(meaning: InlineOp, mut operands: Vec<Self>) -> Option<Self> {
        Some(match (meaning, operands.len()) {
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

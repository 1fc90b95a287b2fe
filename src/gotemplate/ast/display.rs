//! Actions as Go quotes them in its messages, with the spacing made regular.

use std::fmt::{Display, Formatter, Result};

use super::{Command, Expression, ExpressionKind, Invocation, Pipeline};
use crate::gotemplate::fmt::quote;

impl Display for Invocation {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{{{{template {}", quote(&self.name))?;
        if let Some(data) = &self.data {
            write!(f, " {data}")?;
        }
        f.write_str("}}")
    }
}

impl Display for Pipeline {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        if !self.variables.is_empty() {
            write_separated(f, self.variables.iter().map(|variable| variable.span.text()), ", ")?;
            f.write_str(if self.is_assignment { " = " } else { " := " })?;
        }
        write_separated(f, &self.commands, " | ")
    }
}

impl Display for Command {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write_separated(f, self.words().map(Word), " ")
    }
}

/// A pipeline that stands alone loses its parentheses.
impl Display for Expression {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match &self.kind {
            ExpressionKind::Pipeline(pipeline) => pipeline.fmt(f),
            ExpressionKind::Chain(chain) => {
                Word(&chain.receiver).fmt(f)?;
                chain.fields.iter().try_for_each(|field| f.write_str(field.span.text()))
            }
            _ => f.write_str(self.span.text()),
        }
    }
}

/// An expression inside a larger one.
struct Word<'a>(&'a Expression);

impl Display for Word<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match &self.0.kind {
            ExpressionKind::Pipeline(pipeline) => write!(f, "({pipeline})"),
            _ => self.0.fmt(f),
        }
    }
}

fn write_separated(f: &mut Formatter<'_>, items: impl IntoIterator<Item: Display>, separator: &str) -> Result {
    items.into_iter().enumerate().try_for_each(|(index, item)| {
        f.write_str(if index == 0 { "" } else { separator })?;
        item.fmt(f)
    })
}

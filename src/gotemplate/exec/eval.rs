//! Pipelines, commands and expressions.

use super::call::Call;
use super::{ExecError, ExecErrorKind, Executor, Result, Site};
use crate::gotemplate::Operand;
use crate::gotemplate::ast::{Command, Expression, ExpressionKind, Number, Pipeline, Variable};
use crate::gotemplate::trace::Tracer;

impl<'a, T: Tracer> Executor<'a, T> {
    /// The value of a pipeline, which its variables then have too.
    #[inline]
    pub(super) fn eval_and_bind(&mut self, pipeline: &'a Pipeline, dot: &Operand<'a>) -> Result<Operand<'a>> {
        let value = self.eval_pipeline(pipeline, dot)?;
        for variable in &pipeline.variables {
            self.bind(pipeline, variable, value.clone())?;
        }
        Ok(value)
    }

    /// Gives `value` to the variable of an action, or back if it has none.
    #[inline]
    pub(super) fn bind_or_return(&mut self, pipeline: &Pipeline, value: Operand<'a>) -> Result<Option<Operand<'a>>> {
        match pipeline.variables.first() {
            Some(variable) => self.bind(pipeline, variable, value).map(|()| None),
            None => Ok(Some(value)),
        }
    }

    #[inline]
    pub(super) fn bind(&mut self, pipeline: &Pipeline, variable: &Variable, value: Operand<'a>) -> Result<()> {
        if pipeline.is_assignment {
            return self.variables.assign(&variable.binding, value).ok_or_else(|| self.undefined_variable(variable));
        }
        self.variables.declare(&variable.binding, value);
        Ok(())
    }

    pub(super) fn eval_pipeline(&mut self, pipeline: &'a Pipeline, dot: &Operand<'a>) -> Result<Operand<'a>> {
        self.site = Site::Pipeline(pipeline);
        let mut piped = None;
        for command in &pipeline.commands {
            piped = Some(Operand { is_boxed: false, ..self.eval_command(command, piped, dot)? });
        }
        Ok(piped.unwrap_or_default())
    }

    #[inline]
    fn eval_command(
        &mut self,
        command: &'a Command,
        piped: Option<Operand<'a>>,
        dot: &Operand<'a>,
    ) -> Result<Operand<'a>> {
        let Command { head, arguments, .. } = command;
        match &head.kind {
            ExpressionKind::Function(function) => {
                self.site = Site::Expression(head);
                self.eval_call(function, Call { site: Site::Command(command), name: &head.span, arguments, piped }, dot)
            }
            _ if arguments.is_empty() && piped.is_none() => self.eval(head, dot),
            ExpressionKind::Chain(chain) => self.eval_chain_stepwise(head, chain, arguments, piped, dot),
            _ => Err(self.not_a_function(head)),
        }
    }

    /// The value of an expression that is given no arguments.
    #[inline]
    pub(super) fn eval(&mut self, expression: &'a Expression, dot: &Operand<'a>) -> Result<Operand<'a>> {
        self.site = Site::Expression(expression);
        match &expression.kind {
            ExpressionKind::Literal(value) => Ok(value.into()),
            ExpressionKind::Dot => Ok(dot.clone()),
            ExpressionKind::Variable(variable) => self.variable(variable).cloned(),
            ExpressionKind::Chain(chain) => self.eval_chain(expression, chain, dot),
            ExpressionKind::Pipeline(pipeline) => self.eval_parenthesized(pipeline, dot),
            ExpressionKind::Number(number) => self.eval_number(expression, number),
            ExpressionKind::Function(function) => {
                let call = Call { site: self.site, name: &expression.span, arguments: &[], piped: None };
                // Only a function that returns `interface{}` can return nil.
                self.eval_call(function, call, dot).map(|result| Operand { is_boxed: result.is_nil(), ..result })
            }
            ExpressionKind::Nil => Err(self.other_error(&expression.span, format_args!("nil is not a command"))),
        }
    }

    fn eval_parenthesized(&mut self, pipeline: &'a Pipeline, dot: &Operand<'a>) -> Result<Operand<'a>> {
        self.context.budget.descend().map_err(|exceeded| self.exceeded(&pipeline.span, exceeded))?;
        let result = self.eval_and_bind(pipeline, dot);
        self.context.budget.ascend();
        result
    }

    #[inline]
    fn eval_number(&self, expression: &Expression, number: &'a Number) -> Result<Operand<'a>> {
        let overflow = || self.other_error(&expression.span, format_args!("{expression} overflows int"));
        number.value.as_ref().map(Operand::from).ok_or_else(overflow)
    }

    #[inline]
    pub(super) fn variable(&self, variable: &Variable) -> Result<&Operand<'a>> {
        self.variables.get(&variable.binding).ok_or_else(|| self.undefined_variable(variable))
    }

    #[cold]
    fn undefined_variable(&self, variable: &Variable) -> ExecError {
        self.error(&variable.span, ExecErrorKind::UndefinedVariable(variable.span.text().into()))
    }

    #[cold]
    fn not_a_function(&mut self, head: &'a Expression) -> ExecError {
        if !matches!(head.kind, ExpressionKind::Pipeline(_)) {
            self.site = Site::Expression(head);
        }
        if let ExpressionKind::Variable(variable) = &head.kind
            && let Err(undefined) = self.variable(variable)
        {
            return undefined;
        }
        self.error(&head.span, ExecErrorKind::NotCallable(format!("can't give argument to non-function {head}")))
    }
}

//! Pipelines, commands and expressions. Each `eval*` pushes one operand on the stack.

use super::call::WrittenCall;
use super::{ExecError, ExecErrorKind, Executor, Result, Site};
use crate::gotemplate::Operand;
use crate::gotemplate::ast::{Command, Expression, ExpressionKind, Pipeline, Variable};
use crate::gotemplate::trace::Tracer;

impl<'a, T: Tracer> Executor<'a, T> {
    /// The value of a pipeline, which its variables then have too.
    #[inline]
    pub(super) fn value_of(&mut self, pipeline: &'a Pipeline, dot: &Operand<'a>) -> Result<Operand<'a>> {
        self.eval_and_bind(pipeline, dot).map(|()| self.stack.pop())
    }

    #[inline]
    pub(super) fn eval_and_bind(&mut self, pipeline: &'a Pipeline, dot: &Operand<'a>) -> Result<()> {
        let position = self.stack.len();
        self.eval_pipeline(pipeline, dot)?;
        pipeline.variables.iter().try_for_each(|variable| self.bind(pipeline, variable, self.stack[position].clone()))
    }

    #[inline]
    pub(super) fn bind(&mut self, pipeline: &Pipeline, variable: &Variable, value: Operand<'a>) -> Result<()> {
        if pipeline.is_assignment {
            return self.variables.assign(&variable.binding, value).ok_or_else(|| self.undefined_variable(variable));
        }
        self.variables.declare(&variable.binding, value);
        Ok(())
    }

    pub(super) fn eval_pipeline(&mut self, pipeline: &'a Pipeline, dot: &Operand<'a>) -> Result<()> {
        self.site = Site::Pipeline(pipeline);
        let position = self.stack.len();
        for (stage, command) in pipeline.commands.iter().enumerate() {
            self.eval_command(command, stage > 0, dot)?;
            self.stack[position].is_boxed = false;
        }
        Ok(())
    }

    /// A piped value is on the stack, and the command's takes its place.
    #[inline]
    fn eval_command(&mut self, command: &'a Command, is_piped: bool, dot: &Operand<'a>) -> Result<()> {
        let Command { head, arguments, .. } = command;
        match &head.kind {
            ExpressionKind::Function(function) => {
                self.site = Site::Expression(head);
                let call = WrittenCall { site: Site::Command(command), name: &head.span, arguments, is_piped };
                self.eval_call(function, &call, dot).map(|()| self.observe_pushed(&head.span))
            }
            _ if arguments.is_empty() && !is_piped => self.eval(head, dot),
            ExpressionKind::Chain(chain) => self.eval_chain_stepwise(head, chain, arguments, is_piped, dot),
            _ => Err(self.not_a_function(head)),
        }
    }

    /// An expression that is given no arguments.
    #[inline]
    pub(super) fn eval(&mut self, expression: &'a Expression, dot: &Operand<'a>) -> Result<()> {
        self.site = Site::Expression(expression);
        match &expression.kind {
            ExpressionKind::Literal(value) => self.stack.push_borrowed(value, false),
            ExpressionKind::Dot => self.stack.push_copy(dot),
            ExpressionKind::Variable(variable) => match self.variables.get(&variable.binding) {
                Some(value) => self.stack.push_copy(value),
                None => return Err(self.undefined_variable(variable)),
            },
            ExpressionKind::Number(number) => match &number.value {
                Some(value) => self.stack.push_borrowed(value, false),
                None => return Err(self.other_error(&expression.span, format_args!("{expression} overflows int"))),
            },
            ExpressionKind::Chain(chain) => self.eval_chain(expression, chain, dot)?,
            ExpressionKind::Pipeline(pipeline) => self.eval_parenthesized(pipeline, dot)?,
            ExpressionKind::Function(function) => {
                let position = self.stack.len();
                let site = Site::Expression(expression);
                self.eval_call(
                    function,
                    &WrittenCall { site, name: &expression.span, arguments: &[], is_piped: false },
                    dot,
                )?;
                // Only a function that returns `interface{}` can return nil.
                self.stack[position].is_boxed = self.stack[position].is_nil();
            }
            ExpressionKind::Nil => return Err(self.other_error(&expression.span, format_args!("nil is not a command"))),
        }
        // The span of a chain may be that of its only field, which has been observed.
        if !matches!(expression.kind, ExpressionKind::Chain(_)) {
            self.observe_pushed(&expression.span);
        }
        Ok(())
    }

    #[inline]
    fn eval_parenthesized(&mut self, pipeline: &'a Pipeline, dot: &Operand<'a>) -> Result<()> {
        self.context.budget.descend().map_err(|exceeded| self.exceeded(&pipeline.span, exceeded))?;
        let result = self.eval_and_bind(pipeline, dot);
        self.context.budget.ascend();
        result
    }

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

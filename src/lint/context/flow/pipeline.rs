//! Following values through fields and functions.

use super::known::{Known, Tracked};
use super::{Call, Walk};
use crate::gotemplate::ast::{Command, Expression, ExpressionKind, Pipeline};
use crate::source::Span;
use crate::value::{Str, Value};

/// Their result is the same whatever the order of a list that they are given.
const ORDER_INDEPENDENT: &[&str] =
    &["sortAlpha", "len", "has", "mustHas", "hasKey", "empty", "not", "kindIs", "kindOf", "typeIs", "typeOf", "fail"];

/// Called in a loop, they keep the order of its rounds.
const ACCUMULATING: &[&str] =
    &["append", "mustAppend", "push", "mustPush", "prepend", "mustPrepend", "concat", "cat", "print", "printf"];

/// Given constants alone, they make a constant.
const COMBINING: &[&str] = &["list", "tuple", "cat", "print", "printf", "join", "ternary", "toString"];

impl<'a> Walk<'a> {
    pub(super) fn pipeline(&mut self, pipeline: &'a Pipeline, dot: &Tracked) -> Tracked {
        let piped = pipeline.commands.iter().fold(None, |piped, command| Some(self.command(command, piped, dot)));
        piped.unwrap_or_default()
    }

    fn command(&mut self, command: &'a Command, piped: Option<Tracked>, dot: &Tracked) -> Tracked {
        let mut arguments: Vec<_> = command.arguments.iter().map(|argument| self.expression(argument, dot)).collect();
        arguments.extend(piped);
        let ExpressionKind::Function(function) = &command.head.kind else { return self.expression(&command.head, dot) };
        self.call(function.name(), &command.head.span, &arguments)
    }

    fn expression(&mut self, expression: &'a Expression, dot: &Tracked) -> Tracked {
        match &expression.kind {
            ExpressionKind::Literal(Value::Str(text)) => Known::Text(text.clone()).into(),
            ExpressionKind::Nil | ExpressionKind::Literal(_) | ExpressionKind::Number(_) => Known::Constant.into(),
            ExpressionKind::Dot => dot.clone(),
            ExpressionKind::Variable(variable) => self.variable(variable.span.text()).cloned().unwrap_or_default(),
            ExpressionKind::Function(function) => self.call(function.name(), &expression.span, &[]),
            ExpressionKind::Pipeline(pipeline) => self.bound_pipeline(pipeline, dot),
            ExpressionKind::Chain(chain) => {
                let receiver = self.expression(&chain.receiver, dot).known;
                chain.fields.iter().fold(receiver, |map, field| self.field(&map, &field.name, &field.span)).into()
            }
        }
    }

    fn field(&mut self, map: &Known, key: &Str, span: &Span) -> Known {
        match map {
            Known::Root if *key == "parameters" => Known::Parameters,
            Known::ChartValue => Known::ChartValue,
            Known::Root | Known::Unknown if *key == "Values" => Known::ChartValue,
            Known::Parameters => {
                self.facts.reads.push((key.clone(), span.clone()));
                Known::Parameter(key.clone())
            }
            _ => Known::Unknown,
        }
    }

    /// What `index` gives.
    fn indexed<'k>(&mut self, map: &Known, keys: impl IntoIterator<Item = &'k Known>, span: &Span) -> Known {
        keys.into_iter().fold(map.clone(), |map, key| match key {
            Known::Text(key) => self.field(&map, key, span),
            _ => {
                self.use_whole(&map);
                Known::Unknown
            }
        })
    }

    fn call(&mut self, function: &'static str, span: &Span, arguments: &[Tracked]) -> Tracked {
        let known: Vec<_> = arguments.iter().map(|argument| argument.known.clone()).collect();
        let result = self.result_of(function, span, &known);
        self.facts.calls.push(Call { function, span: span.clone(), arguments: known });
        let given = arguments.iter().find_map(|argument| argument.unordered.clone());
        let unordered = match function {
            "keys" | "values" => Some(span.clone()),
            _ if ORDER_INDEPENDENT.contains(&function) => None,
            _ if ACCUMULATING.contains(&function) => given.or_else(|| self.unordered_loop.clone()),
            _ => given,
        };
        Tracked { known: result, unordered, tested: self.tested_by(function, span, arguments) }
    }

    /// The parameters whose truth a call passes on.
    fn tested_by(&mut self, function: &str, span: &Span, arguments: &[Tracked]) -> Vec<Str> {
        match (function, arguments) {
            ("and" | "or" | "not", _) => return arguments.iter().flat_map(Tracked::deciding_parameters).collect(),
            ("default", _) => {}
            ("ternary", [choices @ .., condition]) => {
                let tested = condition.deciding_parameters().into_iter();
                let unused =
                    tested.filter(|name| choices.iter().all(|choice| !choice.deciding_parameters().contains(name)));
                self.facts.conditions.extend(unused.map(|name| (name, span.clone())));
            }
            _ => arguments.iter().for_each(|argument| self.consume(&argument.known)),
        }
        Vec::new()
    }

    fn result_of(&mut self, function: &str, span: &Span, arguments: &[Known]) -> Known {
        match (function, arguments) {
            ("index" | "get", [map, keys @ ..]) => self.indexed(map, keys, span),
            ("dig", [keys @ .., default, map]) => {
                self.use_whole(default);
                self.indexed(map, keys, span)
            }
            ("hasKey" | "set", [Known::Parameters, Known::Text(key), ..]) => {
                self.facts.guarded.insert(key.clone());
                Known::Unknown
            }
            ("default", [_, value @ (Known::Parameters | Known::Parameter(_))]) => value.clone(),
            ("default" | "required" | "toString" | "trim" | "b64dec", [.., Known::ChartValue]) => Known::ChartValue,
            ("fail", _) => Known::Nothing,
            (_, [_, ..]) if COMBINING.contains(&function) && arguments.iter().all(Known::is_constant) => {
                Known::Constant
            }
            _ => {
                let is_write = function == "set" || function.to_lowercase().contains("merge");
                self.facts.extends_parameters |= is_write && arguments.first() == Some(&Known::Parameters);
                arguments.iter().for_each(|argument| self.use_whole(argument));
                Known::Unknown
            }
        }
    }
}

//! Chains of keys, struct fields and methods.

use std::borrow::Cow;

use super::call::WrittenCall;
use super::{ExecError, ExecErrorKind, Executor, FieldRead, Result, Site};
use crate::gotemplate::ast::{Chain, Expression, ExpressionKind, Field};
use crate::gotemplate::reflect::zero_of;
use crate::gotemplate::trace::Tracer;
use crate::gotemplate::{Function, MissingKey, Operand};
use crate::source::Span;
use crate::value::{Element, Map, Str, Value};

impl<'a, T: Tracer> Executor<'a, T> {
    /// The usual chain reads keys that exist from plain maps, and needs no copy of anything on the way.
    pub(super) fn eval_chain(&mut self, expression: &'a Expression, chain: &'a Chain, dot: &Operand<'a>) -> Result<()> {
        let start = match &chain.receiver.kind {
            _ if T::IS_ENABLED => None,
            ExpressionKind::Dot => Some(dot),
            ExpressionKind::Variable(variable) => self.variables.get(&variable.binding),
            _ => None,
        };
        let overlay = &self.context.overlay;
        let unwritten = |map: &'a Map, key: &Str| map.get(key).filter(|_| !overlay.has_written(map));
        if let Some(Operand { value: Cow::Borrowed(start), .. }) = start
            && let Some((value, element)) = self.follow(start, &chain.fields, unwritten)
        {
            self.stack.push_borrowed(value, matches!(element, Element::Interface));
        } else if let Some(start) = start
            && let Some((value, element)) = self.follow(start, &chain.fields, |map, key| overlay.get(map, key))
        {
            self.stack.push(Operand::element(Cow::Owned(value.clone()), element));
        } else {
            self.eval_chain_stepwise(expression, chain, &[], false, dot)?;
        }
        Ok(())
    }

    #[inline]
    fn follow<'v>(
        &self,
        start: &'v Value,
        fields: &[Field],
        get: impl Fn(&'v Map, &Str) -> Option<&'v Value>,
    ) -> Option<(&'v Value, Element)> {
        fields.iter().try_fold((start, Element::Interface), |(receiver, _), field| {
            let map = receiver.as_map().filter(|_| self.find_method(receiver, field).is_none())?;
            Some((get(map, &field.name)?, map.collection_type().element))
        })
    }

    /// Any chain. The arguments are for its last field, which must then be a method.
    pub(super) fn eval_chain_stepwise(
        &mut self,
        expression: &'a Expression,
        chain: &'a Chain,
        arguments: &'a [Expression],
        is_piped: bool,
        dot: &Operand<'a>,
    ) -> Result<()> {
        let site = Site::Expression(expression);
        let first = self.stack.len() - usize::from(is_piped);
        self.site = site;
        let mut value = match &chain.receiver.kind {
            ExpressionKind::Dot => dot.clone(),
            ExpressionKind::Variable(variable) => self.variable(variable)?.clone(),
            _ => self.eval(&chain.receiver, dot).map(|()| self.stack.pop())?,
        };
        if matches!(chain.receiver.kind, ExpressionKind::Dot | ExpressionKind::Variable(_)) {
            self.observe(&chain.receiver.span, Some(&value));
        }
        for (position, field) in chain.fields.iter().enumerate() {
            let is_last = position + 1 == chain.fields.len();
            let (arguments, is_piped) = if is_last { (arguments, is_piped) } else { (&[][..], false) };
            let call = WrittenCall { site, name: &field.span, arguments, is_piped };
            value = match self.find_method(&value, field) {
                Some(method) => {
                    self.eval_method(method, value, &call, dot)?;
                    self.observe_pushed(&field.span);
                    self.stack.pop()
                }
                None => self.read_field(&value, field, &expression.span, call.count() > 0)?,
            };
        }
        self.stack.unwind(first);
        self.stack.push(value);
        Ok(())
    }

    #[inline]
    pub(super) fn find_method(&self, receiver: &Value, field: &Field) -> Option<&'a Function> {
        // Only exported methods can be called, which rules most fields out without a search.
        if field.name.first().is_some_and(u8::is_ascii_uppercase) { self.search_methods(receiver, field) } else { None }
    }

    fn search_methods(&self, receiver: &Value, field: &Field) -> Option<&'a Function> {
        let type_name = receiver.type_name();
        if type_name.starts_with("map[") {
            return None;
        }
        let methods = self.member.functions.methods_of(&type_name);
        methods.iter().map(AsRef::as_ref).find(|method| field.name == method.name())
    }

    fn read_field(
        &mut self,
        receiver: &Operand<'a>,
        field: &Field,
        chain: &Span,
        has_arguments: bool,
    ) -> Result<Operand<'a>> {
        let name = &field.name;
        let kind = match &**receiver {
            Value::Nil if receiver.is_boxed => ExecErrorKind::NilField(FieldRead::new(chain, field)),
            Value::Nil if self.context.settings.missing_key != MissingKey::Error => return Ok(Operand::default()),
            Value::Nil => ExecErrorKind::NilData(FieldRead::new(chain, field)),
            Value::Map(_) if has_arguments => {
                ExecErrorKind::NotCallable(format!("{name} is not a method but has arguments"))
            }
            Value::Map(map) => {
                let entry = self.entry(receiver, map, name, &field.span);
                self.observe(&field.span, entry.as_deref());
                return entry.map_or_else(|| self.missing_entry(map, field, chain), Ok);
            }
            Value::Native(native) if let Some(value) = native.field(&name.to_str()) => {
                if !has_arguments {
                    self.observe(&field.span, Some(&value));
                    return Ok(Operand { is_boxed: value.is_nil(), value: Cow::Owned(value) });
                }
                ExecErrorKind::NotCallable(format!("{name} has arguments but cannot be invoked as function"))
            }
            _ => return Err(self.no_such_field(receiver, field, chain)),
        };
        Err(self.error(&field.span, kind))
    }

    /// The entry that `map`, which is the value of `holder`, has now.
    #[inline]
    pub(super) fn entry(&mut self, holder: &Operand<'a>, map: &Map, key: &Str, span: &Span) -> Option<Operand<'a>> {
        let overlay = &self.context.overlay;
        let entry = if overlay.has_written(map) {
            overlay.get(map, key).cloned().map(Cow::Owned)
        } else {
            holder.part(|map| map.get(key))
        };
        self.record(|recorder| recorder.lookup(map, key, entry.is_some(), span));
        Some(Operand::element(entry?, map.collection_type().element))
    }

    fn missing_entry(&self, map: &Map, field: &Field, chain: &Span) -> Result<Operand<'a>> {
        let element = map.collection_type().element;
        match self.context.settings.missing_key {
            MissingKey::Invalid => Ok(Operand::default()),
            MissingKey::Zero => Ok(Operand::element(Cow::Owned(zero_of(element)), element)),
            MissingKey::Error => {
                let keys = self.context.current(map).keys().cloned().collect();
                let kind = ExecErrorKind::MissingKey { read: FieldRead::new(chain, field), map: map.clone(), keys };
                Err(self.error(&field.span, kind))
            }
        }
    }

    #[cold]
    fn no_such_field(&self, receiver: &Operand, field: &Field, chain: &Span) -> ExecError {
        let fields = if let Value::Native(native) = &**receiver { native.fields() } else { Vec::new() };
        let methods = self.member.functions.methods_of(&receiver.type_name()).iter().map(|method| method.name());
        let kind = ExecErrorKind::NoSuchField {
            read: FieldRead::new(chain, field),
            static_type: receiver.static_type(),
            receiver: Value::clone(receiver),
            members: fields.into_iter().map(|(name, _)| name).chain(methods).collect(),
        };
        self.error(&field.span, kind)
    }
}

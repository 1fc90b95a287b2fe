//! A value as the executor holds it.

use std::borrow::Cow;

use crate::value::{Element, Value};

/// A value, borrowed from the data or the template where that is possible.
///
/// Borrowing keeps threads that range over the same objects from contending for their reference counts.
#[derive(Clone, Debug, Default)]
pub struct Operand<'a> {
    pub(in crate::gotemplate) value: Cow<'a, Value>,
    /// Whether Go would still hold it inside an `interface{}`, as it does the entries of most maps and lists until
    /// they pass through a pipeline. A boxed nil is a null that was found; any other nil is no value at all.
    pub(in crate::gotemplate) is_boxed: bool,
}

impl<'a> From<&'a Value> for Operand<'a> {
    #[inline]
    fn from(value: &'a Value) -> Self {
        Self { value: Cow::Borrowed(value), is_boxed: false }
    }
}

impl From<Value> for Operand<'_> {
    #[inline]
    fn from(value: Value) -> Self {
        Self { value: Cow::Owned(value), is_boxed: false }
    }
}

impl<'a> Operand<'a> {
    /// An item or an entry of a collection whose elements are of this type.
    #[inline]
    pub(in crate::gotemplate) const fn element(value: Cow<'a, Value>, element: Element) -> Self {
        Self { value, is_boxed: matches!(element, Element::Interface) }
    }

    /// The part that `select` finds, borrowed if the whole is.
    #[inline]
    pub(in crate::gotemplate) fn part(&self, select: impl FnOnce(&Value) -> Option<&Value>) -> Option<Cow<'a, Value>> {
        match &self.value {
            Cow::Borrowed(whole) => select(whole).map(Cow::Borrowed),
            Cow::Owned(whole) => select(whole).cloned().map(Cow::Owned),
        }
    }

    /// The type that Go's messages give it.
    pub fn static_type(&self) -> Cow<'static, str> {
        if self.is_boxed { "interface {}".into() } else { self.value.type_name() }
    }
}

impl std::ops::Deref for Operand<'_> {
    type Target = Value;

    #[inline]
    fn deref(&self) -> &Value {
        &self.value
    }
}

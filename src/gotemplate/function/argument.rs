//! The Rust types that stand for Go's parameter types.

use std::marker::PhantomData;

use super::Operand;
use crate::value::{List, Map, Native, Str, Value};

/// The type of a parameter in Go.
#[derive(Clone, Copy, Debug)]
pub enum GoType {
    Any,
    /// What built-in functions take: any value, and whether it is boxed.
    Reflected,
    Bool,
    Int,
    Int64,
    Uint32,
    Float,
    String,
    List,
    Map,
    Native {
        name: &'static str,
        from_integer: Option<fn(i64) -> Value>,
    },
}

impl GoType {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Any => "interface {}",
            Self::Reflected => "reflect.Value",
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Int64 => "int64",
            Self::Uint32 => "uint32",
            Self::Float => "float64",
            Self::String => "string",
            Self::List => "[]interface {}",
            Self::Map => "map[string]interface {}",
            Self::Native { name, .. } => name,
        }
    }

    /// The name of the type in our own help texts.
    pub const fn short_name(self) -> &'static str {
        match self {
            Self::Any | Self::Reflected => "any",
            Self::List => "list",
            Self::Map => "dict",
            _ => self.name(),
        }
    }
}

/// Go's `int`. A bare `i64` is Go's `int64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Int(pub i64);

impl From<Int> for Value {
    fn from(Int(number): Int) -> Self {
        Self::Int(number)
    }
}

/// A [`Native`] that functions take by reference and return by value.
pub trait NativeType: Native {
    /// The type's name in signatures.
    const NAME: &'static str;

    /// For a named integer type such as `time.Duration`, the value that an integer literal stands for.
    const FROM_INTEGER: Option<fn(i64) -> Value> = None;
}

/// A type that a function can take one argument as.
pub trait Argument {
    /// This type, borrowing from the argument for `'a`.
    type Of<'a>;
    const TYPE: GoType;

    /// The executor has checked the type already, so only a nil pointer gives `None`.
    fn from_operand<'a>(operand: &'a Operand<'a>) -> Option<Self::Of<'a>>;
}

macro_rules! arguments {
    ($($rust:ty, $borrowed:ty, $go:ident, $convert:expr;)*) => {$(
        impl Argument for $rust {
            type Of<'a> = $borrowed;
            const TYPE: GoType = GoType::$go;

            #[inline]
            fn from_operand<'a>(operand: &'a Operand<'a>) -> Option<$borrowed> {
                let convert: fn(&'a Operand<'a>) -> Option<$borrowed> = $convert;
                convert(operand)
            }
        }
    )*};
}

arguments! {
    &Value, &'a Value, Any, |operand| Some(&operand.value);
    &Operand<'_>, &'a Operand<'a>, Reflected, Some;
    bool, bool, Bool, |operand| operand.as_bool();
    Int, Int, Int, |operand| operand.as_i64().map(Int);
    i64, i64, Int64, |operand| operand.as_i64();
    u32, u32, Uint32, |operand| operand.as_i64()?.try_into().ok();
    f64, f64, Float, |operand| operand.as_f64();
    &Str, &'a Str, String, |operand| operand.as_string();
    &[u8], &'a [u8], String, |operand| operand.as_string().map(Str::as_bytes);
    &List, &'a List, List, |operand| operand.as_list();
    &Map, &'a Map, Map, |operand| operand.as_map();
}

impl<T: NativeType> Argument for &T {
    type Of<'a> = &'a T;
    const TYPE: GoType = GoType::Native { name: T::NAME, from_integer: T::FROM_INTEGER };

    fn from_operand<'a>(operand: &'a Operand<'a>) -> Option<&'a T> {
        operand.as_native()
    }
}

/// The variadic arguments of a call, as an iterator.
pub struct Rest<'a, T = &'static Value> {
    operands: std::slice::Iter<'a, Operand<'a>>,
    element: PhantomData<fn() -> T>,
}

impl<'a, T: Argument> Rest<'a, T> {
    /// For one function to call another.
    pub fn new(operands: &'a [Operand<'a>]) -> Self {
        Self { operands: operands.iter(), element: PhantomData }
    }

    pub fn is_empty(&self) -> bool {
        self.operands.len() == 0
    }
}

impl<T> Clone for Rest<'_, T> {
    fn clone(&self) -> Self {
        Self { operands: self.operands.clone(), element: PhantomData }
    }
}

impl<'a, T: Argument> Iterator for Rest<'a, T> {
    type Item = T::Of<'a>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        T::from_operand(self.operands.next()?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.operands.size_hint()
    }
}

impl<T: Argument> DoubleEndedIterator for Rest<'_, T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        T::from_operand(self.operands.next_back()?)
    }
}

impl<T: Argument> ExactSizeIterator for Rest<'_, T> {}

/// A type that a function can declare a parameter as: one [`Argument`], or the [`Rest`].
pub trait Parameter {
    type Of<'a>;
    const TYPE: GoType;
    const IS_VARIADIC: bool;

    /// Takes what it stands for from the front of `operands`.
    fn take<'a>(operands: &mut &'a [Operand<'a>]) -> Option<Self::Of<'a>>;
}

impl<T: Argument> Parameter for T {
    type Of<'a> = <T as Argument>::Of<'a>;
    const TYPE: GoType = <T as Argument>::TYPE;
    const IS_VARIADIC: bool = false;

    #[inline]
    fn take<'a>(operands: &mut &'a [Operand<'a>]) -> Option<Self::Of<'a>> {
        T::from_operand(operands.split_off_first()?)
    }
}

impl<T: Argument> Parameter for Rest<'_, T> {
    type Of<'a> = Rest<'a, T>;
    const TYPE: GoType = <T as Argument>::TYPE;
    const IS_VARIADIC: bool = true;

    #[inline]
    fn take<'a>(operands: &mut &'a [Operand<'a>]) -> Option<Rest<'a, T>> {
        Some(Rest::new(std::mem::take(operands)))
    }
}

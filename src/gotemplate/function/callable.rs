//! Turns a typed Rust function into one that takes a template's arguments.

use std::sync::Arc;

use super::argument::Parameter;
use super::{CallError, GoType, Int, NativeType, Operand};
use crate::gotemplate::Context;
use crate::value::{List, Map, Str, Value};

/// A type that a function can return.
pub trait Returned {
    fn into_result(self) -> Result<Value, CallError>;
}

macro_rules! returned {
    ($($rust:ty),*) => {$(
        impl Returned for $rust {
            #[inline]
            fn into_result(self) -> Result<Value, CallError> {
                Ok(self.into())
            }
        }
    )*};
}

returned!(Value, bool, Int, i64, f64, Str, String, &'static str, Vec<u8>, List, Vec<Value>, Map);

impl<T: NativeType> Returned for T {
    fn into_result(self) -> Result<Value, CallError> {
        Ok(Value::Native(Arc::new(self)))
    }
}

impl<T: Returned, E: Into<CallError>> Returned for Result<T, E> {
    #[inline]
    fn into_result(self) -> Result<Value, CallError> {
        self.map_err(Into::into)?.into_result()
    }
}

/// A Rust function that templates can call. `Signature` is inferred, and only keeps the implementations apart.
pub trait Callable<Signature>: Send + Sync + 'static {
    const PARAMETERS: &'static [GoType];
    const IS_VARIADIC: bool;

    fn invoke<'a>(&self, context: &mut Context, operands: &'a [Operand<'a>]) -> Result<Value, CallError>;
}

// Of the two `Fn` bounds, the first infers the parameter types and the second lets them borrow from the arguments.
macro_rules! callable {
    ($($parameter:ident)*) => {
        callable!(@impl () context () $($parameter)*);
        callable!(@impl (Context,) context (context: &mut Context) $($parameter)*);
    };
    (@impl $marker:tt $context:ident ($($passed:ident: $state:ty)?) $($parameter:ident)*) => {
        impl<Function, R: Returned, $($parameter: Parameter),*> Callable<($marker, R, $($parameter),*)> for Function
        where
            Function: Fn($($state,)? $($parameter),*) -> R + Send + Sync + 'static,
            Function: for<'a> Fn($($state,)? $($parameter::Of<'a>),*) -> R,
        {
            const PARAMETERS: &'static [GoType] = &[$($parameter::TYPE),*];
            const IS_VARIADIC: bool = false $(|| $parameter::IS_VARIADIC)*;

            #[inline]
            #[allow(unused_mut, unused_variables, reason = "some signatures need no context or no operands")]
            fn invoke<'a>(&self, $context: &mut Context, mut operands: &'a [Operand<'a>]) -> Result<Value, CallError> {
                let function: &dyn Fn($($state,)? $($parameter::Of<'a>),*) -> R = self;
                function($($passed,)? $($parameter::take(&mut operands).ok_or_else(CallError::nil_pointer)?),*)
                    .into_result()
            }
        }
    };
}

callable!();
callable!(A);
callable!(A B);
callable!(A B C);
callable!(A B C D);
callable!(A B C D E);
callable!(A B C D E F);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gotemplate::{Functions, Rest, Settings, Template};
    use crate::source::Source;

    fn join(context: &mut Context, separator: &[u8], parts: Rest<&Str>) -> Result<Vec<u8>, CallError> {
        context.charge_steps(parts.len())?;
        Ok(parts.map(Str::as_bytes).collect::<Vec<_>>().join(separator))
    }

    #[test]
    fn the_go_signature_follows_from_the_rust_one() {
        let mut functions = Functions::builtins();
        functions.add("join", join).add("count", |Int(start): Int, rest: Rest| Int(start + rest.len() as i64));
        let types = |name| functions.get(name).unwrap().parameters().iter().map(|t| t.name()).collect::<Vec<_>>();
        assert_eq!((types("join"), types("count")), (vec!["string", "string"], vec!["int", "interface {}"]));

        let source = Source::file("t", r#"{{ join "-" "a" "b" }} {{ count 1 nil 2 | printf "%T %[1]v" }}"#);
        let template = Template::parse("t", &source, &Arc::new(functions)).unwrap();
        assert_eq!(template.execute(&Value::Nil, &Settings::default()).unwrap(), b"a-b int 3");
    }
}

//! The functions and methods that templates may call.
//!
//! Each is a plain Rust function, and its Go signature follows from its Rust one:
//!
//! | Go | parameter | result |
//! | --- | --- | --- |
//! | `interface{}` | `&Value` | `Value` |
//! | `string` | `&Str`, `&[u8]` | `Str`, `String`, `&'static str`, `Vec<u8>` |
//! | `bool`, `int`, `int64`, `float64` | `bool`, [`Int`], `i64`, `f64` | the same |
//! | `uint32` | `u32` | |
//! | `map[string]interface{}` | `&Map` | `Map` |
//! | `[]interface{}` | `&List` | `List`, `Vec<Value>` |
//! | a struct or a named type | `&T`, where `T` is a [`NativeType`] | `T` |
//! | `...T` | [`Rest<T>`], where `T` is any of the above; `Rest` alone is `...interface{}` | |
//! | `(T, error)` | | `Result<T, E>`, where `E` converts to a [`CallError`] |
//!
//! A function that needs the render's state takes `&mut Context` first.

mod argument;
mod callable;
mod error;
mod operand;

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use argument::{Argument, GoType, Int, NativeType, Rest};
use callable::Callable;
pub use error::{CallError, NoTemplate};
pub use operand::Operand;

use super::Context;
use crate::value::Value;

pub(super) type Invoke = dyn Fn(&mut Context, &[Operand]) -> Result<Value, CallError> + Send + Sync;

pub(super) enum Body {
    Rust(Box<Invoke>),
    Intrinsic(Intrinsic),
}

/// A built-in function that the executor runs itself, as it needs more than the values of its arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Intrinsic {
    /// `and` and `or`, which evaluate no argument after the first whose truth is `stops_at`.
    ShortCircuit { stops_at: bool },
    /// Borrows its result from its argument.
    Index,
    /// Quotes its argument's text.
    Call,
}

/// What a function does with its usual arguments, where that is so little that the executor may skip the call.
#[derive(Clone, Copy, Debug)]
pub enum InlineOp {
    /// With no arguments, an empty map.
    NewMap,
    /// With no arguments, an empty list.
    NewList,
    /// Whether its argument is false.
    Not,
    /// The entry of a map, or nil.
    Index,
    /// Whether a map has a key.
    HasKey,
    /// The second argument if that is true, or else the first.
    Fallback,
    /// Whether two strings are equal, or whether they differ.
    Compare { wants_equal: bool },
    /// The first argument whose truth is `stops_at`, or else the last.
    ShortCircuit { stops_at: bool },
}

/// A function or a method, with its Go signature.
pub struct Function {
    name: &'static str,
    parameters: &'static [GoType],
    is_variadic: bool,
    inline_op: Option<InlineOp>,
    pub(super) body: Body,
}

impl Function {
    fn new<Signature, F: Callable<Signature>>(name: &'static str, function: F) -> Self {
        let invoke = Box::new(move |context: &mut Context, arguments: &[Operand]| function.invoke(context, arguments));
        Self { name, parameters: F::PARAMETERS, is_variadic: F::IS_VARIADIC, inline_op: None, body: Body::Rust(invoke) }
    }

    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The types of the parameters, of which the last repeats if the function is variadic.
    pub const fn parameters(&self) -> &'static [GoType] {
        self.parameters
    }

    pub const fn is_variadic(&self) -> bool {
        self.is_variadic
    }

    /// Such as `join(string, any)`. `written` are its parameters, less the receiver if it is a method.
    pub fn signature(&self, written: &[GoType]) -> String {
        let mut types: Vec<_> = written.iter().map(|parameter| parameter.short_name().to_owned()).collect();
        if let Some(repeated) = types.last_mut().filter(|_| self.is_variadic) {
            repeated.insert_str(0, "...");
        }
        format!("{}({})", self.name, types.join(", "))
    }

    pub(super) const fn inline_op(&self) -> Option<InlineOp> {
        match self.body {
            Body::Intrinsic(Intrinsic::ShortCircuit { stops_at }) => Some(InlineOp::ShortCircuit { stops_at }),
            Body::Intrinsic(Intrinsic::Index) => Some(InlineOp::Index),
            _ => self.inline_op,
        }
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// A table of functions by name, and of methods by type and name.
#[derive(Clone)]
pub struct Functions {
    functions: FxHashMap<&'static str, Arc<Function>>,
    methods: FxHashMap<&'static str, Vec<Arc<Function>>>,
}

impl Functions {
    /// The functions that every Go template has.
    pub fn builtins() -> Self {
        use Intrinsic::{Call, Index, ShortCircuit};
        let and = ShortCircuit { stops_at: false };
        let or = ShortCircuit { stops_at: true };
        let mut table = Self { functions: FxHashMap::default(), methods: FxHashMap::default() };
        for (name, intrinsic) in [("and", and), ("or", or), ("index", Index), ("call", Call)] {
            let body = Body::Intrinsic(intrinsic);
            let function =
                Function { name, parameters: &[GoType::Reflected; 2], is_variadic: true, inline_op: None, body };
            table.functions.insert(name, Arc::new(function));
        }
        super::builtins::register(&mut table);
        table
    }

    /// Adds a function, in place of any with that name.
    pub fn add<Signature>(&mut self, name: &'static str, function: impl Callable<Signature>) -> &mut Self {
        self.functions.insert(name, Arc::new(Function::new(name, function)));
        self
    }

    /// As [`Self::add`], for a function that does what `inline_op` says and charges nothing for it.
    pub fn add_as<Signature>(
        &mut self,
        inline_op: InlineOp,
        name: &'static str,
        function: impl Callable<Signature>,
    ) -> &mut Self {
        self.functions.insert(name, Arc::new(Function { inline_op: Some(inline_op), ..Function::new(name, function) }));
        self
    }

    /// Adds a method to the type that `%T` prints as `type_name`. The receiver is its first parameter.
    pub fn method<Signature>(
        &mut self,
        type_name: &'static str,
        name: &'static str,
        function: impl Callable<Signature>,
    ) -> &mut Self {
        let methods = self.methods.entry(type_name).or_default();
        methods.retain(|method| method.name != name);
        methods.push(Arc::new(Function::new(name, function)));
        self
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&str) -> bool) {
        self.functions.retain(|name, _| keep(name));
    }

    pub fn get(&self, name: &str) -> Option<&Arc<Function>> {
        self.functions.get(name)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.functions.contains_key(name)
    }

    /// The names of the functions, sorted.
    pub fn names(&self) -> Vec<&'static str> {
        let mut names: Vec<_> = self.functions.keys().copied().collect();
        names.sort_unstable();
        names
    }

    pub fn methods_of(&self, type_name: &str) -> &[Arc<Function>] {
        self.methods.get(type_name).map_or(&[], Vec::as_slice)
    }
}

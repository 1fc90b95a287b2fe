//! Evaluates CEL as the API server does, and says so where it cannot.
//!
//! The `cel` crate interprets, and `kube-cel` adds Kubernetes' functions. Values are converted here, because the types
//! and field names that a rule sees follow from the schema.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use cel::extractors::This;
use cel::{Context, ExecutionError, FunctionContext, ResolveResult, Value as Cel};
use kube_cel::KubeCelExt;

use crate::cluster::quantity::Quantity;
use crate::cluster::schema::{ListType, Program, Schema, TAKE_TURN, Type, take_turn, within_turns};
use crate::cluster::secrets;
use crate::sprig::regex;
use crate::value::{Str, Value};

const RESERVED_WORDS: [&str; 21] = [
    "as",
    "break",
    "const",
    "continue",
    "else",
    "false",
    "for",
    "function",
    "if",
    "import",
    "in",
    "let",
    "loop",
    "namespace",
    "null",
    "package",
    "return",
    "true",
    "var",
    "void",
    "while",
];

/// Functions that count bytes here and characters on the server, or whose patterns differ outside ASCII.
const ASCII_ONLY_FUNCTIONS: [&str; 6] = ["charAt", "find", "findAll", "indexOf", "lastIndexOf", "substring"];

/// The server stops an expression at this cost, and each turn of a loop costs it at least one.
const MAX_COST: u64 = 1_000_000;

/// The same for all the rules of one object together.
pub(super) const MAX_OBJECT_COST: u64 = 10_000_000;

/// What the server then says.
pub(super) const TOO_COSTLY: &str = "operation cancelled: actual cost limit exceeded";

static FUNCTIONS: LazyLock<Context<'static>> = LazyLock::new(cel_functions);

/// A new context with CEL's standard functions and Kubernetes' own, as the API server has them.
pub fn cel_functions() -> Context<'static> {
    let mut functions = Context::default().with_all();
    functions.add_function(TAKE_TURN, take_turn);
    functions.add_function("size", size);
    functions.add_function("matches", matches);
    functions.add_function("isQuantity", |text: Arc<String>| Quantity::parse(&text).is_ok());
    functions
}

/// Counts the characters of a string, where the crate's counts its bytes.
fn size(call: &FunctionContext, This(this): This<Cel>) -> Result<i64, ExecutionError> {
    match &this {
        Cel::String(text) => Ok(text.chars().count() as i64),
        _ => cel::functions::size(call, This(this)),
    }
}

/// Takes Go's syntax, in which `\w` and `\d` are ASCII.
fn matches(call: &FunctionContext, This(text): This<Arc<String>>, pattern: Arc<String>) -> ResolveResult {
    regex::compile(pattern.as_str()).map(|regex| Cel::Bool(regex.is_match(&text))).map_err(|error| call.error(error))
}

/// Why an expression has no value.
#[derive(Clone)]
pub(super) enum CelError {
    /// It reads a field that is absent. In a loop, the server may go on to an item that outweighs the error.
    NoSuchKey(Arc<String>),
    /// Its loops run longer than the server allows.
    TooCostly,
    /// The server's interpreter may give another result than ours.
    Unknown,
}

/// The variables that some expressions share.
pub(super) struct Scope {
    variables: Context<'static>,
    discrepancies: Discrepancies,
}

/// What a value holds that the interpreter treats otherwise than the server does.
#[derive(Default)]
struct Discrepancies {
    /// The server compares sets and keyed lists whatever their order.
    has_unordered_list: bool,
    has_wide_text: bool,
}

impl Scope {
    pub fn new() -> Self {
        Self { variables: FUNCTIONS.new_inner_scope(), discrepancies: Discrepancies::default() }
    }

    /// Without a `schema`, a value has the types of its JSON.
    pub fn convert(&mut self, value: &Value, schema: Option<&Schema>) -> Cel {
        self.discrepancies.convert(value, schema)
    }

    pub fn bind(&mut self, name: &str, value: Cel) {
        self.variables.add_variable_from_value(name, value);
    }

    /// `program` is `None` for an expression that did not compile.
    pub fn evaluate(&self, program: Option<&Program>) -> Result<Cel, CelError> {
        let program = program.ok_or(CelError::Unknown)?;
        match within_turns(MAX_COST, || self.variables.resolve(&program.expression)).ok_or(CelError::TooCostly)? {
            Ok(Cel::Bool(true)) => Ok(Cel::Bool(true)),
            _ if self.discrepancies.affect(program) => Err(CelError::Unknown),
            Ok(value) => Ok(value),
            Err(ExecutionError::NoSuchKey(key)) => Err(CelError::NoSuchKey(key)),
            Err(_) => Err(CelError::Unknown),
        }
    }

    /// The result of a `messageExpression`, if that is a line of text.
    pub fn message(&self, program: Option<&Program>) -> Option<String> {
        let Ok(Cel::String(message)) = self.evaluate(program) else { return None };
        Some(message.trim().to_owned()).filter(|message| !message.is_empty() && !message.contains('\n'))
    }
}

impl Discrepancies {
    fn affect(&self, program: &Program) -> bool {
        let calls = |name: &&str| program.expression.references().has_function(name);
        (self.has_unordered_list && program.may_compare_collections)
            || (self.has_wide_text && ASCII_ONLY_FUNCTIONS.iter().any(calls))
    }

    fn convert(&mut self, value: &Value, schema: Option<&Schema>) -> Cel {
        match (value, schema.map(|schema| schema.kind)) {
            (Value::Bool(value), _) => Cel::Bool(*value),
            (Value::Str(text), _) => {
                self.has_wide_text |= !text.is_ascii();
                convert_string(text, schema.and_then(|schema| schema.format.as_str()).unwrap_or_default())
            }
            (Value::List(items), _) => {
                self.has_unordered_list |=
                    items.len() > 1 && schema.is_some_and(|list| list.list_type != ListType::Atomic);
                Cel::List(Arc::new(
                    items.iter().map(|item| self.convert(item, schema.and_then(Schema::items))).collect(),
                ))
            }
            (Value::Map(_), _) => self.convert_mapping(value, schema),
            (Value::Float(number), Some(Type::Integer | Type::IntOrString)) => Cel::Int(*number as i64),
            (Value::Float(_), _) | (_, Some(Type::Number)) => value.as_f64().map_or(Cel::Null, Cel::Float),
            _ => value.as_i64().map_or(Cel::Null, Cel::Int),
        }
    }

    /// A declared field goes by its own name and by its escaped one. A rule can neither count nor list such fields.
    fn convert_mapping(&mut self, mapping: &Value, schema: Option<&Schema>) -> Cel {
        let mut entries: HashMap<String, Cel> = HashMap::with_capacity(mapping.entries().len());
        for (key, value) in mapping.entries() {
            let is_declared = schema.is_some_and(|schema| schema.property(key).is_some());
            // To `has`, a null field is an absent one.
            if is_declared && value.is_nil() {
                continue;
            }
            let (name, value) = (key.to_string(), self.convert(value, schema.and_then(|schema| schema.field(key))));
            entries.extend(escaped(&name).filter(|_| is_declared).map(|escaped| (escaped, value.clone())));
            entries.insert(name, value);
        }
        entries.into()
    }
}

/// What cannot be converted becomes null, on which a rule cannot be evaluated.
fn convert_string(text: &Str, format: &str) -> Cel {
    let converted = match format {
        "byte" => secrets::decoded(text).map(|bytes| Cel::from(bytes.to_vec())),
        "duration" => cel::functions::duration(text.to_string().into()).ok(),
        "date" => cel::functions::timestamp(format!("{text}T00:00:00Z").into()).ok(),
        "date-time" => cel::functions::timestamp(text.to_string().into()).ok(),
        _ => Some(text.to_string().into()),
    };
    converted.unwrap_or(Cel::Null)
}

fn escaped(name: &str) -> Option<String> {
    const ESCAPES: [(&str, &str); 4] =
        [("__", "__underscores__"), (".", "__dot__"), ("-", "__dash__"), ("/", "__slash__")];
    if RESERVED_WORDS.contains(&name) {
        return Some(format!("__{name}__"));
    }
    let needs_escaping = ESCAPES.iter().any(|(plain, _)| name.contains(plain));
    needs_escaping.then(|| ESCAPES.iter().fold(name.to_owned(), |name, (plain, escape)| name.replace(plain, escape)))
}

//! `expr`: CEL, with Kubernetes' functions, over `object`, `objects` and `cluster`.

use std::collections::HashMap;
use std::sync::Arc;

use cel::parser::Parser;
use cel::{Context, ExecutionError, Value as Cel};

use crate::cluster::Object;
use crate::cluster::admission::cel_functions;
use crate::cluster::schema::Program;
use crate::suite::format::{Node, Read};
use crate::suite::stage::Stage;
use crate::suite::{Evidence, Mismatch};
use crate::value::Value;

pub(super) struct Expression(Program);

impl Expression {
    pub fn read(node: &Node) -> Read<Self> {
        let text = node.text()?;
        Program::compile(&text).map(Self).ok_or_else(|| {
            let errors = Parser::new().enable_optional_syntax(true).parse(&text).err();
            let error = node.error("this is no CEL expression");
            match errors.as_ref().and_then(|errors| errors.errors.first()) {
                Some(first) => error.note(format!("at its column {}: {}", first.pos.1, first.msg)),
                None => error,
            }
        })
    }

    /// One that does not mention `object` is judged once, and its problem is the error.
    pub fn judge(&self, objects: &[&Arc<Object>], stage: &Stage, is_negated: bool) -> Result<Vec<Mismatch>, String> {
        let references = self.0.expression.references();
        let mut shared = cel_functions().new_inner_scope();
        if references.has_variable("objects") {
            shared.add_variable_from_value("objects", list_of(objects.iter().copied()));
        }
        if references.has_variable("cluster") {
            shared.add_variable_from_value("cluster", list_of(stage.cluster().iter()));
        }
        if !references.has_variable("object") {
            return self.evaluate(&shared, is_negated).map(|()| Vec::new());
        }
        let mismatch = |object: &&Arc<Object>| {
            let mut scope = shared.new_inner_scope();
            scope.add_variable_from_value("object", convert(object.value()));
            let problem = self.evaluate(&scope, is_negated).err()?;
            Some(Mismatch::new(object.id(), format!("is one for which the expression {problem}"), Evidence::None))
        };
        Ok(objects.iter().filter_map(mismatch).collect())
    }

    /// The error continues "the expression".
    fn evaluate(&self, variables: &Context<'_>, is_negated: bool) -> Result<(), String> {
        match variables.resolve(&self.0.expression) {
            Ok(Cel::Bool(holds)) if holds != is_negated => Ok(()),
            Ok(Cel::Bool(holds)) => Err(format!("is {holds}")),
            Ok(other) => Err(format!("gives a {}, not true or false", other.type_of())),
            Err(ExecutionError::NoSuchKey(key)) => Err(format!("reads the missing key `{key}`; guard it with `has()`")),
            Err(ExecutionError::UndeclaredReference(name)) => {
                Err(format!("uses `{name}`, which is unknown; it sees `object`, `objects` and `cluster`"))
            }
            Err(error) => Err(format!("fails: {error}")),
        }
    }
}

fn list_of<'a>(objects: impl Iterator<Item = &'a Arc<Object>>) -> Cel {
    Cel::List(Arc::new(objects.map(|object| convert(object.value())).collect()))
}

fn convert(value: &Value) -> Cel {
    match value {
        Value::Bool(value) => Cel::Bool(*value),
        Value::Float(number) => Cel::Float(*number),
        Value::Str(text) => text.to_string().into(),
        Value::List(items) => Cel::List(Arc::new(items.iter().map(convert).collect())),
        Value::Map(map) => {
            let entries = map.entries().iter().map(|(key, entry)| (key.to_string(), convert(entry)));
            entries.collect::<HashMap<_, _>>().into()
        }
        other => other.as_i64().map_or(Cel::Null, Cel::Int),
    }
}

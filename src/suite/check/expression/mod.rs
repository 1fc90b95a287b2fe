//! `expr`: CEL, with Kubernetes' functions, over `object`, `objects` and `cluster`.

mod optimize;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use cel::parser::Parser;
use cel::{Context, ExecutionError, IdedExpr, Value as Cel};

use crate::cluster::Object;
use crate::cluster::schema::{Program, within_turns};
use crate::limits::{Limit, Limits};
use crate::suite::failure::{Evidence, Mismatch};
use crate::suite::node::{Node, Read};
use crate::suite::state::ClusterState;
use crate::value::{Str, Value};
use optimize::{FUNCTIONS, optimized};

pub(super) struct Expression {
    program: Program,
    text: String,
}

impl Expression {
    pub fn read(node: &Node) -> Read<Self> {
        let text = node.text()?;
        Program::compile(&text).map(|program| Self { program, text: text.clone() }).ok_or_else(|| {
            let errors = Parser::new().enable_optional_syntax(true).parse(&text).err();
            let error = node.error("this is no CEL expression");
            match errors.as_ref().and_then(|errors| errors.errors.first()) {
                Some(first) => error.note(format!("at its column {}: {}", first.pos.1, first.msg)),
                None => error,
            }
        })
    }

    /// Gives the objects for which it does not hold. If it does not mention `object` it runs once, and a failure is the error.
    ///
    /// Where the expression sees a secret, an error may quote any part of it, so what it quotes is added to `secrets`.
    pub fn judge(
        &self,
        objects: &[&Arc<Object>],
        state: &ClusterState,
        is_negated: bool,
        secrets: &mut BTreeSet<Str>,
    ) -> Result<Vec<Mismatch>, String> {
        let references = self.program.expression.references();
        let (mut shared, mut shares_secret) = (FUNCTIONS.new_inner_scope(), false);
        if references.has_variable("objects") {
            shares_secret |= objects.iter().any(|object| has_secret(object));
            shared.add_variable_from_value("objects", list_of(objects.iter().copied()));
        }
        if references.has_variable("cluster") {
            let cluster = state.cluster();
            shares_secret |= cluster.iter().any(|object| has_secret(object));
            shared.add_variable_from_value("cluster", list_of(cluster.iter()));
        }
        let limits = &state.outcome.inputs().options.limits;
        let optimize = || optimized(&self.program.expression, &mut shared, &["objects", "cluster"], "object");
        let expression = within_limit(limits, optimize)?;
        if !references.has_variable("object") {
            return self
                .evaluate(&expression, &shared, limits, is_negated, shares_secret.then_some(secrets))
                .map(|()| Vec::new());
        }
        let mismatch = |object: &&Arc<Object>| {
            let mut scope = shared.new_inner_scope();
            scope.add_variable_from_value("object", convert(object.value()));
            let secrets = (shares_secret || has_secret(object)).then_some(&mut *secrets);
            let problem = self.evaluate(&expression, &scope, limits, is_negated, secrets).err()?;
            Some(Mismatch::new(object.id(), format!("is one for which the expression {problem}"), Evidence::None))
        };
        Ok(objects.iter().filter_map(mismatch).collect())
    }

    /// The error continues "the expression".
    fn evaluate(
        &self,
        expression: &IdedExpr,
        variables: &Context<'_>,
        limits: &Limits,
        is_negated: bool,
        secrets: Option<&mut BTreeSet<Str>>,
    ) -> Result<(), String> {
        let quoted = |text: String| {
            if let Some(secrets) = secrets.filter(|_| !self.text.contains(&text)) {
                secrets.insert(text.as_str().into());
            }
            text
        };
        match within_limit(limits, || variables.resolve(expression))? {
            Ok(Cel::Bool(holds)) if holds != is_negated => Ok(()),
            Ok(Cel::Bool(holds)) => Err(format!("is {holds}")),
            Ok(other) => Err(format!("gives a {}, not true or false", other.type_of())),
            Err(ExecutionError::NoSuchKey(key)) => {
                Err(format!("reads the missing key `{}`; guard it with `has()`", quoted(key.to_string())))
            }
            Err(ExecutionError::UndeclaredReference(name)) => {
                Err(format!("uses `{name}`, which is unknown; it sees `object`, `objects` and `cluster`"))
            }
            Err(error) => Err(format!("fails: {}", quoted(error.to_string()))),
        }
    }
}

/// The error continues "the expression".
fn within_limit<T>(limits: &Limits, evaluate: impl FnOnce() -> T) -> Result<T, String> {
    let exceeded = limits.exceeded(Limit::CelSteps);
    within_turns(exceeded.allowed, evaluate).ok_or_else(|| format!("takes {exceeded}; {}", exceeded.help()))
}

fn has_secret(object: &Object) -> bool {
    object.value().origin().is_secret()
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

//! The CEL expressions of a policy, and what they make of one write.

use std::collections::HashMap;
use std::sync::Arc;

use cel::Value as Cel;

use crate::cluster::admission::cel::{CelError, Scope, TOO_COSTLY};
use crate::cluster::schema::Program;
use crate::value::{FieldPath, Origin, Step, Value};

/// Fields that only the server can fill in. That ours lack one says nothing of the real request.
const SERVER_FIELDS: [&str; 9] = [
    "clusterIP",
    "clusterIPs",
    "creationTimestamp",
    "generation",
    "managedFields",
    "options",
    "resourceVersion",
    "uid",
    "userInfo",
];

#[derive(Debug)]
pub(super) struct Expressions {
    match_conditions: Vec<Expression>,
    variables: Vec<Expression>,
    validations: Vec<Expression>,
    ignores_errors: bool,
}

/// An item of `matchConditions`, `variables` or `validations`.
#[derive(Debug)]
struct Expression {
    item: Value,
    program: Option<Program>,
    message: Option<Program>,
}

/// What a policy has against a write.
pub(super) struct Objection {
    pub message: String,
    pub expression: String,
    /// The field of the object that the expression is most likely about.
    pub path: FieldPath,
    pub is_certain: bool,
}

impl Expression {
    fn all(list: &Value) -> Vec<Self> {
        let compile = |text: &Value| Program::compile(text.as_str()?);
        let parse = |item: &Value| Self {
            item: item.clone(),
            program: compile(&item["expression"]),
            message: compile(&item["messageExpression"]),
        };
        list.items().iter().map(parse).collect()
    }

    fn field(&self, name: &str) -> &str {
        self.item[name].as_str().unwrap_or_default()
    }

    fn selections(&self) -> &[Vec<String>] {
        self.program.as_ref().map_or(&[], |program| &program.selections)
    }
}

impl Expressions {
    pub fn compile(spec: &Value) -> Self {
        Self {
            match_conditions: Expression::all(&spec["matchConditions"]),
            variables: Expression::all(&spec["variables"]),
            validations: Expression::all(&spec["validations"]),
            ignores_errors: spec["failurePolicy"].as_str() == Some("Ignore"),
        }
    }

    /// Whether any expression refers to this variable.
    pub fn reads(&self, variable: &str) -> bool {
        let all = self.match_conditions.iter().chain(&self.variables).chain(&self.validations);
        let mut programs = all.flat_map(|expression| expression.program.iter().chain(&expression.message));
        programs.any(|program| program.expression.references().has_variable(variable))
    }

    /// `inputs` are the variables, such as `object`. One that is left out is unknown.
    pub fn objections(&self, inputs: &[(&str, Value)]) -> Vec<Objection> {
        let mut run = Evaluator { policy: self, inputs, scope: Scope::new(), errors: Vec::new() };
        for (name, value) in inputs {
            let converted = run.scope.convert(value, None);
            run.scope.bind(name, converted);
        }
        let mut is_matched = true;
        let mut failed = None;
        for condition in &self.match_conditions {
            match run.truth(condition) {
                Ok(true) => {}
                Ok(false) => return Vec::new(),
                Err(Failure::Unknown) => is_matched = false,
                Err(error) => failed = failed.or(Some((condition, error))),
            }
        }
        let mut objections: Vec<_> = match failed {
            Some((condition, error)) => run.objection(condition, Some(error)).into_iter().collect(),
            None => run.validate(),
        };
        objections.iter_mut().for_each(|objection| objection.is_certain &= is_matched);
        objections
    }

    /// The selections of `expression`, and of the variables that it uses.
    fn selections<'a>(&'a self, expression: &'a Expression) -> Vec<&'a [String]> {
        let mut chains: Vec<&[String]> = expression.selections().iter().map(Vec::as_slice).collect();
        // A variable can use only those before it.
        for variable in self.variables.iter().rev() {
            if chains.iter().any(|chain| *chain == ["variables", variable.field("name")]) {
                chains.extend(variable.selections().iter().map(Vec::as_slice));
            }
        }
        chains
    }
}

#[derive(Clone)]
enum Failure {
    /// In the server's words.
    Error(String),
    Unknown,
}

struct Evaluator<'a> {
    policy: &'a Expressions,
    inputs: &'a [(&'a str, Value)],
    scope: Scope,
    /// By name, the policy's variables that have no value. That is an error only for an expression that reads them.
    errors: Vec<(&'a str, Failure)>,
}

impl Evaluator<'_> {
    fn validate(&mut self) -> Vec<Objection> {
        let mut variables: HashMap<String, Cel> = HashMap::new();
        for variable in &self.policy.variables {
            match self.value(variable, false) {
                Ok(value) => drop(variables.insert(variable.field("name").into(), value)),
                Err(error) => self.errors.push((variable.field("name"), error)),
            }
            self.scope.bind("variables", variables.clone().into());
        }
        let check = |validation| match self.truth(validation) {
            Ok(true) => None,
            result => self.objection(validation, result.err()),
        };
        self.policy.validations.iter().filter_map(check).collect()
    }

    fn truth(&self, expression: &Expression) -> Result<bool, Failure> {
        // For a validation, an error and `false` come to the same unless errors are ignored.
        let is_validation = expression.item.get("name").is_none();
        match self.value(expression, is_validation && !self.policy.ignores_errors)? {
            Cel::Bool(is_true) => Ok(is_true),
            _ => Err(Failure::Unknown),
        }
    }

    fn value(&self, expression: &Expression, is_error_like_false: bool) -> Result<Cel, Failure> {
        let Some(program) = &expression.program else { return Err(Failure::Unknown) };
        let key = match self.scope.evaluate(Some(program)) {
            Ok(value) => return Ok(value),
            Err(CelError::Unknown) => return Err(Failure::Unknown),
            Err(CelError::TooCostly) => return Err(Failure::Error(TOO_COSTLY.into())),
            Err(CelError::NoSuchKey(key)) => key,
        };
        let is_decisive = !program.has_loop || (is_error_like_false && program.is_untrue_on_error);
        let is_variable = program.selections.iter().any(|chain| *chain == ["variables", &key]);
        Err(match self.errors.iter().find(|(name, _)| is_variable && *name == *key) {
            _ if !is_decisive || SERVER_FIELDS.contains(&key.as_str()) => Failure::Unknown,
            Some((_, Failure::Unknown)) => Failure::Unknown,
            Some((name, Failure::Error(cause))) => {
                Failure::Error(format!("composited variable {name:?} fails to evaluate: {cause}"))
            }
            None => Failure::Error(format!("no such key: {}", Arc::unwrap_or_clone(key))),
        })
    }

    /// For an expression that is false, or else has this `failure`.
    fn objection(&self, expression: &Expression, failure: Option<Failure>) -> Option<Objection> {
        let text = expression.field("expression");
        let selections = self.policy.selections(expression);
        let is_certain = !matches!(failure, Some(Failure::Unknown)) && !self.origin_of(&selections).is_placeholder();
        let message = match failure {
            None => self.message(expression),
            Some(Failure::Error(_)) if self.policy.ignores_errors => return None,
            Some(Failure::Error(cause)) => format!("expression '{text}' resulted in error: {cause}"),
            Some(Failure::Unknown) => format!("expression '{}' cannot be evaluated offline", on_one_line(text)),
        };
        let in_object = selections.iter().filter_map(|chain| chain.strip_prefix(&["object".to_owned()]));
        let longest = in_object.rev().max_by_key(|keys| keys.len()).unwrap_or_default();
        let path = FieldPath(longest.iter().map(|key| Step::from(key.as_str())).collect());
        Some(Objection { message, expression: on_one_line(text), path, is_certain })
    }

    fn message(&self, validation: &Expression) -> String {
        // Masking could not find a secret that an expression has transformed.
        let has_secret = self.inputs.iter().any(|(_, value)| value.origin().is_secret());
        let computed = self.scope.message(validation.message.as_ref().filter(|_| !has_secret));
        computed.unwrap_or_else(|| match validation.field("message").trim() {
            "" => format!("failed expression: {}", validation.field("expression").trim()),
            message => message.into(),
        })
    }

    /// The origins of all the strings that these selections can reach.
    fn origin_of(&self, selections: &[&[String]]) -> Origin {
        let is_whole = |chain: &&&[String]| {
            !selections.iter().any(|longer| longer.len() > chain.len() && longer.starts_with(chain))
        };
        let reached = selections.iter().filter(is_whole).filter_map(|chain| {
            let (_, input) = self.inputs.iter().find(|(name, _)| chain.first().is_some_and(|first| first == name))?;
            chain.iter().skip(1).try_fold(input, Value::get)
        });
        reached.fold(Origin::NONE, |origin, value| origin.join(value.origin()))
    }
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

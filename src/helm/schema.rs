//! `values.schema.json`.

use std::fmt;
use std::sync::{Arc, OnceLock};

use boon::{CompileError, ErrorKind, InstanceToken, ValidationError};
use serde_json::Value as Json;

use crate::source::{Diagnostic, Source, nearest};
use crate::value::{FieldPath, Map, Step, Value};
use crate::yaml;

/// The address that Helm gives the schema, which shows in messages about its references.
const ADDRESS: &str = "file:///values.schema.json";

pub(super) struct Schema {
    source: Arc<Source>,
    json: OnceLock<Result<Json, Diagnostic>>,
    compiled: OnceLock<Result<(boon::Schemas, boon::SchemaIndex), Diagnostic>>,
}

/// One way in which values break a schema.
#[derive(Clone, Debug)]
pub(super) struct Violation {
    /// From the top of the values of the chart that has the schema.
    pub path: FieldPath,
    /// In Helm's words.
    pub problem: String,
    /// The keys of the mapping at `path` that the schema does not allow.
    pub unknown_keys: Vec<String>,
    /// Where the rule stands in the schema.
    pub rule: FieldPath,
    /// Why each alternative of a `oneOf` or the like failed.
    pub causes: Vec<Self>,
}

impl Schema {
    pub fn new(source: Arc<Source>) -> Self {
        Self { source, json: OnceLock::new(), compiled: OnceLock::new() }
    }

    pub const fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub fn json(&self) -> Option<&Json> {
        self.parsed().ok()
    }

    /// Fails when the schema itself is faulty.
    pub fn violations(&self, values: &Map) -> Result<Vec<Violation>, Diagnostic> {
        let (schemas, root) = self.compiled.get_or_init(|| self.compile()).as_ref().map_err(Clone::clone)?;
        let instance = Value::from(values.clone()).map_scalars(&mut whole_as_integer).to_serde();
        Ok(schemas.validate(&instance, *root).map_or_else(|error| self.violations_in(&error.causes), |()| Vec::new()))
    }

    /// The property that the rule of `violation` allows and `key` may be a slip for.
    pub fn nearest_property(&self, violation: &Violation, key: &str) -> Option<String> {
        let schema = Value::from(self.json()?);
        nearest(key, schema.at(&violation.rule)?["properties"].entries().iter().map(|(name, _)| name.to_string()))
    }

    fn parsed(&self) -> Result<&Json, &Diagnostic> {
        let parse = || {
            serde_json::from_str(self.source.text()).map_err(|cause| {
                let line = self.source.line(cause.line()).unwrap_or_else(|| self.source.span(0..0));
                Diagnostic::error(format!("the values schema is not JSON: {cause}"))
                    .at(&line.part(cause.column().saturating_sub(1)..cause.column()))
            })
        };
        self.json.get_or_init(parse).as_ref()
    }

    fn compile(&self) -> Result<(boon::Schemas, boon::SchemaIndex), Diagnostic> {
        let mut json = self.parsed().map_err(Clone::clone)?.clone();
        loop {
            let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
            compiler.use_loader(Box::new(boon::SchemeUrlLoader::new()));
            compiler.add_resource(ADDRESS, json.clone()).map_err(|cause| self.faulty(&cause))?;
            match compiler.compile(ADDRESS, &mut schemas) {
                Ok(root) => return Ok((schemas, root)),
                // Helm would download it. Offline, what it describes goes unchecked.
                Err(CompileError::LoadUrlError { url, .. }) if url.starts_with("http") && forget(&mut json, &url) => {}
                Err(cause) => return Err(self.faulty(&cause)),
            }
        }
    }

    fn faulty(&self, cause: &CompileError) -> Diagnostic {
        let (path, problem) = match cause {
            CompileError::ValidationError { src, .. } => {
                let deepest = std::iter::successors(Some(src), |error| error.causes.first()).last().unwrap_or(src);
                (instance_path(deepest), describe(&deepest.kind))
            }
            CompileError::LoadUrlError { url, .. } => (FieldPath::default(), format!("{url} cannot be read offline")),
            other => (FieldPath::default(), other.to_string()),
        };
        Diagnostic::error(format!("the values schema is invalid: {problem}")).at(&yaml::locate(
            &self.source.whole(),
            &path,
        )
        .value
        .first_line())
    }

    fn violations_in(&self, errors: &[ValidationError]) -> Vec<Violation> {
        let violations = errors.iter().flat_map(|error| match &error.kind {
            ErrorKind::Group | ErrorKind::Reference { .. } if !error.causes.is_empty() => {
                self.violations_in(&error.causes)
            }
            kind => vec![Violation {
                path: instance_path(error),
                problem: describe(kind),
                unknown_keys: match kind {
                    ErrorKind::AdditionalProperties { got } => got.iter().map(ToString::to_string).collect(),
                    _ => Vec::new(),
                },
                rule: self.rule_path(error.schema_url),
                causes: self.violations_in(&error.causes),
            }],
        });
        let mut violations: Vec<_> = violations.collect();
        violations.sort_by(|a, b| a.path.cmp(&b.path));
        violations
    }

    /// The path that the JSON pointer after `#` names, as far as it can be followed.
    fn rule_path(&self, url: &str) -> FieldPath {
        let mut node = self.json();
        let tokens = url.split_once('#').map_or("", |(_, pointer)| pointer).split('/').skip(1);
        let steps = tokens.map_while(|token| {
            let key = token.replace("~1", "/").replace("~0", "~").replace("%24", "$");
            let (step, child) = match node? {
                Json::Array(items) => key.parse().ok().map(|index| (Step::Index(index), items.get(index)))?,
                other => (key.as_str().into(), other.get(&key)),
            };
            node = child;
            child.and(Some(step))
        });
        FieldPath(steps.collect())
    }
}

/// As Helm lists it, on a new line: `- at '/a/0': problem`, with its causes indented below.
impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tokens = self.path.iter().map(|step| match step {
            Step::Key(key) => format!("/{}", key.to_str().replace('~', "~0").replace('/', "~1")),
            Step::Index(index) => format!("/{index}"),
        });
        write!(f, "\n- at '{}': {}", tokens.collect::<String>(), self.problem)?;
        self.causes.iter().try_for_each(|cause| f.write_str(&cause.to_string().replace('\n', "\n  ")))
    }
}

/// So that messages say `1`, as the user wrote it, and not `1.0`.
fn whole_as_integer(scalar: &Value) -> Value {
    match *scalar {
        Value::Float(number) if (number as i64) as f64 == number => Value::Int64(number as i64),
        _ => scalar.clone(),
    }
}

/// Removes every reference to the document at `url`, and says whether there was one.
fn forget(json: &mut Json, url: &str) -> bool {
    let mut found = false;
    match json {
        Json::Object(entries) => entries.retain(|key, value| {
            let document = value.as_str().and_then(|target| target.split('#').next());
            let refers = matches!(key.as_str(), "$ref" | "$schema") && document == Some(url);
            found |= refers || forget(value, url);
            !refers
        }),
        Json::Array(items) => items.iter_mut().for_each(|item| found |= forget(item, url)),
        _ => {}
    }
    found
}

fn instance_path(error: &ValidationError) -> FieldPath {
    let steps = error.instance_location.tokens.iter().map(|token| match token {
        InstanceToken::Prop(key) => Step::from(key.as_ref()),
        InstanceToken::Item(index) => Step::Index(*index),
    });
    FieldPath(steps.collect())
}

/// Helm's validator words some problems unlike its Rust sibling.
fn describe(kind: &ErrorKind) -> String {
    let bound = |keyword, got: &dyn ToString, want: &dyn ToString| {
        format!("{keyword}: got {}, want {}", got.to_string(), want.to_string())
    };
    match kind {
        ErrorKind::Type { got, want } => {
            format!("got {got}, want {}", want.iter().map(|name| name.to_string()).collect::<Vec<_>>().join(" or "))
        }
        ErrorKind::Required { want } if want.len() == 1 => kind.to_string().replacen("properties", "property", 1),
        ErrorKind::AdditionalProperties { .. } => kind.to_string().replacen("lProperties", "l properties", 1),
        ErrorKind::Minimum { got, want } => bound("minimum", got, want),
        ErrorKind::Maximum { got, want } => bound("maximum", got, want),
        ErrorKind::ExclusiveMinimum { got, want } => bound("exclusiveMinimum", got, want),
        ErrorKind::ExclusiveMaximum { got, want } => bound("exclusiveMaximum", got, want),
        ErrorKind::MultipleOf { got, want } => bound("multipleOf", got, want),
        ErrorKind::MinLength { got, want } => bound("minLength", got, want),
        ErrorKind::MaxLength { got, want } => bound("maxLength", got, want),
        ErrorKind::MinItems { got, want } => bound("minItems", got, want),
        ErrorKind::MaxItems { got, want } => bound("maxItems", got, want),
        ErrorKind::MinProperties { got, want } => bound("minProperties", got, want),
        ErrorKind::MaxProperties { got, want } => bound("maxProperties", got, want),
        ErrorKind::Not | ErrorKind::AllOf | ErrorKind::AnyOf | ErrorKind::OneOf(_) => {
            format!("'{}", kind.to_string().replacen(' ', "' ", 1))
        }
        _ => kind.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::map;

    fn problems(schema: &Json, value: Json) -> Result<String, Diagnostic> {
        let schema = Schema::new(Source::file("values.schema.json", format!("{schema:#}")));
        let text: String = schema.violations(&map! { "a" => value })?.iter().map(ToString::to_string).collect();
        Ok(text.trim().to_owned())
    }

    #[test]
    fn words_problems_as_helm_does() {
        for (rule, value, expected) in [
            (json!({"type": "integer"}), json!(2.0), ""),
            (json!({"type": ["string", "null"]}), json!(1), "- at '/a': got number, want null or string"),
            (json!({"enum": ["x", 1]}), json!("y"), "- at '/a': value must be one of 'x', 1"),
            (json!({"minimum": 3}), json!(1.0), "- at '/a': minimum: got 1, want 3"),
            (json!({"required": ["b"]}), json!({}), "- at '/a': missing property 'b'"),
            (
                json!({"additionalProperties": false}),
                json!({"z": 1}),
                "- at '/a': additional properties 'z' not allowed",
            ),
            (
                json!({"anyOf": [{"maximum": 1}, {"const": "a"}]}),
                json!(2),
                "- at '/a': 'anyOf' failed\n  - at '/a': maximum: got 2, want 1\n  - at '/a': value must be 'a'",
            ),
        ] {
            assert_eq!(problems(&json!({"properties": {"a": rule}}), value).unwrap(), expected);
        }
    }

    #[test]
    fn a_remote_reference_is_passed_over_and_the_rest_enforced() {
        let schema = json!({"required": ["b"], "properties": {"a": {"$ref": "https://example.com/k8s.json#/Pod"}}});
        assert_eq!(problems(&schema, json!(1)).unwrap(), "- at '': missing property 'b'");
    }

    #[test]
    fn a_reference_to_a_file_is_never_read() {
        let error = problems(&json!({"$ref": "other.json"}), json!(1)).unwrap_err();
        assert_eq!(error.message, "the values schema is invalid: file:///other.json cannot be read offline");
    }

    #[test]
    fn a_faulty_schema_is_reported_at_its_line() {
        let error = problems(&json!({"properties": {"a": {"type": "text"}}}), json!(1)).unwrap_err();
        assert_eq!(error.span().unwrap().line(), 4);
    }
}

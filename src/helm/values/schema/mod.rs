//! `values.schema.json`.

mod adapt;
mod cost;
mod violation;

use std::sync::{Arc, OnceLock};

use boon::{CompileError, ErrorKind, ValidationError};
use serde_json::Value as Json;
pub use violation::Violation;
use violation::{describe, instance_path};

use crate::helm::version::{HelmVersion, PerHelm};
use crate::limits::Limits;
use crate::source::{Diagnostic, Source};
use crate::text::{nearest, some_of};
use crate::value::{FieldPath, Map, Step, Value};
use crate::yaml;

/// The address that Helm gives the schema, which shows in messages about its references.
const ADDRESS: &str = "file:///values.schema.json";

pub struct Schema {
    source: Arc<Source>,
    json: OnceLock<Result<Json, Diagnostic>>,
    compiled: PerHelm<OnceLock<Result<Compiled, Diagnostic>>>,
}

struct Compiled {
    schemas: boon::Schemas,
    root: boon::SchemaIndex,
    /// The addresses that Helm would download. What they describe is not checked.
    remote_references: Vec<String>,
}

/// Gives the schema `true` for any address.
struct AllowAnything;

impl boon::UrlLoader for AllowAnything {
    fn load(&self, _url: &str) -> Result<Json, Box<dyn std::error::Error>> {
        Ok(Json::Bool(true))
    }
}

impl Schema {
    pub fn new(source: Arc<Source>) -> Self {
        Self { source, json: OnceLock::new(), compiled: PerHelm::new(|_| OnceLock::new()) }
    }

    pub const fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub fn json(&self) -> Option<&Json> {
        self.parsed().ok()
    }

    /// Fails when the schema itself is faulty.
    pub fn violations(&self, values: &Map, helm: &HelmVersion, limits: &Limits) -> Result<Vec<Violation>, Diagnostic> {
        let Compiled { schemas, root, .. } = self.compiled(helm).map_err(Clone::clone)?;
        let instance = Value::from(values.clone()).map_scalars(&mut whole_as_integer).to_serde();
        cost::check(self.parsed().map_err(Clone::clone)?, &instance, limits).map_err(|exceeded| {
            Diagnostic::error(format!("checking the values against this schema could take {exceeded}"))
                .at(&self.source.whole().first_line())
                .note("the usual cause is references that each apply the next more than once")
                .help(exceeded.help())
        })?;
        Ok(schemas.validate(&instance, *root).map_or_else(|error| self.violations_in(&error.causes), |()| Vec::new()))
    }

    /// Says which parts of the schema cannot be checked offline, if there are any.
    pub fn unchecked(&self, helm: &HelmVersion) -> Option<Diagnostic> {
        let references = &self.compiled(helm).ok()?.remote_references;
        let place = self.source.text().find(references.first()?).unwrap_or(0);
        let message = format!("values are not checked against {}, which Helm would download", some_of(references, 3));
        let warning = Diagnostic::warning(message).at(&self.source.span(place..usize::MAX).first_line());
        Some(warning.help("copy what it describes into this file's `$defs`, or check the values with `helm lint`"))
    }

    fn compiled(&self, helm: &HelmVersion) -> Result<&Compiled, &Diagnostic> {
        self.compiled.get(helm).get_or_init(|| self.compile(helm)).as_ref()
    }

    /// The property that the rule of `violation` allows and `key` may be a misspelling of.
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

    fn compile(&self, helm: &HelmVersion) -> Result<Compiled, Diagnostic> {
        let mut json = self.parsed().map_err(Clone::clone)?.clone();
        adapt::translate_patterns(&mut json);
        let mut remote_references = Vec::new();
        loop {
            let mut loader = boon::SchemeUrlLoader::new();
            if helm.allows_urn_references {
                loader.register("urn", Box::new(AllowAnything));
            }
            let mut schemas = boon::Schemas::new();
            let mut compiler = boon::Compiler::new();
            compiler.use_loader(Box::new(loader));
            compiler.add_resource(ADDRESS, json.clone()).map_err(|cause| self.invalid(&cause))?;
            match compiler.compile(ADDRESS, &mut schemas) {
                Ok(root) => return Ok(Compiled { schemas, root, remote_references }),
                Err(CompileError::LoadUrlError { url, .. })
                    if url.starts_with("http") && adapt::remove_references(&mut json, &url) =>
                {
                    remote_references.push(url)
                }
                Err(cause) => return Err(self.invalid(&cause)),
            }
        }
    }

    fn invalid(&self, cause: &CompileError) -> Diagnostic {
        let (path, problem) = match cause {
            CompileError::ValidationError { src, .. } => {
                let deepest = std::iter::successors(Some(src), |error| error.causes.first()).last().unwrap_or(src);
                (instance_path(deepest), describe(&deepest.kind))
            }
            CompileError::LoadUrlError { url, .. } => (FieldPath::default(), format!("{url} cannot be read offline")),
            other => (FieldPath::default(), other.to_string()),
        };
        let place = yaml::locate(&self.source.whole(), &path).value.first_line();
        Diagnostic::error(format!("the values schema is invalid: {problem}")).at(&place)
    }

    fn violations_in(&self, errors: &[ValidationError]) -> Vec<Violation> {
        let violations = errors.iter().flat_map(|error| match &error.kind {
            ErrorKind::Group | ErrorKind::Reference { .. } if !error.causes.is_empty() => {
                self.violations_in(&error.causes)
            }
            kind => vec![Violation {
                path: instance_path(error),
                problem: self.problem(error),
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

    /// A pattern is quoted as the schema has it, not as it was translated.
    fn problem(&self, error: &ValidationError) -> String {
        let rule = || self.json()?.pointer(error.schema_url.split_once('#')?.1);
        match (&error.kind, rule().and_then(|rule| rule["pattern"].as_str())) {
            (ErrorKind::Pattern { got, .. }, Some(want)) => describe(&ErrorKind::Pattern { got: got.clone(), want }),
            (kind, _) => describe(kind),
        }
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

/// So that messages say `1`, as the user wrote it, and not `1.0`.
fn whole_as_integer(scalar: &Value) -> Value {
    match *scalar {
        Value::Float(number) if (number as i64) as f64 == number => Value::Int64(number as i64),
        _ => scalar.clone(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::map;

    fn problems(schema: &Json, value: Json) -> Result<String, Diagnostic> {
        let schema = Schema::new(Source::file("values.schema.json", format!("{schema:#}")));
        let text: String = schema
            .violations(&map! { "a" => value }, HelmVersion::V3, &Limits::default())?
            .iter()
            .map(ToString::to_string)
            .collect();
        Ok(text.trim().to_owned())
    }

    #[test]
    fn words_problems_as_helm_does() {
        for (rule, value, expected) in [
            (json!({"type": "integer"}), json!(2.0), ""),
            (json!({"type": ["string", "null"]}), json!(1), "- at '/a': got number, want null or string"),
            (json!({"enum": ["x", 1]}), json!("y"), "- at '/a': value must be one of 'x', 1"),
            (json!({"pattern": r"^a\w"}), json!("b"), r"- at '/a': 'b' does not match pattern '^a\\w'"),
            (json!({"pattern": r"^{{[\w-.]*}}$"}), json!("{{.a}}"), ""),
            (json!({"patternProperties": {"^{": false}}), json!({"{": 1}), "- at '/a/{': false schema"),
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
        for target in ["https://example.com/k8s.json#/Pod", "schemas/pod.json#/options", "../pod.json"] {
            let id = "https://example.com/chart/values.schema.json";
            let schema = json!({"$id": id, "required": ["b"], "properties": {"a": {"$ref": target}}});
            assert_eq!(problems(&schema, json!(1)).unwrap(), "- at '': missing property 'b'", "{target}");
        }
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

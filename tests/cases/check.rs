//! The `check` step: a CEL expression about the latest run.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cel::common::ast::Expr;
use cel::extractors::Arguments;
use cel::{Context, ExecutionError, Program, Value as Cel};
use kube_cel::KubeCelExt;
use serde_json::{Value, json};

use crate::script::{Fallible, files_under, require};
use crate::support::Run;

const FUNCTIONS: [&str; 12] =
    ["obj", "each", "names", "status_of", "cond", "findings", "rules", "changes", "phases", "json", "file", "files"];

pub fn evaluate(expression: &str, run: &Run, folder: &Path) -> Fallible {
    let program = Program::compile(expression).map_err(|error| error.to_string())?;
    let context = context(run, folder);
    if program.execute(&context)? == Cel::Bool(true) {
        return Ok(());
    }
    let mut problem = String::from("that is not true");
    if let Expr::Call(call) = &program.expression().expr {
        for operand in call.target.as_deref().into_iter().chain(&call.args) {
            problem += &format!("\n  operand: {}", context.resolve(operand).map(|value| to_json(&value))?);
        }
    }
    Err(problem.into())
}

fn context(run: &Run, folder: &Path) -> Context<'static> {
    let mut context = Context::default().with_all();
    context.add_variable_from_value("status", i64::from(run.status));
    context.add_variable_from_value("stdout", run.stdout.as_str());
    context.add_variable_from_value("stderr", run.stderr.as_str());
    let json = run.stdout.parse::<Value>().ok();
    if let Some(json) = &json {
        context.add_variable_from_value("out", to_cel(json));
    }
    let output = Arc::new(Output { json: json.unwrap_or_default(), folder: folder.into() });
    for name in FUNCTIONS {
        let output = Arc::clone(&output);
        context.add_function(name, move |Arguments(arguments): Arguments| {
            let arguments: Vec<_> = arguments.iter().map(to_json).collect();
            let result = output.call(name, &arguments.iter().map(text).collect::<Vec<_>>());
            result.map(|value| to_cel(&value)).map_err(|error| ExecutionError::function_error(name, error))
        });
    }
    context
}

/// What a run left behind.
struct Output {
    json: Value,
    folder: PathBuf,
}

impl Output {
    fn call(&self, function: &str, arguments: &[&str]) -> Fallible<Value> {
        match (function, arguments) {
            ("obj", [kind, name]) => self.object(Some(kind), name, None).cloned(),
            ("obj", [kind, name, namespace]) => self.object(Some(kind), name, Some(namespace)).cloned(),
            ("each", [pointer]) => self.each(pointer),
            ("names", []) => self.each("/metadata/name"),
            ("status_of", [name]) => Ok(self.object(None, name, None)?["status"].clone()),
            ("cond", [name, kind]) => self.condition(name, kind),
            ("findings", [rule]) => self.findings(rule),
            ("rules", []) => self.rules(&["error", "warning"]),
            ("rules", severities) => self.rules(severities),
            ("changes", []) => self.changes(),
            ("phases", []) => self.phases(),
            ("json", [text]) => Ok(text.parse()?),
            ("file", [path]) => Ok(fs::read_to_string(self.folder.join(path))?.into()),
            ("files", [folder]) => self.files(folder),
            _ => Err("wrong number of arguments".into()),
        }
    }

    /// An absent list is an error, so that a check of the wrong command's output cannot pass.
    fn list(&self, key: &str) -> Fallible<impl Iterator<Item = &Value>> {
        Ok(self.json[key].as_array().ok_or(format!("the output is no JSON with a list `{key}`"))?.iter())
    }

    fn object(&self, kind: Option<&str>, name: &str, namespace: Option<&str>) -> Fallible<&Value> {
        let is_wanted = |item: &&Value| {
            item["metadata"]["name"] == name
                && kind.is_none_or(|kind| item["kind"] == kind)
                && namespace.is_none_or(|namespace| item["metadata"]["namespace"] == namespace)
        };
        let found: Vec<_> = self.list("items")?.filter(is_wanted).collect();
        require(found.len() == 1, &format!("{} objects match `{name}`", found.len()))?;
        Ok(found[0])
    }

    fn each(&self, pointer: &str) -> Fallible<Value> {
        let found: Option<Vec<_>> = self.list("items")?.map(|item| item.pointer(pointer)?.as_str()).collect();
        let mut found = found.ok_or(format!("an object has no string at {pointer}"))?;
        found.sort_unstable();
        Ok(found.into())
    }

    fn condition(&self, name: &str, kind: &str) -> Fallible<Value> {
        let conditions = self.object(None, name, None)?["status"]["conditions"].as_array().ok_or("no conditions")?;
        let found = conditions.iter().find(|condition| condition["type"] == kind);
        Ok(found.map(|condition| json!([condition["status"], condition["reason"]])).unwrap_or_default())
    }

    fn findings(&self, rule: &str) -> Fallible<Value> {
        let found = self.list("diagnostics")?.filter(|it| it["rule"] == rule);
        Ok(found.map(|it| json!([it["severity"], text(&it["file"]).trim_start_matches("./"), it["line"]])).collect())
    }

    fn rules(&self, severities: &[&str]) -> Fallible<Value> {
        let found = self.list("diagnostics")?.filter(|it| severities.contains(&text(&it["severity"])));
        Ok(json!(found.map(|it| text(&it["rule"])).collect::<BTreeSet<_>>()))
    }

    fn changes(&self) -> Fallible<Value> {
        let describe = |change: &Value| {
            let [action, kind, namespace, name] = ["action", "kind", "namespace", "name"].map(|key| text(&change[key]));
            format!("{action} {kind} {namespace}/{name}")
        };
        Ok(json!(self.list("changes")?.map(describe).collect::<BTreeSet<_>>()))
    }

    fn phases(&self) -> Fallible<Value> {
        Ok(self.list("instances")?.map(|it| (text(&it["name"]), json!([it["from"], it["to"]]))).collect())
    }

    fn files(&self, folder: &str) -> Fallible<Value> {
        let folder = self.folder.join(folder);
        let files = if folder.exists() { files_under(&folder)? } else { Default::default() };
        Ok(files.keys().map(|path| path.to_string_lossy().replace('\\', "/")).collect())
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn to_cel(value: &Value) -> Cel {
    match value {
        Value::Null => Cel::Null,
        Value::Bool(value) => Cel::Bool(*value),
        Value::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into(), Cel::Int),
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => items.iter().map(to_cel).collect::<Vec<_>>().into(),
        Value::Object(map) => map.iter().map(|(key, it)| (key.clone(), to_cel(it))).collect::<HashMap<_, _>>().into(),
    }
}

fn to_json(value: &Cel) -> Value {
    match value {
        Cel::Null => Value::Null,
        Cel::Bool(value) => json!(value),
        Cel::Int(number) => json!(number),
        Cel::Float(number) => json!(number),
        Cel::String(text) => json!(**text),
        Cel::List(items) => items.iter().map(to_json).collect(),
        Cel::Map(map) => map.map.iter().map(|(key, entry)| (key.to_string(), to_json(entry))).collect(),
        other => json!(format!("{other:?}")),
    }
}

//! Tests of what Go's recorded answers cannot show. Those are run by `tests/cli/conformance_templates.rs`.

mod budgets;
mod diagnostics;
mod sets;
mod syntax;
mod tracing;

use std::sync::Arc;

use super::{CallError, Context, ExecError, Functions, Int, MissingKey, ParseError, Rest, Settings, Template};
use crate::limits::STACK_BYTES;
use crate::source::Source;
use crate::value::{List, Map, Str, Value};

/// The built-in functions, and one of each kind that a library adds.
fn functions() -> Arc<Functions> {
    let mut functions = Functions::builtins();
    functions
        .add("list", |items: Rest| items.cloned().collect::<List>())
        .add("append", |list: &List, item: &Value| list.iter().chain([item]).cloned().collect::<List>())
        .add("dict", Map::default)
        .add("upper", |text: &[u8]| text.to_ascii_uppercase())
        .add("words", |text: &[u8]| text.split(|&byte| byte == b' ').collect::<List>())
        .add("indent", |text: &Str| format!("  {}", text.to_str().replace('\n', "\n  ")))
        .add("get", |context: &mut Context, map: &Map, key: &[u8]| context.get(map, key).cloned().unwrap_or_default())
        .add("set", |context: &mut Context, map: &Map, key: &Str, value: &Value| {
            context.set(map, key.clone(), value.clone());
            ""
        })
        .add("blanks", |context: &mut Context, Int(count): Int| {
            context.charge_bytes(count as usize).map(|()| " ".repeat(count as usize))
        })
        .add("include", |context: &mut Context, name: &[u8], dot: &Value| context.include(name, dot))
        .add("tpl", |context: &mut Context, text: &Str, dot: &Value| -> Result<Vec<u8>, CallError> {
            let template = context.parse("text", text)?;
            context.run(&template, dot)
        });
    Arc::new(functions)
}

fn try_parse(name: &str, text: &str) -> Result<Template, ParseError> {
    Template::parse(name, &Source::file(name, text), &functions())
}

fn parse(text: &str) -> Template {
    try_parse("t", text).unwrap()
}

fn strict() -> Settings {
    Settings { missing_key: MissingKey::Error, ..Settings::default() }
}

fn text_of(result: Result<Vec<u8>, ExecError>) -> String {
    String::from_utf8(result.unwrap()).unwrap()
}

fn on_full_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(test).unwrap().join().unwrap();
}

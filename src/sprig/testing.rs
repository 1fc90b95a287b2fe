//! Runs one action with Sprig's functions. The answers that tests expect are those of Go with Sprig 3.3.

use std::sync::{Arc, LazyLock};

use crate::gotemplate::{ExecError, Functions, Settings, Template};
use crate::source::Source;
use crate::value::Value;

pub fn parse(text: &str) -> Template {
    static FUNCTIONS: LazyLock<Arc<Functions>> = LazyLock::new(|| {
        let mut functions = Functions::builtins();
        super::register(&mut functions);
        Arc::new(functions)
    });
    Template::parse("test", &Source::file("test", text), &FUNCTIONS).unwrap()
}

pub fn run(action: &str, settings: &Settings) -> Result<String, ExecError> {
    let template = parse(&format!("{{{{ {action} }}}}"));
    Ok(String::from_utf8(template.execute(&Value::Nil, settings)?).unwrap())
}

/// What `action` prints, or `error: ` and the cause.
pub fn answer(action: &str) -> String {
    run(action, &Settings::default()).unwrap_or_else(|error| {
        let message = error.to_string();
        let (_position, cause) = message.split_once(">: ").unwrap();
        let of_call = cause.strip_prefix("error calling ").and_then(|call| call.split_once(": "));
        format!("error: {}", of_call.map_or(cause, |(_function, cause)| cause))
    })
}

#[track_caller]
pub fn assert_answers(cases: &[(&str, &str)]) {
    for (action, expected) in cases {
        assert_eq!(answer(action), *expected, "{action}");
    }
}

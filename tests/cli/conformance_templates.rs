//! Holds the template engine and Sprig to answers that were recorded from Go. `tools/oracle` describes the format.

#![allow(clippy::unwrap_used, reason = "a malformed recording should stop the test")]

use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use fanout::gotemplate::{Functions, MissingKey, Settings, Template};
use fanout::limits::{Limit, STACK_BYTES};
use fanout::source::Source;
use fanout::value::{Map, Origin, Value};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    id: String,
    template: String,
    data: Option<serde_json::Value>,
    missingkey: Option<String>,
    out: Option<String>,
    out_b64: Option<String>,
    error: Option<String>,
}

/// The output, or the whole error message.
type Answer = Result<Vec<u8>, String>;

impl Case {
    fn recorded(&self) -> Answer {
        match (&self.out, &self.out_b64) {
            (Some(text), _) => Ok(text.clone().into_bytes()),
            (_, Some(encoded)) => Ok(BASE64_STANDARD.decode(encoded).unwrap()),
            _ => Err(self.error.clone().unwrap()),
        }
    }

    fn answer(&self, functions: &Arc<Functions>, is_traced: bool) -> Answer {
        let missing_key = match self.missingkey.as_deref() {
            Some("default") => MissingKey::Invalid,
            Some("zero") => MissingKey::Zero,
            _ => MissingKey::Error,
        };
        let settings = Settings { missing_key, now: jiff::Timestamp::now(), ..Settings::default() };
        let dot = self.data.as_ref().map_or_else(|| Map::default().into(), Value::from);
        let source = Source::file("case", &self.template);
        let template = Template::parse("template", &source, functions).map_err(|error| error.to_string())?;
        let result = match is_traced {
            true => template.trace(&dot.marked(Origin::SECRET), &settings).0,
            false => template.execute(&dot, &settings),
        };
        result.map_err(|error| match error.exceeded() {
            Some(exceeded) if exceeded.limit == Limit::Depth => TOO_DEEP.into(),
            _ => error.to_string(),
        })
    }

    /// A line on how our answer differs, whether traced with origins on all the data or not traced.
    fn difference(&self, functions: &Arc<Functions>) -> Option<String> {
        let recorded = self.recorded();
        let ours = [false, true].into_iter().map(|is_traced| self.answer(functions, is_traced));
        let wrong = ours.into_iter().find(|answer| !agree(&recorded, answer))?;
        let aspect = if recorded.is_err() && wrong.is_err() { "message" } else { "result" };
        let show = |answer: Answer| answer.map(|output| output.escape_ascii().to_string());
        Some(format!(
            "{aspect} of {}: {:?}\n    Go: {:?}\n  ours: {:?}",
            self.id,
            self.template,
            show(recorded),
            show(wrong)
        ))
    }
}

/// Our depth limit is lower than Go's, and its message names the flag that raises it.
const TOO_DEEP: &str = "exceeded maximum template depth";

fn agree(recorded: &Answer, ours: &Answer) -> bool {
    matches!((recorded, ours), (Err(theirs), Err(ours)) if ours == TOO_DEEP && theirs.contains(TOO_DEEP))
        || recorded == ours
}

fn assert_conforms(path: &Path) {
    let text = std::fs::read_to_string(path).unwrap();
    let cases: Vec<Case> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    let mut functions = Functions::builtins();
    fanout::sprig::register(&mut functions);
    let functions = Arc::new(functions);

    let count = cases.len();
    let judge = move || cases.iter().filter_map(|case| case.difference(&functions)).collect::<Vec<_>>();
    let differences = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(judge).unwrap().join().unwrap();
    assert!(differences.is_empty(), "{}\n{} of {count} cases differ", differences.join("\n"), differences.len());
}

fn assert_recording_conforms(name: &str) {
    assert_conforms(&Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata/conformance").join(name));
}

#[test]
fn templates_answer_as_in_go() {
    assert_recording_conforms("template.jsonl");
}

#[test]
fn sprig_answers_as_in_go() {
    assert_recording_conforms("sprig.jsonl");
}

#[test]
fn cases_from_differential_testing_answer_as_in_go() {
    assert_recording_conforms("differential.jsonl");
}

#[test]
#[ignore = "needs Go: tools/differential/run records the answers and starts it"]
fn generated_templates_answer_as_in_go() {
    assert_conforms(Path::new(&std::env::var_os("FANOUT_GENERATED_CASES").unwrap()));
}

//! Which of a chart's values it writes into Secrets.

use memchr::memmem;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::helm::render::Job;
use crate::source::Source;
use crate::value::{Str, Value};
use crate::{json, yaml};

/// A shorter value is more likely a common word than a credential.
const MIN_LENGTH: usize = 6;

/// The values that are the data of a Secret among `documents`, and those given by the user that are a part of it.
pub fn secret_values<'a>(job: &Job, documents: impl IntoIterator<Item = &'a Value>) -> Vec<Str> {
    let secrets = documents.into_iter().filter(|document| document["kind"].as_str() == Some("Secret"));
    let data: Vec<_> = secrets.flat_map(data_of).collect();
    if data.is_empty() {
        return Vec::new();
    }
    let (given, mut found) = (Value::from(job.values.merged().clone()), Vec::new());
    let values = job.prepare().map_or_else(|_| given.clone(), |(_, values)| values.into());
    values.walk(&mut |path, value| {
        let Some(text) = text_of(value).filter(|text| text.len() >= MIN_LENGTH) else { return };
        let is_in = |whole: &Str| *whole == text || (given.at(path).is_some() && memmem::find(whole, &text).is_some());
        if data.iter().any(is_in) {
            found.push(text);
        }
    });
    found
}

/// For a render that failed: the documents of those templates that run and parse, whatever the schema says.
pub fn surviving_documents(job: &Job) -> Vec<Value> {
    let may_write_secret = job.chart.sources().iter().any(|source| source.text().contains("Secret"));
    let outputs = if may_write_secret { job.surviving_outputs() } else { Vec::new() };
    let options = yaml::Options { limits: job.settings.limits, ..yaml::Options::default() };
    let texts = outputs.iter().map(|output| Source::file("", String::from_utf8_lossy(output)).whole());
    let documents = texts.flat_map(|text| yaml::split(&text).unwrap_or_default());
    documents.filter_map(|document| yaml::read(&document, &options).ok()).collect()
}

/// Both as it is written and decoded, since a value may be given in base64 already.
fn data_of(secret: &Value) -> Vec<Str> {
    let texts = |field: &str| secret[field].entries().iter().filter_map(|(_, value)| text_of(value));
    let decoded = texts("data").filter_map(|text| STANDARD.decode(&text).ok()).map(Str::from);
    texts("stringData").chain(texts("data")).chain(decoded).collect()
}

fn text_of(scalar: &Value) -> Option<Str> {
    match scalar {
        Value::Str(text) => Some(text.clone()),
        _ => scalar.as_f64().map(|_| json::to_string(scalar).into()),
    }
}

//! Changes that let the validator compile a schema that Helm accepts.

use regex_syntax::ast::parse::Parser;
use serde_json::Value as Json;

use crate::sprig::regex;

/// Removes every reference to the document at `url`, and says whether there was one.
pub fn remove_references(json: &mut Json, url: &str) -> bool {
    let mut found = false;
    match json {
        Json::Object(entries) => entries.retain(|key, value| {
            let document = value.as_str().and_then(|target| target.split('#').next());
            let refers = matches!(key.as_str(), "$ref" | "$schema")
                && document.is_some_and(|document| is_address_of(document, url));
            found |= refers || remove_references(value, url);
            !refers
        }),
        Json::Array(items) => items.iter_mut().for_each(|item| found |= remove_references(item, url)),
        _ => {}
    }
    found
}

/// A reference may be relative to an `$id` on the web.
fn is_address_of(reference: &str, url: &str) -> bool {
    let path = reference.trim_start_matches(['.', '/']);
    !path.is_empty() && url.strip_suffix(path).is_some_and(|base| base.is_empty() || base.ends_with('/'))
}

/// Rewrites the patterns that only Go can read, such as `^{{.*}}$`.
pub fn translate_patterns(json: &mut Json) {
    match json {
        Json::Object(entries) => {
            if let Some(Json::String(pattern)) = entries.get_mut("pattern") {
                *pattern = translated(std::mem::take(pattern));
            }
            if let Some(Json::Object(rules)) = entries.get_mut("patternProperties") {
                *rules = std::mem::take(rules).into_iter().map(|(pattern, rule)| (translated(pattern), rule)).collect();
            }
            entries.values_mut().for_each(translate_patterns);
        }
        Json::Array(items) => items.iter_mut().for_each(translate_patterns),
        _ => {}
    }
}

fn translated(pattern: String) -> String {
    if Parser::new().parse(&pattern).is_ok() {
        return pattern;
    }
    regex::compile(&pattern).map_or(pattern, |compiled| compiled.translated().to_owned())
}

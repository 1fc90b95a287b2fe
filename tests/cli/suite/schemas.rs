//! The JSON Schemas in `schemas/` agree with the readers.

use std::collections::BTreeSet;
use std::path::Path;

use fanout::limits::Limit;
use fanout::operator::Release;
use fanout::source::Source;
use fanout::yaml;
use serde_json::Value;

use super::{run_case, with_suite};
use crate::support::{Case, Run, repository};

/// Far from every real key, so that a reader answers it with all of them.
const UNKNOWN: &str = "qqqqqqqqqq: 1";

fn schema(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(repository().join(format!("schemas/{name}.schema.json"))).unwrap()).unwrap()
}

fn properties(definition: &Value) -> BTreeSet<&str> {
    definition["properties"].as_object().unwrap().keys().map(String::as_str).collect()
}

/// The words in backticks that follow `introduction` on its line.
#[track_caller]
fn listed<'a>(run: &'a Run, introduction: &str) -> BTreeSet<&'a str> {
    let (_, rest) = run.stderr.split_once(introduction).unwrap_or_else(|| panic!("{}", run.stderr));
    rest.lines().next().unwrap().split('`').skip(1).step_by(2).collect()
}

fn strings(list: &Value) -> BTreeSet<&str> {
    list.as_array().unwrap().iter().filter_map(Value::as_str).collect()
}

fn validate(name: &str, text: &str) -> Result<(), String> {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:schema", schema(name)).unwrap();
    let compiled = compiler.compile("urn:schema", &mut schemas).unwrap();
    let value = yaml::read(&Source::file("", text).whole(), &yaml::Options::default()).unwrap().to_serde();
    schemas.validate(&value, compiled).map_err(|error| format!("{error:#}"))
}

#[test]
fn every_mapping_of_a_suite_has_the_keys_of_its_schema() {
    let schema = schema("suite");
    assert_eq!(listed(&with_suite(UNKNOWN).run("test"), "its keys are"), properties(&schema));
    for (name, definition) in schema["$defs"].as_object().unwrap() {
        let keys = match name.as_str() {
            _ if definition["properties"].is_null() => continue,
            "case" => "@",
            "step" => "steps: {@}",
            "release" => "release: {@}",
            "repeat" => "snapshot: {repeat: {@}}",
            "instances" => "mayFail: {@}",
            "fuzz" => "fuzz: {@}",
            "target" => "delete: {@}",
            "patch" => "patch: {@}",
            "assertion" => "asserts: {@}",
            "selector" => "asserts: {select: {@}, expr: 'true'}",
            "change" => "asserts: {changes: {create: {@}}}",
            check => &format!("asserts: {{{check}: {{@}}}}"),
        };
        assert_eq!(listed(&run_case(&keys.replace('@', UNKNOWN)), "its keys are"), properties(definition), "{name}");
    }
}

#[test]
fn every_choice_in_a_suite_is_that_of_its_schema() {
    let definitions = &schema("suite")["$defs"];
    let choices = [
        ("select: {scope: q}, expr: 'true'", &definitions["selector"]["properties"]["scope"]),
        ("isType: {path: a, type: q}", &definitions["isType"]["properties"]["type"]),
    ];
    for (assertion, choice) in choices {
        let run = run_case(&format!("asserts: {{{assertion}}}"));
        assert_eq!(listed(&run, "it is one of"), strings(&choice["anyOf"][0]["enum"]));
    }
}

#[test]
fn the_settings_have_the_keys_of_their_schema() {
    let (schema, case) = (schema("settings"), Case::empty());
    for (text, definition) in [(UNKNOWN, &schema), (&format!("lint: {{{UNKNOWN}}}"), &schema["$defs"]["lint"])] {
        case.write(".fanout.yaml", text);
        assert_eq!(listed(&case.run("test"), "the settings here are"), properties(definition));
    }
    let limits = Limit::ALL.map(Limit::name);
    assert_eq!(properties(&schema["$defs"]["limits"]), limits.into());
}

#[test]
fn both_schemas_know_every_release() {
    let (suite, settings) = (schema("suite"), schema("settings"));
    for choice in [&suite["$defs"]["operatorVersion"]["anyOf"][0], &settings["properties"]["operatorVersion"]] {
        let names: BTreeSet<_> =
            strings(&choice["enum"]).into_iter().map(|name| name.trim_start_matches('v')).collect();
        assert_eq!(names, Release::ALL.map(|release| release.name).into());
    }
}

#[test]
fn the_examples_are_valid_and_a_slip_is_not() {
    let files =
        walkdir::WalkDir::new(repository().join("examples")).into_iter().map(|entry| entry.unwrap().into_path());
    let files: Vec<_> = files.filter(|path| path.to_string_lossy().ends_with(".fanout.yaml")).collect();
    assert!(!files.is_empty());
    for file in files {
        let name = if file.ends_with(Path::new(".fanout.yaml")) { "settings" } else { "suite" };
        assert_eq!(validate(name, &std::fs::read_to_string(&file).unwrap()), Ok(()), "{}", file.display());
    }
    assert!(validate("suite", "tests: [{it: a, asserts: [{equal: {path: a}}]}]").is_err());
    assert!(validate("settings", "set: a=b").is_err());
}

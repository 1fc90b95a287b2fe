//! Compares the parser and the evaluator with answers recorded from kubectl.

use serde_json::{Value as Json, json};

use super::{Error, JsonPath, MissingKeys};
use crate::value::Value;

#[test]
fn matches_what_kubectl_matches_and_fails_in_its_words() {
    for line in include_str!("../../testdata/conformance/jsonpath.jsonl").lines() {
        let case: Json = serde_json::from_str(line).unwrap();
        let list = json!({"apiVersion": "v1", "kind": "List", "items": case["items"]}).into();
        let path = JsonPath::parse(&format!("{{{}}}", case["path"].as_str().unwrap()));
        let found = path.and_then(|path| path.find(&list, MissingKeys::Fail));
        let expected =
            case["error"].as_str().map_or_else(|| Ok(Value::from(&case["matches"])), |error| Err(error.to_owned()));
        assert_eq!(
            found.map(Value::from).map_err(|error| error.to_string().trim_end().to_owned()),
            expected,
            "{}",
            case["id"]
        );
    }
}

fn render(template: &str) -> Result<String, Error> {
    let object =
        json!({"a": [{"n": "x", "t": [1, 2]}, {"n": "y", "t": []}, {"n": "<", "t": [3]}], "f": 2.5e-7, "z": null});
    JsonPath::parse(template)?.render(&object.into(), MissingKeys::Skip)
}

#[test]
fn prints_as_kubectl_does() {
    for (template, printed) in [
        ("{.a[0].n}-root", "x-root"),
        ("{.a[*].n}|{.nope}|{.z}|{.f}", "x y <||null|2.5e-07"),
        ("{.a[2]}", r#"{"n":"\u003c","t":[3]}"#),
        (r#"{range .a[*]}{.n}={range .t[*]}{@},{end}{"\t"}{end}."#, "x=1,2,\ty=\t<=3,\t."),
        ("{.a[*].t[*]}", "1 2"),
        ("{.a[?(@.t[9])].n}", "x y <"),
        ("{.a[0].n.*}", "120"),
    ] {
        assert_eq!(render(template).unwrap(), printed, "{template}");
    }
}

#[test]
fn a_runaway_path_is_an_error() {
    assert_eq!(render(&"{range .nope}".repeat(200)), Err(Error::Runaway));
}

#[test]
fn tells_list_queries_from_others() {
    let queries = ["{.a[*].b}", "{..b}", "{.a[?(@.b)]}", "{.a[0].b}", "{.a['b']}"];
    assert_eq!(queries.map(|query| JsonPath::parse(query).unwrap().is_list_query()), [true, true, true, false, false]);
}

//! Runaway templates end with the limit that they pass, and honest ones are not stopped.

use super::*;
use crate::limits::{DEEPEST, Limit, Limits};

fn small_limits() -> Settings {
    let limits = Limits::default().with(Limit::Steps, 500_000).with(Limit::Bytes, 100_000).with(Limit::Depth, 50);
    Settings { limits, ..strict() }
}

/// The limit that ends `text`, which must be the same when it is traced.
fn exceeded_limit(text: &str, settings: &Settings) -> Option<Limit> {
    let template = parse(text);
    let limit = |result: Result<_, ExecError>| result.err().map(|error| error.exceeded().expect(text).limit);
    let untraced = limit(template.execute(&Value::Nil, settings));
    assert_eq!(limit(template.trace(&Value::Nil, settings).0), untraced, "{text}");
    untraced
}

#[test]
fn runaway_templates_end() {
    for (limit, text) in [
        (Limit::Steps, "{{ range 1000000000000 }}{{ end }}"),
        (Limit::Steps, "{{ $s := blanks 50000 }}{{ range 1000 }}{{ if eq $s $s }}{{ end }}{{ end }}"),
        (Limit::Depth, r#"{{ define "r" }}{{ template "r" }}{{ end }}{{ template "r" }}"#),
        (Limit::Depth, r#"{{ define "r" }}{{ include "r" . }}{{ end }}{{ template "r" }}"#),
        (Limit::Depth, "{{ $l := list }}{{ range 60 }}{{ $l = list $l }}{{ end }}"),
        (Limit::Depth, r#"{{ $d := dict }}{{ set $d "self" $d }}{{ $d }}"#),
        (Limit::Depth, r#"{{ $d := dict }}{{ set $d "self" $d }}{{ eq $d $d }}"#),
        (Limit::Bytes, "{{ range 100000 }}text{{ end }}"),
        (Limit::Bytes, "{{ blanks 1000000000000 }}"),
        (Limit::Bytes, r#"{{ $s := "x" }}{{ range 60 }}{{ $s = print $s $s }}{{ end }}"#),
        (Limit::Bytes, r#"{{ $_ := printf "%999999d" (list 1 2 3) }}"#),
        (Limit::Bytes, "{{ $l := list 1 }}{{ range 40 }}{{ $l = list $l $l }}{{ end }}{{ $l }}"),
        (Limit::Bytes, "{{ $l := list }}{{ range 200 }}{{ $l = append $l (blanks 1000) }}{{ end }}"),
        (Limit::Bytes, "{{ $d := dict }}{{ range 10000 }}{{ set $d (print .) 1 }}{{ end }}"),
    ] {
        assert_eq!(exceeded_limit(text, &small_limits()), Some(limit), "{text}");
    }
}

#[test]
fn garbage_and_values_passed_on_cost_no_memory() {
    for text in [
        "{{ $l := list }}{{ range 500 }}{{ $l = append $l . }}{{ end }}",
        r#"{{ $d := dict }}{{ set $d "k" (blanks 20000) }}{{ range 100 }}{{ $_ := get $d "k" }}{{ end }}"#,
        r#"{{ $d := dict }}{{ range 5000 }}{{ set $d "k" . }}{{ end }}"#,
        r#"{{ define "d" }}{{ blanks 5000 }}{{ end }}{{ range 100 }}{{ $_ := include "d" . }}{{ end }}"#,
    ] {
        let result = parse(text).execute(&Value::Nil, &small_limits());
        assert_eq!(text_of(result), "", "{text}");
    }
}

#[test]
fn the_stack_holds_the_deepest_nesting_that_a_flag_allows() {
    on_full_stack(|| {
        let settings = Settings { limits: Limits::default().with(Limit::Depth, DEEPEST), ..strict() };
        let nested_calls = format!("{}(include `r` .){}", "(print ".repeat(100), ")".repeat(100));
        for body in [r#"template "r""#, &nested_calls] {
            let text = format!(r#"{{{{ define "r" }}}}{{{{ {body} }}}}{{{{ end }}}}{{{{ template "r" }}}}"#);
            assert_eq!(exceeded_limit(&text, &settings), Some(Limit::Depth));
        }
    });
}

#[test]
fn the_parser_refuses_what_would_overflow_the_stack() {
    on_full_stack(|| {
        let too_deep = DEEPEST as usize + 1;
        for (text, message) in [
            (format!("{{{{ {}1", "(".repeat(10_001)), "max expression depth exceeded"),
            ("{{if 1}}".repeat(too_deep), "more than 50000 levels of nesting"),
            (format!("{{{{if 1}}}}{}", "{{else if 1}}".repeat(too_deep)), "more than 50000 levels of nesting"),
            ("{{block `b` 1}}".repeat(too_deep), "more than 50000 levels of nesting"),
        ] {
            assert_eq!(try_parse("t", &text).unwrap_err().kind.to_string(), message);
        }
    });
}

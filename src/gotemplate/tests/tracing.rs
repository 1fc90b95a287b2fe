//! What a trace records, and how origins pass through functions.

use super::*;
use crate::gotemplate::Trace;
use crate::map;
use crate::value::Origin;

fn data() -> Value {
    let secret = Value::from("pass word").marked(Origin::SECRET);
    map! { "open" => "seen", "secret" => secret, "items" => List::from_iter([true, false, true]) }.into()
}

fn trace(text: &str) -> (String, Trace) {
    let (result, trace) = parse(text).trace(&data(), &strict());
    (text_of(result), trace)
}

#[test]
fn what_is_made_from_a_secret_is_secret_and_what_is_passed_on_is_not() {
    for (text, secret_parts) in [
        ("{{ .open }}{{ upper .open }}", &[][..]),
        ("a{{ .secret }}b", &["pass word"]),
        ("{{ upper .secret }}", &["PASS WORD"]),
        ("{{ range words .secret }}{{ . }} {{ end }}", &["pass", "word"]),
        (r#"{{ printf "%s=%.2s" .open .secret }}"#, &["seen=pa"]),
        ("{{ range list .open .secret `x` }}{{ . }}{{ end }}", &["pass word"]),
        (r#"{{ get . "open" }}{{ index . "open" }}{{ get . "secret" }}"#, &["pass word"]),
        (r#"{{ $d := dict }}{{ set $d "k" .secret }}{{ print $d }} {{ $d }}"#, &["map[k:pass word]"; 2]),
        (r#"{{ $d := dict }}{{ set $d "k" .secret }}{{ print (list .open) }}"#, &[]),
        ("{{ define `d` }}{{ .open }}{{ end }}{{ include `d` . }}", &[]),
        ("{{ define `d` }}<{{ .secret }}>{{ end }}{{ include `d` . }}", &["<pass word>"]),
        ("{{ tpl .secret . }}", &["pass word"]),
    ] {
        let (output, trace) = trace(text);
        let marked: Vec<_> = trace.origins().into_iter().map(|(range, _)| &output[range]).collect();
        assert_eq!(marked, secret_parts, "{text}");
    }
}

#[test]
fn output_leads_back_to_what_wrote_it() {
    for (text, wanted, site) in [
        ("a\nkey: value", "value", ("t:2:6", "value")),
        ("a {{ .open | upper }}", "EE", ("t:1:3", "{{ .open | upper }}")),
        (r#"{{ "\t\u00e9 key" }}"#, "key", ("t:1:14", "key")),
        ("{{ `a\nkey` }}", "key", ("t:2:1", "key")),
        ("{{ define `d` }}\na: 1\nb: two{{ end }}x{{ include `d` . | indent }}", "two", ("t:3:4", "two")),
        ("{{ define `d` }}a{{ end }}{{ include `d` . | upper }}", "A", ("t:1:27", "{{ include `d` . | upper }}")),
    ] {
        let (output, trace) = trace(text);
        let start = output.find(wanted).unwrap();
        let found = trace.site_of(start..start + wanted.len()).unwrap();
        assert_eq!((found.to_string().as_str(), found.text()), site, "{text}");
    }
}

#[test]
fn branches_are_counted_inside_includes_too() {
    let (_, trace) = trace(
        "{{ define `d` }}{{ if . }}y{{ end }}{{ end }}{{ range .items }}{{ include `d` . }}{{ else }}never{{ end }}",
    );
    let counts: Vec<_> =
        trace.visits.iter().map(|visit| (visit.span.text(), visit.count, visit.taken, visit.skipped)).collect();
    assert_eq!(
        counts,
        [("{{ range .items }}", 1, 1, 0), ("{{ include `d` . }}", 3, 0, 0), ("{{ if . }}", 3, 2, 1), ("y", 2, 0, 0)]
    );
}

#[test]
fn each_lookup_is_recorded_once() {
    let (_, trace) = trace(r#"{{ range 3 }}{{ $.open }}{{ index $ "a" }}{{ get $ "b" }}{{ end }}"#);
    let lookups: Vec<_> = trace.lookups.iter().map(|lookup| (lookup.span.text(), lookup.found)).collect();
    assert_eq!(lookups, [(".open", true), (r#"index $ "a""#, false), (r#"get $ "b""#, false)]);
}

#[test]
fn every_call_that_derives_text_from_a_secret_is_recorded() {
    let (_, trace) = trace("{{ upper .open }}{{ range 100 }}{{ print . $.secret }}{{ end }}");
    assert_eq!(trace.calls.len(), 100);
    assert_eq!((trace.calls[99].function, &trace.calls[99].result), ("print", &Some("99pass word".into())));
}

//! What a person is told of each kind of mistake.

use std::fmt::Write;

use super::*;
use crate::map;
use crate::source::Diagnostic;

fn report(texts: &[&str]) -> String {
    let metadata = map! { "name" => "acme", "labels" => Value::Nil };
    let dot = map! { "metadata" => metadata, "size" => 3, "items" => vec![Value::from("a")] }.into();
    let mut report = String::new();
    for text in texts {
        let diagnostic: Diagnostic = match try_parse("t", text) {
            Ok(template) => template.execute(&dot, &strict()).unwrap_err().to_diagnostic(),
            Err(error) => error.to_diagnostic(),
        };
        writeln!(report, "{}\n  error: {}", text.replace('\n', "\\n"), diagnostic.message).unwrap();
        for label in diagnostic.primary.iter().chain(&diagnostic.related) {
            writeln!(report, "  {}", format!("{} <{}> {}", label.span, label.span.text(), label.text).trim_end())
                .unwrap();
        }
        diagnostic.notes.iter().for_each(|note| writeln!(report, "  note: {note}").unwrap());
        diagnostic.help.iter().for_each(|help| writeln!(report, "  help: {help}").unwrap());
    }
    report
}

#[test]
fn syntax_errors() {
    let report = report(&[
        "{{ uper .a }}",
        "{{ metadata.name }}",
        "{{ $name := 1 }}{{ $nmae }}",
        "{{ if .a }}{{ $x := 1 }}{{ end }}{{ $x }}",
        "{{ if .a }}\n{{ range .b }}{{ end }}",
        "{{ if .a }}{{ else }}{{ else }}{{ end }}",
        "{{ end }}",
        "a: {{ .a\nb: c",
        "{{ .a }\n",
        "{{ .labels.my-key }}",
        "{{ .items[0] }}",
        "{{ if .a == 1 }}{{ end }}",
        "{{ print “a” }}",
        "{{ print 'ab' }}",
        r#"{{ print "\d" }}"#,
        "{{ print (len .a }}",
        "{{ /* why */ }}",
        "{{-.a }}",
    ]);
    insta::assert_snapshot!(report);
}

#[test]
fn execution_errors() {
    let report = report(&[
        "{{ .metadata.annotations.team }}",
        "{{ $m := .metadata }}{{ $m.nmae }}",
        "{{ .metadata.labels.team }}",
        "{{ .items.name }}",
        "{{ range .items }}{{ .size }}{{ end }}",
        "{{ range .metadata.name }}{{ end }}",
        "{{ define `d` }}{{ .size }}{{ end }}{{ template `d` }}",
        "{{ define `labels` }}x{{ end }}{{ template `lables` }}",
        "{{ define `labels` }}x{{ end }}{{ include `lables` . }}",
        "{{ upper .size }}",
        "{{ blanks .size }}",
        "{{ upper len .items }}",
        "{{ .size eq 3 }}",
        "{{ eq .size `3` }}",
        "{{ tpl `{{ .sise }}` . }}",
        "{{ tpl `{{ if }}` . }}",
        "{{ blanks 1000000000 }}",
    ]);
    insta::assert_snapshot!(report);
}

//! Templates that run each other, and renders that share data.

use super::*;
use crate::gotemplate::{ExecErrorKind, TemplateSet};
use crate::map;

fn set_of(files: &[(&str, &str)]) -> Arc<TemplateSet> {
    let mut set = TemplateSet::named("set");
    files.iter().for_each(|(name, text)| set.add(&try_parse(name, text).unwrap()));
    Arc::new(set)
}

fn execute(set: &Arc<TemplateSet>, name: &str) -> Result<Vec<u8>, ExecError> {
    set.execute(name, &map! { "n" => 1 }.into(), &mut Context::new(&strict()))
}

#[test]
fn a_later_definition_wins_unless_it_is_empty() {
    let set = set_of(&[
        ("a", r#"{{ define "x" }}a{{ end }}{{ define "y" }}a{{ end }}{{ template "x" }}{{ include "y" . }}"#),
        ("b", r#"{{ define "x" }}b{{ end }}{{ define "y" }} {{ end }}"#),
    ]);
    assert_eq!(text_of(execute(&set, "a")), "ba");
}

#[test]
fn text_that_is_run_sees_the_set_and_does_not_change_it() {
    let text = r#"{{ define "x" }}outer{{ end }}{{ define "y" }}{{ template "x" }}{{ end }}
        {{- tpl `{{ define "x" }}inner{{ end }}{{ include "y" . }}` . }} {{ template "y" }}"#;
    assert_eq!(text_of(execute(&set_of(&[("a", text)]), "a")), "inner outer");
}

#[test]
fn an_error_inside_an_include_is_the_inner_one() {
    let set = set_of(&[("a", "{{ include `x` . }}"), ("b", "\n{{ define `x` }}{{ .m }}{{ end }}")]);
    let error = execute(&set, "a").unwrap_err();
    assert!(matches!(error.kind, ExecErrorKind::MissingKey { .. }));
    assert_eq!(format!("{} {:?}", error.span, error.callers), "b:2:20 [a:1:4]");
    assert_eq!(
        error.to_string(),
        "template: a:1:3: executing \"a\" at <include `x` .>: error calling include: \
         template: b:2:19: executing \"x\" at <.m>: map has no entry for key \"m\""
    );
}

#[test]
fn only_executions_that_share_a_context_see_each_others_writes() {
    let dot = Value::from(map! { "inner" => map! { "k" => "old" } });
    let writer = parse(r#"{{ set .inner "k" "new" }}"#);
    let reader = parse(r#"{{ .inner.k }} {{ index .inner "k" }}"#);
    let mut context = Context::new(&strict());
    writer.execute_in(&dot, &mut context).unwrap();
    assert_eq!(text_of(reader.execute_in(&dot, &mut context)), "new new");
    assert_eq!(text_of(reader.execute(&dot, &strict())), "old old");
}

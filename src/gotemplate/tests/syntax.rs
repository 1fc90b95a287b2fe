//! The syntax tree, and texts that are no templates.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::gotemplate::ast::Pipeline;
use crate::limits::{Limit, Limits};

#[test]
fn nodes_keep_their_tags_and_comments() {
    let template = parse("a {{- /* why */}}\n{{ if .x -}} b{{ else if .y }}c{{ else }}d{{- end }}");
    let nodes: Vec<_> = template.root().nodes().collect();
    let texts: Vec<_> = nodes.iter().map(|node| node.span.text()).collect();
    assert_eq!(texts, ["a", "{{- /* why */}}", "\n", "{{ if .x -}}", "b", "{{ else if .y }}", "c", "d"]);
    let branch = nodes[3].branch().unwrap();
    assert_eq!(branch.else_tag.as_ref(), Some(&nodes[5].span));
    assert_eq!(branch.end_tag.text(), "{{- end }}");
}

#[test]
fn pipelines_are_found_at_every_depth() {
    let template = parse(r#"{{ define "d" }}{{ $x := print  (list (len .a)) (dict).b|upper }}{{ end }}"#);
    let pipelines = template.definitions().flat_map(|definition| definition.nodes()).filter_map(|node| node.pipeline());
    let texts: Vec<_> = pipelines.flat_map(Pipeline::with_nested).map(Pipeline::to_string).collect();
    assert_eq!(texts, ["$x := print (list (len .a)) (dict).b | upper", "list (len .a)", "len .a", "dict"]);
}

const FRAGMENTS: &[&str] = &[
    "{{",
    "}}",
    "{{- ",
    " -}}",
    "/*",
    "*/",
    "(",
    ")",
    "|",
    ".",
    "$",
    "$x",
    ":=",
    "=",
    ",",
    "\"",
    "`",
    "'",
    "\\",
    " ",
    "\n",
    "-",
    "+",
    "_",
    "0",
    "0x",
    "1e",
    "i",
    "é",
    ".a",
    "nil",
    "if ",
    "else ",
    "range ",
    "with ",
    "define ",
    "block ",
    "template ",
    "break",
    "printf ",
    "index ",
    "slice ",
    "\"%\"",
    "{{end}}",
    "{{else}}",
];

fn almost_a_template() -> impl Strategy<Value = String> {
    let piece = prop_oneof![9 => prop::sample::select(FRAGMENTS).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..12).prop_map(|pieces| format!("{{{{{}}}}}", pieces.concat()))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_parses_or_is_refused_at_a_place_in_it(text in prop_oneof![almost_a_template(), any::<String>()]) {
        let settings = Settings { limits: Limits::default().with(Limit::Steps, 1000).with(Limit::Depth, 20), ..strict() };
        let diagnostic = match try_parse("t", &text) {
            Ok(template) => template.execute(&Value::Nil, &settings).err().map(|error| error.to_diagnostic()),
            Err(error) => Some(error.to_diagnostic()),
        };
        if let Some(diagnostic) = diagnostic {
            prop_assert_eq!(diagnostic.span().map(|span| span.source().text()), Some(text.as_str()));
        }
    }

    #[test]
    fn any_format_prints_its_leading_text(format in r"(%[-+# 0\[\]*.0-9]{0,6}[a-zA-Z%é]?){1,3}", number: f64, integer: i64) {
        let arguments = [number.into(), integer.into(), Value::from("é"), Value::Nil];
        let printed = crate::gotemplate::fmt::sprintf(&mut Context::new(&strict()), format!("a{format}").as_bytes(), &arguments);
        prop_assert!(printed.unwrap().starts_with(b"a"));
    }
}

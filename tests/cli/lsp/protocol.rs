use lsp_server::ErrorCode;
use serde_json::{Value, json};

use super::*;
use crate::support::Run;

#[test]
fn the_status_says_whether_it_was_shut_down() {
    let case = Case::empty();
    assert_eq!(Editor::start(&case).exit(), Some(1));
    let mut editor = Editor::with_arguments(&case, "lsp --stdio");
    editor.ask("shutdown", Value::Null);
    let late = editor.response("textDocument/hover", Value::Null).response_result.unwrap_err();
    assert_eq!(late.code, ErrorCode::InvalidRequest as i32);
    assert_eq!(editor.exit(), Some(0));
}

#[test]
fn a_person_who_starts_it_is_told_what_it_is_for() {
    Run::of(&mut Case::empty().command("lsp"), "hello\n").exits(2).has("is for an editor to start");
}

#[test]
fn a_bad_message_is_refused_and_the_server_goes_on() {
    let case = extension();
    let mut editor = Editor::start(&case);
    let mut code_of = |method, params| editor.response(method, params).response_result.unwrap_err().code;
    assert_eq!(code_of("textDocument/rename", json!({})), ErrorCode::MethodNotFound as i32);
    assert_eq!(code_of("textDocument/hover", json!({ "position": 1 })), ErrorCode::InvalidParams as i32);
    editor.notify("textDocument/didOpen", json!({ "textDocument": 7 }));
    let untitled = json!({ "uri": "untitled:1", "languageId": "yaml", "version": 1, "text": "a" });
    editor.notify("textDocument/didOpen", json!({ "textDocument": untitled }));
    assert_has(&editor.hover(CHILD, ".parameters.ten‸ant"), "acme");
}

#[test]
fn every_request_is_answered_at_every_stage_of_typing_a_line() {
    let case = extension();
    let mut editor = Editor::start(&case);
    let line = r#"{{- with $é := (index $tenant.spec "🚀").a | default `}}` }}{{ end }}"#;
    let parent = editor.text(PARENT);
    for (end, _) in line.char_indices().step_by(3) {
        editor.set(PARENT, &parent.replace("  {{- if $tier", &format!("{}\n  {{{{- if $tier", &line[..end])));
        let position = json!({ "line": 2, "character": line[..end].encode_utf16().count() });
        for method in ["textDocument/completion", "textDocument/hover", "textDocument/definition"] {
            let place = json!({ "textDocument": editor.document(PARENT), "position": position });
            assert!(editor.response(method, place).response_result.is_ok(), "{method} after {:?}", &line[..end]);
        }
    }
    assert_eq!(editor.rules(PARENT), ["template-syntax"]);
}

//! An editor that talks to `fanout lsp`, and never saves.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, RequestId, Response};
use serde_json::{Value, json};
use url::Url;

use crate::support::Case;

/// Only a server that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// Where the cursor is, in a text that is typed or looked for.
const CURSOR: char = '‸';

pub struct Editor<'a> {
    case: &'a Case,
    server: Child,
    inbox: Receiver<Message>,
    counter: i32,
    texts: BTreeMap<String, String>,
    /// Every list of diagnostics that came, with its file, in order.
    pub published: Vec<(String, Vec<Value>)>,
}

impl<'a> Editor<'a> {
    pub fn start(case: &'a Case) -> Self {
        Self::with_arguments(case, "lsp")
    }

    pub fn with_arguments(case: &'a Case, arguments: &str) -> Self {
        let mut server = case.command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, inbox)) = (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            std::iter::from_fn(|| Message::read(&mut output).unwrap()).try_for_each(|message| sender.send(message))
        });
        let mut editor = Self { case, server, inbox, counter: 0, texts: BTreeMap::new(), published: Vec::new() };
        let capabilities = json!({ "textDocument": { "hover": { "contentFormat": ["markdown"] } } });
        editor.ask("initialize", json!({ "processId": null, "rootUri": null, "capabilities": capabilities }));
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    pub fn response(&mut self, method: &str, params: Value) -> Response {
        self.counter += 1;
        let request = Request::new(self.counter.into(), method.into(), params);
        Message::from(request).write(self.server.stdin.as_mut().unwrap()).unwrap();
        let response = std::iter::repeat_with(|| self.receive()).flatten().next().unwrap();
        assert_eq!(response.id, RequestId::from(self.counter));
        response
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.response(method, params).response_result.unwrap()
    }

    fn receive(&mut self) -> Option<Response> {
        match self.inbox.recv_timeout(PATIENCE).unwrap() {
            Message::Response(response) => return Some(response),
            Message::Notification(Notification { params, .. }) => {
                self.published.push((self.file_of(&params["uri"]), params["diagnostics"].as_array().unwrap().clone()));
            }
            Message::Request(request) => panic!("unexpected {request:?}"),
        }
        None
    }

    pub fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }

    pub fn document(&self, file: &str) -> Value {
        json!({ "uri": Url::from_file_path(self.case.path(file)).unwrap().as_str() })
    }

    pub fn file_of(&self, uri: &Value) -> String {
        let path = Url::parse(uri.as_str().unwrap()).unwrap().to_file_path().unwrap();
        path.strip_prefix(self.case.path("")).unwrap().to_str().unwrap().replace('\\', "/")
    }

    /// What is open, or else what is on disk.
    pub fn text(&self, file: &str) -> String {
        self.texts.get(file).cloned().unwrap_or_else(|| self.case.read(file))
    }

    pub fn open(&mut self, file: &str) {
        if !self.texts.contains_key(file) {
            self.set(file, &self.text(file));
        }
    }

    pub fn set(&mut self, file: &str, text: &str) {
        self.counter += 1;
        let mut document = self.document(file);
        document["version"] = self.counter.into();
        if self.texts.insert(file.into(), text.into()).is_some() {
            self.notify(
                "textDocument/didChange",
                json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
            );
        } else {
            (document["languageId"], document["text"]) = ("helm".into(), text.into());
            self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        }
    }

    /// Replaces the first `old`, and sends only that change.
    pub fn replace(&mut self, file: &str, old: &str, new: &str) {
        self.open(file);
        let (text, mut document) = (self.text(file), self.document(file));
        let start = text.find(old).unwrap_or_else(|| panic!("{file} lacks {old:?}"));
        let range = json!({ "start": position(&text, start), "end": position(&text, start + old.len()) });
        self.counter += 1;
        document["version"] = self.counter.into();
        self.texts.insert(file.into(), text.replacen(old, new, 1));
        let changes = json!([{ "range": range, "text": new }]);
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
    }

    pub fn close(&mut self, file: &str) {
        self.texts.remove(file);
        self.notify("textDocument/didClose", json!({ "textDocument": self.document(file) }));
    }

    /// The place of the cursor in the first occurrence of `marked`.
    fn place(&mut self, file: &str, marked: &str) -> Value {
        self.open(file);
        let text = self.text(file);
        let start = text.find(&marked.replace(CURSOR, "")).unwrap_or_else(|| panic!("{file} lacks {marked:?}"));
        json!({ "textDocument": self.document(file), "position": position(&text, start + marked.find(CURSOR).unwrap()) })
    }

    /// The diagnostics of a file, once the projects of all open files are checked to the end.
    pub fn diagnostics(&mut self, file: &str) -> Vec<Value> {
        for open in self.texts.clone().keys() {
            self.actions(open, "‸", None);
        }
        // Closing the last file leaves nothing to wait for but a round trip.
        self.response("workspace/symbol", Value::Null);
        self.latest(file)
    }

    fn latest(&self, file: &str) -> Vec<Value> {
        self.published.iter().rfind(|(named, _)| named == file).map(|(_, latest)| latest.clone()).unwrap_or_default()
    }

    /// The rule ids of its errors and warnings.
    pub fn rules(&mut self, file: &str) -> Vec<String> {
        rules_of(&self.diagnostics(file))
    }

    /// For what the server must notice by itself.
    pub fn wait_for_rules(&mut self, file: &str, rules: &[&str]) {
        while rules_of(&self.latest(file)) != rules {
            self.receive();
        }
    }

    /// Empty where there is none.
    pub fn hover(&mut self, file: &str, marked: &str) -> String {
        let place = self.place(file, marked);
        self.ask("textDocument/hover", place)["contents"]["value"].as_str().unwrap_or_default().into()
    }

    /// Each as `FILE: LINE`, with the text of the line.
    pub fn definitions(&mut self, file: &str, marked: &str) -> Vec<String> {
        let place = self.place(file, marked);
        let locations = self.ask("textDocument/definition", place);
        let shown = |location: &Value| {
            let (file, line) = (self.file_of(&location["uri"]), location["range"]["start"]["line"].as_u64().unwrap());
            format!("{file}: {}", self.text(&file).lines().nth(line as usize).unwrap().trim())
        };
        locations.as_array().unwrap().iter().map(shown).collect()
    }

    /// Types `marked` in place of `old`, asks for completions, and takes the edit back. Gives each label's detail.
    pub fn complete(&mut self, file: &str, old: &str, marked: &str) -> BTreeMap<String, String> {
        let before = self.text(file);
        self.replace(file, old, &marked.replace(CURSOR, ""));
        let offset = before.find(old).unwrap() + marked.find(CURSOR).unwrap();
        let place = json!({ "textDocument": self.document(file), "position": position(&self.text(file), offset) });
        let items = self.ask("textDocument/completion", place);
        self.set(file, &before);
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        items.as_array().unwrap().iter().map(|item| (text(&item["label"]), text(&item["detail"]))).collect()
    }

    pub fn actions(&mut self, file: &str, marked: &str, only: Option<&str>) -> Vec<Value> {
        let place = self.place(file, marked);
        let range = json!({ "start": place["position"], "end": place["position"] });
        let context = json!({ "diagnostics": [], "only": only.map(|kind| [kind]) });
        let params = json!({ "textDocument": place["textDocument"], "range": range, "context": context });
        self.ask("textDocument/codeAction", params).as_array().cloned().unwrap_or_default()
    }

    pub fn apply(&mut self, action: &Value) {
        for (uri, edits) in action["edit"]["changes"].as_object().unwrap() {
            let file = self.file_of(&uri.as_str().into());
            let (mut text, mut edits) = (self.text(&file), edits.as_array().unwrap().clone());
            edits.sort_by_key(|edit| offset(&text, &edit["range"]["start"]));
            for edit in edits.iter().rev() {
                let range = offset(&text, &edit["range"]["start"])..offset(&text, &edit["range"]["end"]);
                text.replace_range(range, edit["newText"].as_str().unwrap());
            }
            self.set(&file, &text);
        }
    }

    /// The text that a diagnostic underlines.
    pub fn marked_text(&self, file: &str, diagnostic: &Value) -> String {
        let (text, range) = (self.text(file), &diagnostic["range"]);
        text[offset(&text, &range["start"])..offset(&text, &range["end"])].into()
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

pub fn rules_of(diagnostics: &[Value]) -> Vec<String> {
    let serious = diagnostics.iter().filter(|diagnostic| diagnostic["severity"].as_u64() <= Some(2));
    serious.map(|diagnostic| diagnostic["code"].as_str().unwrap_or("(none)").into()).collect()
}

fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({ "line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count() })
}

fn offset(text: &str, wanted: &Value) -> usize {
    let mut offsets = text.char_indices().map(|(offset, _)| offset).chain([text.len()]);
    offsets.find(|&offset| position(text, offset) == *wanted).unwrap()
}

//! The requests that the server answers.

mod actions;
mod completion;
mod definition;
mod hover;
mod references;

use lsp_server::{ErrorCode, Request};
use lsp_types::{CodeActionParams, LspRequestMethod, TextDocumentPositionParams, Uri};
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use super::documents::Document;
use super::position::cursor_at;
use super::project::{ProjectState, Settled};
use super::workspace::Workspace;
use crate::source::Span;

/// The answer to `initialize`.
pub fn announcement() -> Json {
    const INCREMENTAL: u8 = 2;
    json!({
        "serverInfo": { "name": "fanout", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": INCREMENTAL, "save": true },
            "hoverProvider": true,
            "definitionProvider": true,
            "completionProvider": { "triggerCharacters": [".", "$"] },
            "codeActionProvider": { "codeActionKinds": [actions::QUICK_FIX, actions::FIX_ALL] },
        },
    })
}

/// What the editor can show.
#[derive(Clone, Copy)]
pub struct Client {
    shows_markdown: bool,
}

impl Client {
    /// From the parameters of `initialize`.
    pub fn of(params: &Json) -> Self {
        let formats = params["capabilities"]["textDocument"]["hover"]["contentFormat"].as_array();
        Self { shows_markdown: formats.is_some_and(|formats| formats.contains(&json!("markdown"))) }
    }
}

pub enum Reply {
    Answer(Json),
    Error(ErrorCode, String),
    /// The check of the current text has not got far enough.
    Later,
}

pub fn reply(request: &Request, workspace: &Workspace, client: Client) -> Reply {
    let documents = &workspace.documents;
    match LspRequestMethod::from(request.method.as_str()) {
        LspRequestMethod::TextDocumentHover => {
            when_settled(request, workspace, |settled, cursor| json!(hover::at(cursor, settled, client)))
        }
        LspRequestMethod::TextDocumentDefinition => when_settled(request, workspace, |settled, cursor| {
            let places = definition::of(cursor, settled);
            json!(places.iter().filter_map(|place| documents.location_of(place)).collect::<Vec<_>>())
        }),
        LspRequestMethod::TextDocumentCompletion => {
            in_project(request, workspace, |params: TextDocumentPositionParams, document, project| {
                let cursor = cursor_at(&document.source, params.position);
                Reply::Answer(json!(completion::at(&cursor, document, documents, &project.reader)))
            })
        }
        LspRequestMethod::TextDocumentCodeAction => {
            in_project(request, workspace, |params: CodeActionParams, document, project| {
                if !project.is_finished() {
                    return Reply::Later;
                }
                Reply::Answer(json!(actions::offered(&params, document, documents, project)))
            })
        }
        _ => Reply::Error(ErrorCode::MethodNotFound, format!("fanout does not answer {}", request.method)),
    }
}

/// A request about a file of no project is answered with null.
fn in_project<Params: DeserializeOwned>(
    request: &Request,
    workspace: &Workspace,
    answer: impl FnOnce(Params, &Document, &ProjectState) -> Reply,
) -> Reply {
    let params = match Params::deserialize(&request.params) {
        Ok(params) => params,
        Err(error) => return Reply::Error(ErrorCode::InvalidParams, error.to_string()),
    };
    let uri = Uri::from(request.params["textDocument"]["uri"].as_str().unwrap_or_default());
    match workspace.documents.named(&uri).and_then(|document| Some((document, workspace.project_of(document)?))) {
        Some((document, project)) => answer(params, document, project),
        None => Reply::Answer(Json::Null),
    }
}

fn when_settled(request: &Request, workspace: &Workspace, answer: impl FnOnce(&Settled, &Span) -> Json) -> Reply {
    in_project(request, workspace, |params: TextDocumentPositionParams, document, project| match &project.settled {
        Some(settled) => Reply::Answer(answer(settled, &cursor_at(&document.source, params.position))),
        None if project.is_finished() => Reply::Answer(Json::Null),
        None => Reply::Later,
    })
}

//! The protocol: messages in, answers and diagnostics out.
//!
//! One thread owns the workspace and answers requests. Checks run on a thread pool of their own and report back, so
//! that thread is always free to take the next edit.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, select_biased, tick, unbounded};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::{DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams};
use lsp_types::{LspNotificationMethod, TextDocumentContentChangeEvent};
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::Deserialize;
use serde_json::Value as Json;

use super::documents::Document;
use super::features::{self, Client, Reply};
use super::position::cursor_at;
use super::project::{Progress, Reader, Setup};
use super::workspace::Workspace;
use crate::limits::STACK_BYTES;
use crate::source::Diagnostic;

/// How often the files that were read are looked at. Not every editor reports changes on disk, nor every mount.
const DISK_POLL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    ShutDown,
    /// The editor left without asking the server to shut down.
    Abandoned,
}

/// Serves one editor on standard input and output, until it leaves.
pub fn serve(setup: Setup) -> Result<Ending, Diagnostic> {
    let broken = |error: &dyn std::fmt::Display| {
        Diagnostic::error(format!("the editor's messages cannot be read: {error}"))
            .help("`fanout lsp` is for an editor to start, and speaks the Language Server Protocol")
    };
    let pool = ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|error| Diagnostic::error(format!("cannot start threads: {error}")))?;
    let (connection, threads) = Connection::stdio();
    let (id, params) = connection.initialize_start().map_err(|error| broken(&error))?;
    connection.initialize_finish(id, features::announcement()).map_err(|error| broken(&error))?;

    let (progress, reports) = unbounded();
    let (client, workspace) = (Client::of(&params), Workspace::new(setup));
    let server = Server { connection, client, workspace, pool, progress, waiting: Vec::new(), is_shut_down: false };
    let ending = server.run(&reports);
    threads.join().map_err(|error| broken(&error))?;
    Ok(ending)
}

type Report = (Arc<Reader>, Progress);

struct Server {
    connection: Connection,
    client: Client,
    workspace: Workspace,
    pool: ThreadPool,
    progress: Sender<Report>,
    /// The requests that are not answered yet. Most need a check to get far enough.
    waiting: Vec<Request>,
    is_shut_down: bool,
}

impl Server {
    fn run(mut self, reports: &Receiver<Report>) -> Ending {
        let (messages, poll) = (self.connection.receiver.clone(), tick(DISK_POLL));
        loop {
            select_biased! {
                recv(messages) -> message => match message {
                    Ok(Message::Request(request)) => self.accept(request),
                    Ok(Message::Notification(notification)) if notification.method != "exit" => {
                        if let Err(error) = self.notice(&notification) {
                            eprintln!("{} is passed over: {error}", notification.method);
                        }
                    }
                    Ok(Message::Response(_)) => {}
                    _ => return if self.is_shut_down { Ending::ShutDown } else { Ending::Abandoned },
                },
                recv(reports) -> report => {
                    if let Ok((reader, progress)) = report {
                        self.workspace.record(&reader, progress);
                    }
                }
                recv(poll) -> _ => self.workspace.look_at_disk(),
            }
            if !self.is_shut_down {
                self.catch_up();
            }
        }
    }

    fn catch_up(&mut self) {
        for check in self.workspace.due_checks() {
            let reports = self.progress.clone();
            self.pool.spawn(move || check.run(|progress| drop(reports.send((Arc::clone(&check.reader), progress)))));
        }
        for params in self.workspace.unpublished() {
            self.send(Notification::new(LspNotificationMethod::TextDocumentPublishDiagnostics.into(), params));
        }
        for request in std::mem::take(&mut self.waiting) {
            let reply = catch_unwind(AssertUnwindSafe(|| features::reply(&request, &self.workspace, self.client)));
            match reply.unwrap_or_else(|_| Reply::Error(ErrorCode::InternalError, "this is a bug in fanout".into())) {
                Reply::Answer(result) => self.send(Response::new_ok(request.id, result)),
                Reply::Error(code, message) => self.refuse(request.id, code, &message),
                Reply::Later => self.waiting.push(request),
            }
        }
    }

    fn accept(&mut self, request: Request) {
        if self.is_shut_down {
            self.refuse(request.id, ErrorCode::InvalidRequest, "the server has shut down");
        } else if request.method == "shutdown" {
            self.is_shut_down = true;
            self.give_up(|_| true, ErrorCode::RequestCanceled, "the server shuts down");
            self.send(Response::new_ok(request.id, Json::Null));
        } else {
            self.waiting.push(request);
        }
    }

    fn notice(&mut self, Notification { method, params }: &Notification) -> serde_json::Result<()> {
        match LspNotificationMethod::from(method.as_str()) {
            LspNotificationMethod::TextDocumentDidOpen => {
                let opened = DidOpenTextDocumentParams::deserialize(params)?.text_document;
                if let Some(document) = Document::new(opened.uri, opened.version, opened.text) {
                    self.workspace.update(document);
                }
            }
            LspNotificationMethod::TextDocumentDidChange => {
                self.edit(DidChangeTextDocumentParams::deserialize(params)?);
            }
            LspNotificationMethod::TextDocumentDidClose => {
                self.workspace.close(&DidCloseTextDocumentParams::deserialize(params)?.text_document.uri);
            }
            LspNotificationMethod::TextDocumentDidSave | LspNotificationMethod::WorkspaceDidChangeWatchedFiles => {
                self.workspace.look_at_disk();
            }
            LspNotificationMethod::CancelRequest => {
                let id = RequestId::deserialize(&params["id"])?;
                self.give_up(|request| request.id == id, ErrorCode::RequestCanceled, "cancelled");
            }
            _ => {}
        }
        Ok(())
    }

    fn edit(&mut self, DidChangeTextDocumentParams { text_document, content_changes }: DidChangeTextDocumentParams) {
        let uri = text_document.text_document_identifier.uri;
        let Some(document) = self.workspace.documents.named(&uri) else { return };
        let edited = content_changes.into_iter().fold(document.clone(), with_change);
        self.workspace.update(Document { version: text_document.version, ..edited });
        let is_about_it = |request: &Request| request.params["textDocument"]["uri"] == uri.as_ref();
        self.give_up(is_about_it, ErrorCode::ContentModified, "the text has changed");
    }

    fn give_up(&mut self, is_meant: impl Fn(&Request) -> bool, code: ErrorCode, reason: &str) {
        for request in self.waiting.extract_if(.., |request| is_meant(request)).collect::<Vec<_>>() {
            self.refuse(request.id, code, reason);
        }
    }

    fn refuse(&self, id: RequestId, code: ErrorCode, reason: &str) {
        self.send(Response::new_err(id, code as i32, reason.into()));
    }

    /// If the editor has gone, the next read says so.
    fn send(&self, message: impl Into<Message>) {
        _ = self.connection.sender.send(message.into());
    }
}

fn with_change(document: Document, change: TextDocumentContentChangeEvent) -> Document {
    document.with_text(match change {
        TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(whole) => whole.text,
        TextDocumentContentChangeEvent::TextDocumentContentChangePartial(part) => {
            let [start, end] = [part.range.start, part.range.end].map(|it| cursor_at(&document.source, it).range().end);
            let old = document.source.text();
            [&old[..start], &part.text, &old[end.max(start)..]].concat()
        }
    })
}

//! Tests of the binary that need more than a script in `testdata/cases`. One crate, because each costs a link.

#![expect(clippy::unwrap_used, clippy::panic, reason = "in a test, a panic is how a helper fails")]

mod conformance_templates;
mod diagnostics;
mod diff;
mod init;
mod input;
mod lint;
mod lsp;
mod probe;
mod repository;
mod secrets;
mod settling;
mod snapshot;
mod suite;
#[path = "../support/mod.rs"]
mod support;
mod variants;
mod watch;

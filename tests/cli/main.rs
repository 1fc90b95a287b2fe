//! Tests of the binary. They are one crate, because each crate costs a link.

#![expect(clippy::unwrap_used, clippy::panic, reason = "in a test, a panic is how a helper fails")]

mod conformance_templates;
mod diagnostics;
mod diff;
mod helm;
mod init;
mod input;
mod lint;
mod mto;
mod package_operator;
mod probe;
mod render;
mod repository;
mod settling;
mod snapshot;
mod suite;
mod support;
mod variants;
mod watch;

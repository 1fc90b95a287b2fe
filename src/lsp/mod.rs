//! A language server: one more view of `settle` and lint, over an editor's buffers.
//!
//! - `server` speaks the protocol, and `workspace` knows the open documents and their projects.
//! - `project` reads a project and checks it in the background, in stages that newer typing cancels.
//! - `template` finds the template under the cursor, the word in it, and that word's values in recorded renders.
//! - `features` has one file for each kind of request.

mod documents;
mod features;
mod position;
mod project;
mod server;
mod template;
mod workspace;

pub use project::Setup;
pub use server::{Ending, serve};

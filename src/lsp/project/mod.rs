//! One project: which files make it up, what settling them gives, and the checks that run on that.

mod check;
mod markers;
mod memory;
mod reader;
mod root;
mod state;

pub use check::{Check, Progress};
pub use reader::{Reader, Settled, Setup};
pub use root::Root;
pub use state::ProjectState;

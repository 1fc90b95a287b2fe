//! Reconciling every instance until nothing changes: read, render, apply.

mod access;
mod clean_up;
mod dry_run;
mod effects;
mod environment;
mod install;
mod outcome;
mod parts;
mod policies;
mod prior_state;
mod reader;
mod reconcile;
mod round;
mod server_fields;
mod settle;
mod tree;
mod twins;
mod view;
mod write;

pub use access::Need;
pub(super) use dry_run::OBJECTS_PER_TASK;
pub use effects::{Effects, Handover, Move, Removal};
pub use environment::Environment;
pub use install::{HELM_POLICY, is_kept_by_helm};
pub use outcome::Outcome;
pub use prior_state::PriorState;
pub use reader::Reader;
pub(super) use server_fields::derived_uid;
pub use settle::{install_only, settle, settle_from};
pub use view::View;
pub use write::{Refusal, Update, Write};

//! What the operators do to a cluster.
//!
//! [`settle`] turns [`Inputs`] into an [`Outcome`]. It prints nothing, and every command is a view of its result.
//!
//! - The files here are the types that all parts share.
//! - `engine` reconciles instances until nothing changes, and applies what they render.
//! - `controllers` has a folder for each operator. Nothing outside it tells them apart.
//! - `explain` turns an outcome into diagnostics.

mod controller;
mod controllers;
mod declarations;
mod definition;
mod engine;
mod explain;
mod failure;
mod inputs;
mod instance;
mod program;
mod query;
mod reconciliation;
mod secrets;

pub use controller::{AccountProfile, Controller, Disposal, OutputProblem, Owner, Profile, RemovalReason, Status};
pub use controllers::{DEFAULT_CONTROLLER, Release, ReleaseEffect, release_effects, unsupported_api};
pub use controllers::{controller_of, is_definition, is_instance, is_ownership_label, owner_of, usual_account};
pub use controllers::{default_account, is_owned_by, stored_id, twin_of, v1alpha1, whole_of};
pub use declarations::{ChartReference, DeclaredParameter, DefinitionSpec, SyncMode, SyncPolicy};
pub use declarations::{GivenParameter, InstanceSpec, ParameterSource, ReportedStatus};
pub use declarations::{InstanceSync, UnresolvedName};
pub use definition::{Definition, Definitions};
pub use engine::{Effects, Handover, Move, Need, Outcome, PriorState, Refusal, Removal, Update, Write};
pub use engine::{HELM_POLICY, is_kept_by_helm};
pub use engine::{install_only, settle, settle_from};
pub use explain::{Cause, Fault, explain_parse_error, group_by_place};
pub use failure::{DocumentFault, Failure, ParameterFault, ReadFault, Unsettled};
pub use inputs::{Cancellation, Charts, Inputs, Options, seed_from};
pub use instance::{Activity, Instance, OwnedObjects, Phase};
pub use program::{Program, Rendering};
pub use query::{Found, Query, Read, orphaning_delete};
pub use reconciliation::{Parameter, Reconciliation, Remark};
pub use secrets::Secrets;

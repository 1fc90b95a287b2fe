//! What the operators do to a cluster.
//!
//! [`settle`] turns [`Inputs`] into an [`Outcome`]. It prints nothing, and every command is a view of its result.
//! Each operator is a [`Controller`]; nothing outside this module tells them apart.

mod controller;
mod environment;
mod explain;
mod failure;
mod inputs;
mod missing_function;
mod notices;
mod outcome;
mod package_operator;
mod prior_state;
mod program;
mod read;
mod reconciliation;
mod release;
mod round;
mod secrets;
mod settle;
pub mod template_operator;
mod tree;
mod view;

pub use controller::{
    Controller, Disposal, OutputProblem, Status, controller_of, is_definition, is_instance, owner_of,
};
pub use explain::{Cause, Fault, group_by_place};
pub use failure::{DocumentFault, Failure, ParameterFault, ReadFault, Unsettled};
pub use inputs::{Charts, Inputs, Options, seed_from};
pub use missing_function::explain_parse_error;
pub use notices::unsupported_api;
pub use outcome::Outcome;
pub use prior_state::PriorState;
pub use program::{Definition, Definitions, Program, Rendering};
pub use read::{Found, Query, Read};
pub use reconciliation::{Parameter, Reconciliation, Remark};
pub use release::Release;
pub use settle::{settle, settle_from};
pub use tree::{Instance, OwnedObjects, Phase};

/// template-operator-v2, for a template that belongs to no definition.
pub static TEMPLATE_OPERATOR: &dyn Controller = &template_operator::TemplateOperator;

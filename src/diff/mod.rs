//! What a change would do to a settled cluster.
//!
//! [`fields`] compares two values. [`plan`] compares what the instances held with what they hold now, the way the
//! operators would act on it, and [`explain`] says why, with places in files.

mod data;
mod explain;
mod ignore;
mod live;
mod plan;
mod release;
mod route;
mod update;

pub use data::{Edit, FieldChange, fields};
pub use explain::{Breakage, Explanation, Sides, explain, refused_updates};
pub use ignore::IgnoredPath;
pub use plan::{Action, Change, Options, Plan, Transition, plan};
pub use release::ReleaseEffect;
pub use route::{Hop, Route};

//! What a ServiceAccount may do, by the Roles and bindings that can be seen.

mod account;
mod authorizer;
mod escalation;
mod grants;
mod permission;
mod revocation;
mod roles;
#[cfg(test)]
mod tests;

pub use account::{ServiceAccount, bound_accounts};
pub use authorizer::Authorizer;
pub use escalation::Handout;
pub use grants::{Binding, Grants, Membership};
pub use permission::{Answer, Permission, PolicyRule};
pub use revocation::{Denial, Revocation};
pub use roles::role_of;

pub const GROUP: &str = "rbac.authorization.k8s.io";

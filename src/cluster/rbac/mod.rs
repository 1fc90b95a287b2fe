//! What RBAC grants.

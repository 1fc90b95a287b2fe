//! The syntax of scalars, which reading and writing share.

pub mod escape;
pub mod resolve;

//! Judging an outcome, and probing for the next one.

mod probe;

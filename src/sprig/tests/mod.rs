//! Tests of what holds for all functions. Each file of functions has those for Go's answers.

mod limits;
mod shortcuts;

//! Tests of the reader and the writer as a whole.

mod conformance;
mod properties;

//! The formats of a diff report.

mod lines;

pub use lines::field_lines;

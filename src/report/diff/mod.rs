//! The formats of a diff report.

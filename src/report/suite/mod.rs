//! The formats of a suite report.

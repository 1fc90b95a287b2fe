//! The formats of a lint report.

//! The files of a new extension.

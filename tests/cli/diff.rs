//! `fanout diff`.

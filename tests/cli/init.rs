//! `fanout init`.

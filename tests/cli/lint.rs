//! `fanout lint`.

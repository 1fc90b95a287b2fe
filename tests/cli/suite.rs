//! `fanout suite`.

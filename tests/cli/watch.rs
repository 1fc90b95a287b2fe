//! `fanout watch`.

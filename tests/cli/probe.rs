//! `fanout probe`.

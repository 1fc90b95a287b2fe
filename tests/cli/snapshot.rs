//! `fanout snapshot`.

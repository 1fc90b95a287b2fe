//! What a change would do to a settled cluster.

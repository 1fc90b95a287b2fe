//! The schemas of built-in kinds and of custom resources.

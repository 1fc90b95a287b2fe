//! kubectl's JSONPath.

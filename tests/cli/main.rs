//! Tests of what users see, in one crate so that they are linked once.

mod conformance_templates;

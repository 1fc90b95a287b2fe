//! The Sprig function library.

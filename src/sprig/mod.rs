//! The Sprig 3.3 function library, one module for each family of functions.
//!
//! Results, types and error messages are Go's, the text of its panics included. Where Go's answer varies from one run
//! to the next, ours does not: randomness comes from the render's stream, time from its clock, and `keys` and
//! `values` are in key order.

mod collections;
mod convert;
mod crypto;
mod defaults;
mod encoding;
mod numbers;
mod random;
mod reflect;
pub mod regex;
pub mod semver;
mod support;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod text;
mod time;
mod url;

pub use encoding::base::decode_base64;

use crate::gotemplate::Functions;

/// Adds all of Sprig's functions but `env`, `expandenv` and `getHostByName`, which the operator removes.
pub fn register(functions: &mut Functions) {
    collections::register(functions);
    convert::register(functions);
    crypto::register(functions);
    defaults::register(functions);
    encoding::register(functions);
    numbers::register(functions);
    random::register(functions);
    reflect::register(functions);
    regex::register(functions);
    semver::register(functions);
    text::register(functions);
    time::register(functions);
    url::register(functions);
}

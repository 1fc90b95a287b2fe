//! Base 64, base 32, JSON and checksums.

pub mod base;
mod hashes;
mod json;

use crate::gotemplate::Functions;

pub fn register(functions: &mut Functions) {
    base::register(functions);
    hashes::register(functions);
    json::register(functions);
}

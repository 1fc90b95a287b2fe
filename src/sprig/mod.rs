//! The Sprig 3.3 function library, one module for each family of functions.
//!
//! Results, types and error messages are Go's, the text of its panics included. Where Go's answer varies from one run
//! to the next, ours does not: randomness comes from the render's stream, time from its clock, and `keys` and
//! `values` are in key order.

mod case;
mod convert;
mod crypto;
mod decimal;
mod defaults;
mod dicts;
mod encoding;
mod hashes;
mod json;
mod lists;
mod math;
mod merge;
mod paths;
mod random;
mod reflect;
pub mod regex;
mod runes;
pub mod semver;
mod sequences;
mod split;
mod strings;
mod time;
mod url;
mod wrap;

use crate::gotemplate::{CallError, Context, Functions};

type Result<T, E = CallError> = std::result::Result<T, E>;

/// Adds all of Sprig's functions but `env`, `expandenv` and `getHostByName`, which the operator removes.
pub fn register(functions: &mut Functions) {
    case::register(functions);
    convert::register(functions);
    crypto::register(functions);
    decimal::register(functions);
    defaults::register(functions);
    dicts::register(functions);
    encoding::register(functions);
    hashes::register(functions);
    json::register(functions);
    lists::register(functions);
    math::register(functions);
    merge::register(functions);
    paths::register(functions);
    random::register(functions);
    reflect::register(functions);
    regex::register(functions);
    semver::register(functions);
    sequences::register(functions);
    split::register(functions);
    strings::register(functions);
    time::register(functions);
    url::register(functions);
    wrap::register(functions);
}

/// Room for `length` items, paid for first.
fn allocate<T>(context: &mut Context, length: usize) -> Result<Vec<T>> {
    context.charge_bytes(length.saturating_mul(size_of::<T>()))?;
    let mut room = Vec::new();
    room.try_reserve_exact(length).map_err(|_| CallError::other("runtime error: out of memory"))?;
    Ok(room)
}

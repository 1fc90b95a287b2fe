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
#[cfg(test)]
mod shortcut_tests;
mod split;
mod strings;
#[cfg(test)]
mod testing;
mod time;
mod url;
mod wrap;

pub use encoding::decode_base64;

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

#[cfg(test)]
mod tests {
    use super::testing::run;
    use crate::gotemplate::Settings;
    use crate::limits::{Limit, Limits};

    fn exceeded(action: &str) -> Option<Limit> {
        let limits = Limits::default().with(Limit::Steps, 100_000).with(Limit::Bytes, 100_000).with(Limit::Depth, 50);
        Some(run(action, &Settings { limits, ..Settings::default() }).err()?.exceeded()?.limit)
    }

    #[test]
    fn huge_results_are_refused_before_they_are_made() {
        for action in [
            r#"repeat 1000000000000 "ab""#,
            r#"nindent 1000000000000 "a""#,
            "until 1000000000000",
            "untilStep -9223372036854775808 9223372036854775807 1",
            "randAlpha 1000000000000",
            "randBytes 1000000000000",
        ] {
            assert_eq!(exceeded(action), Some(Limit::Bytes), "{action}");
        }
    }

    #[test]
    fn results_that_multiply_their_arguments_are_bounded() {
        for call in [
            r#"replace "a" $a $a"#,
            r#"replace "" $a $a"#,
            "wrapWith 1 $a $a",
            r#"splitList "" $a | join $a"#,
            r#"regexReplaceAll "a" $a $a"#,
            r#"regexReplaceAll "a+" $a (repeat 1000 "$0")"#,
        ] {
            let action = format!(r#"$a := repeat 1000 "a" }}}}{{{{ {call} | len"#);
            assert_eq!(exceeded(&action), Some(Limit::Bytes), "{call}");
        }
    }

    #[test]
    fn slow_work_is_paid_for_before_it_starts() {
        for action in [
            "seq 1000000000000",
            r#"bcrypt "a""#,
            r#"derivePassword 1 "pin" "a" "b" "c""#,
            r#"genPrivateKey "rsa""#,
            r#"genPrivateKey "dsa""#,
            r#"genCA "a" 1"#,
            "until 1000 | uniq",
        ] {
            assert_eq!(exceeded(action), Some(Limit::Steps), "{action}");
        }
    }

    #[test]
    fn maps_that_hold_themselves_end_at_the_depth_limit() {
        let cycles = r#"$a := dict }}{{ $b := dict }}{{ $_ := list (set $a "k" $a) (set $b "k" $b) }}{{"#;
        for call in ["toJson $a", "deepCopy $a", "toString $a", "quote $a", "deepEqual $a $b", "merge $a $b | len"] {
            assert_eq!(exceeded(&format!("{cycles} {call}")), Some(Limit::Depth), "{call}");
        }
    }
}

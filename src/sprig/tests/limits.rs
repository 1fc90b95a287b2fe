//! Functions end at the limits of a render before they spend the time or the memory.

use crate::gotemplate::Settings;
use crate::limits::{Limit, Limits};
use crate::sprig::testing::run;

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

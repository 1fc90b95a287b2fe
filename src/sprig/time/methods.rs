//! The types of the `time` package as templates see them, with their methods.

use std::borrow::Cow;
use std::sync::Arc;

use super::calendar::{Civil, MONTHS, WEEKDAYS};
use super::duration::{Duration, HOUR, MICROSECOND, MILLISECOND, MINUTE, SECOND};
use super::instant::Time;
use super::location::Location;
use super::text::quote;
use crate::gotemplate::{Functions, Int, NativeType};
use crate::value::{List, Native, Value};

const RFC_3339: &[u8] = b"2006-01-02T15:04:05.999999999Z07:00";
const PRINTED: &[u8] = b"2006-01-02 15:04:05.999999999 -0700 MST";

pub fn register(functions: &mut Functions) {
    register_parts(functions);
    register_arithmetic(functions);
    register_formatting(functions);
    register_duration(functions);
    functions.method(Month::NAME, "String", Month::name).method(Weekday::NAME, "String", Weekday::name).method(
        Location::NAME,
        "String",
        |location: &Location| location.abbreviation().to_owned(),
    );
}

fn register_parts(functions: &mut Functions) {
    for (name, part) in [
        ("Year", (|civil| civil.year) as fn(Civil) -> i64),
        ("YearDay", |civil| civil.day_of_year),
        ("Day", |civil| civil.day),
        ("Hour", |civil| civil.hour),
        ("Minute", |civil| civil.minute),
        ("Second", |civil| civil.second),
    ] {
        functions.method(Time::NAME, name, move |time: &Time| Int(part(time.civil())));
    }
    for (name, unit) in [("Unix", SECOND), ("UnixMilli", MILLISECOND), ("UnixMicro", MICROSECOND), ("UnixNano", 1)] {
        functions.method(Time::NAME, name, move |time: &Time| time.nanoseconds.div_euclid(unit.into()) as i64);
    }
    functions
        .method(Time::NAME, "Month", |time: &Time| Month(time.civil().month))
        .method(Time::NAME, "Weekday", |time: &Time| Weekday(time.civil().weekday))
        .method(Time::NAME, "Nanosecond", |time: &Time| Int(time.nanosecond()))
        .method(Time::NAME, "Location", |time: &Time| time.location.clone())
        .method(Time::NAME, "IsZero", |time: &Time| time.nanoseconds == Time::ZERO.nanoseconds)
        // No `Location` has daylight saving time.
        .method(Time::NAME, "IsDST", |_: &Time| false);
    // Templates cannot call what returns several values.
    for (name, message) in [
        ("Date", "function Date has 3 return values; should be 1 or 2"),
        ("Clock", "function Clock has 3 return values; should be 1 or 2"),
        ("ISOWeek", "invalid function signature for ISOWeek: second return value should be error; is int"),
        ("Zone", "invalid function signature for Zone: second return value should be error; is int"),
        ("ZoneBounds", "invalid function signature for ZoneBounds: second return value should be error; is time.Time"),
    ] {
        functions.method(Time::NAME, name, move |_: &Time| Err::<Value, _>(message));
    }
}

fn register_arithmetic(functions: &mut Functions) {
    functions
        .method(Time::NAME, "Add", Time::plus)
        .method(Time::NAME, "AddDate", |time: &Time, Int(years): Int, Int(months): Int, Int(days): Int| {
            time.plus_date(years, months, days)
        })
        .method(Time::NAME, "Sub", Time::since)
        .method(Time::NAME, "Round", Time::round)
        .method(Time::NAME, "Truncate", Time::truncate)
        .method(Time::NAME, "After", |a: &Time, b: &Time| a.nanoseconds > b.nanoseconds)
        .method(Time::NAME, "Before", |a: &Time, b: &Time| a.nanoseconds < b.nanoseconds)
        .method(Time::NAME, "Equal", |a: &Time, b: &Time| a.nanoseconds == b.nanoseconds)
        .method(Time::NAME, "Compare", |a: &Time, b: &Time| Int(a.nanoseconds.cmp(&b.nanoseconds) as i64))
        .method(Time::NAME, "UTC", |time: &Time| time.in_location(Location::Utc))
        .method(Time::NAME, "Local", |time: &Time| time.in_location(Location::Local))
        .method(Time::NAME, "In", |time: &Time, location: &Location| time.in_location(location.clone()));
}

fn register_formatting(functions: &mut Functions) {
    functions
        .method(Time::NAME, "Format", Time::format)
        .method(Time::NAME, "String", |time: &Time| time.format(PRINTED))
        .method(Time::NAME, "GoString", go_syntax)
        .method(Time::NAME, "MarshalText", |time: &Time| {
            marshal(time, "MarshalText", b"").map(|text| List::of_bytes(&text))
        })
        .method(Time::NAME, "MarshalJSON", |time: &Time| {
            marshal(time, "MarshalJSON", b"\"").map(|text| List::of_bytes(&text))
        });
}

fn register_duration(functions: &mut Functions) {
    for (name, unit) in [("Hours", HOUR), ("Minutes", MINUTE), ("Seconds", SECOND)] {
        functions.method(Duration::NAME, name, move |duration: &Duration| duration.in_units_of(unit));
    }
    for (name, unit) in [("Milliseconds", MILLISECOND), ("Microseconds", MICROSECOND), ("Nanoseconds", 1)] {
        functions.method(Duration::NAME, name, move |duration: &Duration| duration.0 / unit);
    }
    functions
        .method(Duration::NAME, "String", |duration: &Duration| duration.to_string())
        .method(Duration::NAME, "Abs", |duration: &Duration| Duration(duration.0.saturating_abs()))
        .method(Duration::NAME, "Round", |duration: &Duration, unit: &Duration| duration.round(*unit))
        .method(Duration::NAME, "Truncate", |duration: &Duration, unit: &Duration| duration.truncate(*unit));
}

fn marshal(time: &Time, method: &str, quotes: &[u8]) -> Result<Vec<u8>, String> {
    if !(0..=9999).contains(&time.civil().year) {
        return Err(format!("Time.{method}: year outside of range [0,9999]"));
    }
    if time.location.offset().abs() >= 24 * 3600 {
        return Err(format!("Time.{method}: timezone hour outside of range [0,23]"));
    }
    Ok([quotes, &time.format(RFC_3339), quotes].concat())
}

fn go_syntax(time: &Time) -> String {
    let civil @ Civil { year, day, hour, minute, second, .. } = time.civil();
    let location = match &time.location {
        Location::Fixed { abbreviation, .. } => format!("Location({})", quote(abbreviation.as_bytes())),
        Location::Utc => "UTC".into(),
        Location::Local => "Local".into(),
    };
    let month = civil.month_name();
    let nanosecond = time.nanosecond();
    format!("time.Date({year}, time.{month}, {day}, {hour}, {minute}, {second}, {nanosecond}, time.{location})")
}

impl NativeType for Time {
    const NAME: &'static str = "time.Time";
}

impl Native for Time {
    fn type_name(&self) -> Cow<'static, str> {
        Self::NAME.into()
    }

    fn to_go_string(&self) -> Option<String> {
        String::from_utf8(self.format(PRINTED)).ok()
    }

    fn to_go_syntax(&self) -> Option<String> {
        Some(go_syntax(self))
    }

    fn to_json(&self) -> Option<Value> {
        Some(self.format(RFC_3339).into())
    }

    fn json_error(&self) -> Option<String> {
        marshal(self, "MarshalJSON", b"").err()
    }
}

impl NativeType for Location {
    const NAME: &'static str = "*time.Location";
}

impl Native for Location {
    fn type_name(&self) -> Cow<'static, str> {
        Self::NAME.into()
    }

    fn to_go_string(&self) -> Option<String> {
        Some(self.abbreviation().into())
    }
}

/// From 1.
#[derive(Debug)]
struct Month(i64);

/// From 0.
#[derive(Debug)]
struct Weekday(i64);

impl Month {
    const fn name(&self) -> &'static str {
        MONTHS[self.0 as usize - 1]
    }
}

impl Weekday {
    const fn name(&self) -> &'static str {
        WEEKDAYS[self.0 as usize]
    }
}

/// An integer type with a name and a `String` method.
macro_rules! named_integer {
    ($rust:ty, $go:literal, $underlying:path, $to_string:path, $from_integer:expr) => {
        impl NativeType for $rust {
            const NAME: &'static str = $go;
            const FROM_INTEGER: Option<fn(i64) -> Value> = $from_integer;
        }

        impl Native for $rust {
            fn type_name(&self) -> Cow<'static, str> {
                Self::NAME.into()
            }

            fn underlying(&self) -> Option<Value> {
                Some($underlying(self.0))
            }

            fn to_go_string(&self) -> Option<String> {
                Some($to_string(self).into())
            }
        }
    };
}

named_integer!(Month, "time.Month", Value::Int, Self::name, None);
named_integer!(Weekday, "time.Weekday", Value::Int, Self::name, None);
named_integer!(Duration, "time.Duration", Value::Int64, Self::to_string, Some(|n| Value::Native(Arc::new(Self(n)))));

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn carry_over_and_round_as_in_go() {
        assert_answers(&[
            (r#"(toDate "2006-01-02" "2024-01-31").AddDate 0 -23 0"#, "2022-03-03 00:00:00 +0000 UTC"),
            (r#"(toDate "15:04 -07:00" "10:30 +05:45").Round 3600000000000"#, "0000-01-01 10:45:00 +0545 +0545"),
            (
                r#"$t := toDate "2006 -07" "2024 +02" }}{{ ($t.UTC.In $t.Location).GoString"#,
                r#"time.Date(2024, time.January, 1, 0, 0, 0, 0, time.Location(""))"#,
            ),
            (r#"(toDate "2006" "2024").Location"#, "UTC"),
            (r#"(toDate "2006" "2024").MarshalJSON | toString"#, r#""2024-01-01T00:00:00Z""#),
        ]);
    }
}

//! Sprig's date functions.

use super::duration::{Duration, HOUR, MINUTE, SECOND};
use super::instant::Time;
use super::location::Location;
use crate::gotemplate::{Context, Functions};
use crate::sprig::convert::parse_decimal;
use crate::value::{Str, Value};

const HTML_DATE: &[u8] = b"2006-01-02";

pub fn register(functions: &mut Functions) {
    functions
        .add("now", |context: &mut Context| Time::local(context.now()))
        .add("date", date)
        .add("dateInZone", date_in_zone)
        .add("date_in_zone", date_in_zone)
        .add("htmlDate", |context: &mut Context, time: &Value| date(context, HTML_DATE, time))
        .add("htmlDateInZone", |context: &mut Context, time: &Value, zone: &Str| {
            date_in_zone(context, HTML_DATE, time, zone)
        })
        .add("dateModify", modify_or_keep)
        .add("date_modify", modify_or_keep)
        .add("mustDateModify", modify)
        .add("must_date_modify", modify)
        .add("toDate", |layout: &[u8], text: &[u8]| Time::parse(layout, text).unwrap_or(Time::ZERO))
        .add("mustToDate", Time::parse)
        .add("unixEpoch", |time: &Time| time.unix().to_string())
        .add("ago", ago)
        .add("duration", duration)
        .add("durationRound", round_duration);
}

/// A time, or integer seconds since 1970. As in Sprig, anything else means now, even a date as text.
fn to_time(context: &Context, value: &Value) -> Time {
    match *value {
        Value::Int(seconds) | Value::Int64(seconds) => Time::from_unix(seconds.into(), Location::Local),
        _ => value.as_native().cloned().unwrap_or_else(|| Time::local(context.now())),
    }
}

fn date(context: &mut Context, layout: &[u8], time: &Value) -> Vec<u8> {
    to_time(context, time).in_location(Location::Local).format(layout)
}

fn date_in_zone(context: &mut Context, layout: &[u8], time: &Value, zone: &Str) -> Vec<u8> {
    let time = to_time(context, time);
    time.in_location(Location::of_zone(&zone.to_str(), time.unix())).format(layout)
}

fn modify(duration: &[u8], time: &Time) -> Result<Time, String> {
    Ok(time.plus(&Duration::parse(duration)?))
}

fn modify_or_keep(duration: &[u8], time: &Time) -> Time {
    time.plus(&Duration::parse(duration).unwrap_or_default())
}

fn ago(context: &mut Context, time: &Value) -> String {
    Time::local(context.now()).since(&to_time(context, time)).round(Duration(SECOND)).to_string()
}

/// Seconds count as an `int64` or a string only, so `duration 95` is `0s`.
fn duration(seconds: &Value) -> String {
    let seconds = match seconds {
        Value::Int64(seconds) => *seconds,
        Value::Str(text) => parse_decimal(text),
        _ => 0,
    };
    Duration(seconds.wrapping_mul(SECOND)).to_string()
}

/// The whole count of the largest unit that the duration exceeds, without a sign.
fn round_duration(context: &mut Context, value: &Value) -> String {
    const DAY: i64 = 24 * HOUR;
    const UNITS: [(&str, i64); 6] =
        [("y", 365 * DAY), ("mo", 30 * DAY), ("d", DAY), ("h", HOUR), ("m", MINUTE), ("s", SECOND)];
    let duration = match value {
        Value::Int64(nanoseconds) => Some(Duration(*nanoseconds)),
        Value::Str(text) => Duration::parse(text).ok(),
        _ => value.as_native().map(|time| Time::local(context.now()).since(time)),
    };
    let length = duration.unwrap_or_default().0.saturating_abs();
    let unit = UNITS.iter().find(|(_, unit)| length > *unit);
    unit.map_or_else(|| "0s".into(), |(name, unit)| format!("{}{name}", length / unit))
}

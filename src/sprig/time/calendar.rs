//! The Gregorian calendar for any year. `jiff` covers four digits, and the calendar repeats every 400 years.

use jiff::civil::{Date, date};
use jiff::{SignedDuration, Span};

pub const SECONDS_PER_DAY: i128 = 86_400;
pub const CYCLE_DAYS: i128 = 146_097;
const CYCLE_YEARS: i128 = 400;
const EPOCH: Date = date(1970, 1, 1);

pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
pub const WEEKDAYS: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

/// A date and a time of day, in no zone.
#[derive(Clone, Copy, Debug)]
pub struct Civil {
    pub year: i64,
    /// From 1, as are the days.
    pub month: i64,
    pub day: i64,
    pub day_of_year: i64,
    /// From 0, for Sunday.
    pub weekday: i64,
    pub hour: i64,
    pub minute: i64,
    pub second: i64,
}

impl Civil {
    /// From the seconds since the start of 1970.
    pub fn at(seconds: i128) -> Self {
        let days = seconds.div_euclid(SECONDS_PER_DAY);
        let second_of_day = seconds.rem_euclid(SECONDS_PER_DAY) as i64;
        let date = EPOCH.saturating_add(SignedDuration::from_hours(24 * days.rem_euclid(CYCLE_DAYS) as i64));
        Self {
            year: (i128::from(date.year()) + CYCLE_YEARS * days.div_euclid(CYCLE_DAYS)) as i64,
            month: date.month().into(),
            day: date.day().into(),
            day_of_year: date.day_of_year().into(),
            weekday: date.weekday().to_sunday_zero_offset().into(),
            hour: second_of_day / 3600,
            minute: second_of_day / 60 % 60,
            second: second_of_day % 60,
        }
    }

    pub const fn month_name(&self) -> &'static str {
        MONTHS[self.month as usize - 1]
    }

    pub const fn weekday_name(&self) -> &'static str {
        WEEKDAYS[self.weekday as usize]
    }
}

/// The seconds from 1970 to the start of a day. Months and days out of range carry over: 32 October is 1 November.
pub fn midnight(year: i64, month: i64, day: i64) -> i128 {
    const CYCLE_MONTHS: i128 = 12 * CYCLE_YEARS;
    let months = 12 * (i128::from(year) - i128::from(EPOCH.year())) + i128::from(month) - 1;
    let first = EPOCH.saturating_add(Span::new().months(months.rem_euclid(CYCLE_MONTHS) as i64));
    let days = CYCLE_DAYS * months.div_euclid(CYCLE_MONTHS) + i128::from(day) - 1;
    i128::from(first.duration_since(EPOCH).as_secs()) + SECONDS_PER_DAY * days
}

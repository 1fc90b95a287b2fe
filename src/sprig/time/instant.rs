//! Go's `time.Time`.

use jiff::Timestamp;

use super::calendar::{Civil, midnight};
use super::duration::{Duration, SECOND};
use super::location::Location;

const NANOSECONDS: i128 = SECOND as i128;

/// An instant, and the zone to show it in. It has no monotonic reading, which Go prints after `now` as `m=+0.25`.
#[derive(Clone, Debug)]
pub struct Time {
    /// Since 1970 began.
    pub nanoseconds: i128,
    pub location: Location,
}

impl Time {
    /// The start of year 1.
    pub const ZERO: Self = Self::from_unix(-62_135_596_800, Location::Utc);

    pub const fn from_unix(seconds: i128, location: Location) -> Self {
        Self { nanoseconds: seconds * NANOSECONDS, location }
    }

    pub fn local(timestamp: Timestamp) -> Self {
        Self { nanoseconds: timestamp.as_nanosecond(), location: Location::Local }
    }

    pub const fn unix(&self) -> i128 {
        self.nanoseconds.div_euclid(NANOSECONDS)
    }

    pub const fn nanosecond(&self) -> i64 {
        self.nanoseconds.rem_euclid(NANOSECONDS) as i64
    }

    pub fn civil(&self) -> Civil {
        Civil::at(self.unix() + i128::from(self.location.offset()))
    }

    pub const fn in_location(&self, location: Location) -> Self {
        Self { nanoseconds: self.nanoseconds, location }
    }

    fn shifted(&self, nanoseconds: i128) -> Self {
        Self { nanoseconds: self.nanoseconds + nanoseconds, location: self.location.clone() }
    }

    pub fn plus(&self, duration: &Duration) -> Self {
        self.shifted(duration.0.into())
    }

    pub fn plus_date(&self, years: i64, months: i64, days: i64) -> Self {
        let Civil { year, month, day, .. } = self.civil();
        let later = midnight(year.wrapping_add(years), month.wrapping_add(months), day.wrapping_add(days));
        // Go's seconds have 64 bits.
        self.shifted(i128::from((later - midnight(year, month, day)) as i64) * NANOSECONDS)
    }

    pub fn since(&self, earlier: &Self) -> Duration {
        Duration::saturating(self.nanoseconds - earlier.nanoseconds)
    }

    /// Down to a multiple of `unit` since [`Self::ZERO`].
    pub fn truncate(&self, unit: &Duration) -> Self {
        self.shifted(-(self.nanoseconds - Self::ZERO.nanoseconds).rem_euclid(unit.0.max(1).into()))
    }

    pub fn round(&self, unit: &Duration) -> Self {
        self.plus(&Duration(unit.0.max(1) / 2)).truncate(unit)
    }
}

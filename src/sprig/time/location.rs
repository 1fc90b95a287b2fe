//! Time zones.

use std::sync::LazyLock;

use jiff::Timestamp;
use jiff::tz::TimeZoneDatabase;

use super::calendar::{CYCLE_DAYS, SECONDS_PER_DAY};

/// Go's `*time.Location`. No function returns a time in a zone whose offset changes, so all of these are fixed.
#[derive(Clone, Debug)]
pub enum Location {
    Utc,
    /// The same as UTC, except for `%#v`.
    Local,
    /// The abbreviation may be empty.
    Fixed {
        abbreviation: String,
        offset: i64,
    },
}

impl Location {
    /// The offset and the abbreviation of an IANA zone at a Unix time. As in Sprig, an unknown zone is UTC.
    pub fn of_zone(name: &str, seconds: i128) -> Self {
        // The bundled data gives the same answer on every machine.
        static ZONES: LazyLock<TimeZoneDatabase> = LazyLock::new(TimeZoneDatabase::bundled);
        // Go looks for a file of that name, so case matters.
        let Some(zone) = ZONES.get(name).ok().filter(|zone| zone.iana_name() == Some(name)) else { return Self::Utc };
        let info = zone.to_offset_info(equivalent_timestamp(seconds));
        Self::Fixed { abbreviation: info.abbreviation().into(), offset: info.offset().seconds().into() }
    }

    /// Seconds east of UTC.
    pub const fn offset(&self) -> i64 {
        if let Self::Fixed { offset, .. } = self { *offset } else { 0 }
    }

    pub fn abbreviation(&self) -> &str {
        if let Self::Fixed { abbreviation, .. } = self { abbreviation } else { "UTC" }
    }
}

/// A time that `jiff` can hold, and at which every zone has the same offset. Rules repeat with the calendar.
fn equivalent_timestamp(seconds: i128) -> Timestamp {
    const CYCLE: i128 = CYCLE_DAYS * SECONDS_PER_DAY;
    let seconds = if seconds > CYCLE { CYCLE + seconds % CYCLE } else { seconds.max(-CYCLE) };
    Timestamp::from_second(seconds as i64).unwrap_or_default()
}

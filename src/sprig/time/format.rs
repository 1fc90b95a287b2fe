//! Writes a time in a layout.

use super::calendar::Civil;
use super::instant::Time;
use super::layout::{Element, Field, Padding, chunks, half_days, name_as, offset_form};

impl Time {
    pub fn format(&self, layout: &[u8]) -> Vec<u8> {
        let civil = self.civil();
        let mut out = Vec::with_capacity(layout.len());
        for chunk in chunks(layout) {
            out.extend_from_slice(chunk.literal);
            if let Some((element, spelling)) = chunk.element {
                out.extend(self.spell(&civil, element, spelling).bytes());
            }
        }
        out
    }

    fn spell(&self, civil: &Civil, element: Element, spelling: &[u8]) -> String {
        match element {
            Element::Number(field, padding) => number(value_of(civil, field), padding, spelling.len()),
            Element::MonthName => name_as(spelling, civil.month_name()).into(),
            Element::WeekdayName => name_as(spelling, civil.weekday_name()).into(),
            Element::HalfDay => half_days(spelling)[usize::from(civil.hour >= 12)].into(),
            Element::ZoneName => match self.location.abbreviation() {
                "" => offset(self.location.offset(), b"-0700"),
                abbreviation => abbreviation.into(),
            },
            Element::Offset => offset(self.location.offset(), spelling),
            Element::Fraction => fraction(self.nanosecond(), spelling),
        }
    }
}

const fn value_of(civil: &Civil, field: Field) -> i64 {
    match field {
        Field::Year => civil.year,
        Field::YearOfCentury => (civil.year % 100).abs(),
        Field::Month => civil.month,
        Field::Day => civil.day,
        Field::DayOfYear => civil.day_of_year,
        Field::Hour => civil.hour,
        Field::HourOfHalfDay => (civil.hour + 11) % 12 + 1,
        Field::Minute => civil.minute,
        Field::Second => civil.second,
    }
}

fn number(value: i64, padding: Padding, width: usize) -> String {
    match padding {
        Padding::Zeros => format!("{value:0width$}", width = width + usize::from(value < 0)),
        Padding::Spaces | Padding::None => format!("{value:width$}"),
    }
}

fn offset(seconds: i64, spelling: &[u8]) -> String {
    if seconds == 0 && spelling.starts_with(b"Z") {
        return "Z".into();
    }
    // Go takes the sign from the whole minutes.
    let (sign, seconds) = if seconds <= -60 { ('-', -seconds) } else { ('+', seconds) };
    let parts = [seconds / 3600, seconds / 60 % 60, seconds % 60].map(|part| number(part, Padding::Zeros, 2));
    let (separator, count) = offset_form(spelling);
    format!("{sign}{}", parts[..count].join(separator))
}

fn fraction(nanosecond: i64, spelling: &[u8]) -> String {
    let mark = if spelling.starts_with(b",") { ',' } else { '.' };
    let mut text = format!("{mark}{nanosecond:09}");
    text.truncate(spelling.len());
    if spelling.ends_with(b"9") {
        text.truncate(text.trim_end_matches('0').trim_end_matches(mark).len());
    }
    text
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn writes_every_element() {
        assert_answers(&[
            (
                r#"dateInZone "Monday Month Jan _2 __2 002 _2006 3:4:5pm .000 ,999 Z07 -07:00:00 MST" 1704067205 "America/St_Johns""#,
                "Sunday Month Dec 31 365 365 _2023 8:30:5pm .000  -03 -03:30:00 NST",
            ),
            (r#"date "2006-01-02 Mon" 1700000000000"#, "55840-11-08 Sun"),
            (r#"date "2006 06" -70000000000"#, "-0249 49"),
            (r#"dateInZone "2006 MST" 1700015000000 "Europe/Berlin""#, "55841 CEST"),
            (r#"dateInZone "MST" 0 "europe/berlin""#, "UTC"),
        ]);
    }
}

//! Writes a time in a layout.

use super::calendar::Civil;
use super::instant::Time;
use super::layout::{LayoutElement, Padding, TimeField, chunks, half_days, name_as, offset_form};

impl Time {
    pub fn format(&self, layout: &[u8]) -> Vec<u8> {
        let civil = self.civil();
        let mut out = Vec::with_capacity(layout.len());
        for chunk in chunks(layout) {
            out.extend_from_slice(chunk.literal);
            if let Some((element, token)) = chunk.element {
                out.extend(self.format_element(&civil, element, token).bytes());
            }
        }
        out
    }

    fn format_element(&self, civil: &Civil, element: LayoutElement, token: &[u8]) -> String {
        match element {
            LayoutElement::Number(field, padding) => number(value_of(civil, field), padding, token.len()),
            LayoutElement::MonthName => name_as(token, civil.month_name()).into(),
            LayoutElement::WeekdayName => name_as(token, civil.weekday_name()).into(),
            LayoutElement::HalfDay => half_days(token)[usize::from(civil.hour >= 12)].into(),
            LayoutElement::ZoneName => match self.location.abbreviation() {
                "" => offset(self.location.offset(), b"-0700"),
                abbreviation => abbreviation.into(),
            },
            LayoutElement::Offset => offset(self.location.offset(), token),
            LayoutElement::Fraction => fraction(self.nanosecond(), token),
        }
    }
}

const fn value_of(civil: &Civil, field: TimeField) -> i64 {
    match field {
        TimeField::Year => civil.year,
        TimeField::YearOfCentury => (civil.year % 100).abs(),
        TimeField::Month => civil.month,
        TimeField::Day => civil.day,
        TimeField::DayOfYear => civil.day_of_year,
        TimeField::Hour => civil.hour,
        TimeField::HourOfHalfDay => (civil.hour + 11) % 12 + 1,
        TimeField::Minute => civil.minute,
        TimeField::Second => civil.second,
    }
}

fn number(value: i64, padding: Padding, width: usize) -> String {
    match padding {
        Padding::Zeros => format!("{value:0width$}", width = width + usize::from(value < 0)),
        Padding::Spaces | Padding::None => format!("{value:width$}"),
    }
}

fn offset(seconds: i64, token: &[u8]) -> String {
    if seconds == 0 && token.starts_with(b"Z") {
        return "Z".into();
    }
    // Go takes the sign from the whole minutes.
    let (sign, seconds) = if seconds <= -60 { ('-', -seconds) } else { ('+', seconds) };
    let parts = [seconds / 3600, seconds / 60 % 60, seconds % 60].map(|part| number(part, Padding::Zeros, 2));
    let (separator, count) = offset_form(token);
    format!("{sign}{}", parts[..count].join(separator))
}

fn fraction(nanosecond: i64, token: &[u8]) -> String {
    let mark = if token.starts_with(b",") { ',' } else { '.' };
    let mut text = format!("{mark}{nanosecond:09}");
    text.truncate(token.len());
    if token.ends_with(b"9") {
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

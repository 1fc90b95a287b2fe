//! Reads a time in a layout.

use super::calendar::{Civil, MONTHS, WEEKDAYS, midnight};
use super::duration::Duration;
use super::instant::Time;
use super::layout::{LayoutElement, Padding, TimeField, chunks, half_days, name_as, offset_form};
use super::location::Location;
use super::text::{quote, split_digits, value_of};

impl Time {
    /// Go's `time.ParseInLocation` for the local zone, with its message for an error.
    pub fn parse(layout: &[u8], text: &[u8]) -> Result<Self, String> {
        read(layout, text).map_err(|problem| {
            let detail = match problem {
                TimeError::Mismatch { found, wanted } => {
                    format!(" as {}: cannot parse {} as {}", quote(layout), quote(found), quote(wanted))
                }
                TimeError::OutOfRange(what) => format!(": {what} out of range"),
                TimeError::Contradicts(what) => format!(": day-of-year does not match {what}"),
                TimeError::Extra(rest) => format!(": extra text: {}", quote(rest)),
            };
            format!("parsing time {}{detail}", quote(text))
        })
    }
}

enum TimeError<'a> {
    Mismatch { found: &'a [u8], wanted: &'a [u8] },
    OutOfRange(&'static str),
    Contradicts(&'static str),
    Extra(&'a [u8]),
}

fn read<'a>(layout: &'a [u8], text: &'a [u8]) -> Result<Time, TimeError<'a>> {
    let mut parser = TimeParser { rest: text, ..TimeParser::default() };
    let mut chunks = chunks(layout).peekable();
    while let Some(chunk) = chunks.next() {
        parser.literal(chunk.literal).ok_or(TimeError::Mismatch { found: parser.rest, wanted: chunk.literal })?;
        let Some((element, token)) = chunk.element else { break };
        let found = parser.rest;
        let matched = parser.element(element, token);
        if let Some(what) = parser.out_of_range {
            return Err(TimeError::OutOfRange(what));
        }
        matched.ok_or(TimeError::Mismatch { found, wanted: token })?;
        // Seconds may have a fraction that the layout does not show.
        let next = chunks.peek().and_then(|chunk| chunk.element).map(|(element, _)| element);
        if matches!(element, LayoutElement::Number(TimeField::Second, _)) && next != Some(LayoutElement::Fraction) {
            parser.optional_fraction();
        }
    }
    if parser.rest.is_empty() { parser.finish() } else { Err(TimeError::Extra(parser.rest)) }
}

/// Its methods give `None` where the text does not fit.
#[derive(Default)]
struct TimeParser<'a> {
    rest: &'a [u8],
    out_of_range: Option<&'static str>,
    year: i64,
    month: Option<i64>,
    day: Option<i64>,
    day_of_year: Option<i64>,
    hour: i64,
    is_afternoon: Option<bool>,
    minute: i64,
    second: i64,
    nanosecond: i64,
    is_utc: bool,
    offset: Option<i64>,
    abbreviation: &'a [u8],
}

impl<'a> TimeParser<'a> {
    fn eat(&mut self, prefix: &[u8]) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    /// Any run of spaces matches any other, and the end of the text.
    fn literal(&mut self, literal: &[u8]) -> Option<()> {
        for run in literal.chunk_by(|&a, &b| a == b' ' && b == b' ') {
            if run.starts_with(b" ") {
                if !self.rest.is_empty() && !self.eat(b" ") {
                    return None;
                }
                while self.eat(b" ") {}
            } else if !self.eat(run) {
                return None;
            }
        }
        Some(())
    }

    fn element(&mut self, element: LayoutElement, token: &[u8]) -> Option<()> {
        match element {
            LayoutElement::Number(field, padding) => self.field(field, padding, token.len())?,
            LayoutElement::MonthName => self.month = Some(self.name(&MONTHS, token)? + 1),
            LayoutElement::WeekdayName => _ = self.name(&WEEKDAYS, token)?,
            LayoutElement::HalfDay => {
                self.is_afternoon = Some(half_days(token).iter().position(|mark| self.eat(mark.as_bytes()))? == 1);
            }
            LayoutElement::ZoneName if self.eat(b"UTC") => self.is_utc = true,
            LayoutElement::ZoneName => self.abbreviation = self.rest.split_off(..abbreviation_length(self.rest)?)?,
            LayoutElement::Offset if token.starts_with(b"Z") && self.eat(b"Z") => self.is_utc = true,
            LayoutElement::Offset => self.offset = Some(self.offset(token)?),
            LayoutElement::Fraction if token.ends_with(b"9") => self.optional_fraction(),
            LayoutElement::Fraction => self.fraction(token.len() - 1, token.len() - 1)?,
        }
        Some(())
    }

    fn digits(&mut self, min: usize, max: usize) -> Option<i64> {
        let (digits, rest) = split_digits(self.rest, max);
        self.rest = rest;
        (digits.len() >= min).then(|| value_of(digits) as i64)
    }

    fn checked(&mut self, value: i64, range: std::ops::RangeInclusive<i64>, what: &'static str) -> i64 {
        if !range.contains(&value) {
            self.out_of_range = Some(what);
        }
        value
    }

    fn field(&mut self, field: TimeField, padding: Padding, width: usize) -> Option<()> {
        if padding == Padding::Spaces {
            (1..width).for_each(|_| _ = self.eat(b" "));
        }
        let min = if padding == Padding::Zeros && field != TimeField::Hour { width } else { 1 };
        let value = self.digits(min, width.max(2))?;
        match field {
            TimeField::Year => self.year = value,
            TimeField::YearOfCentury => self.year = value + if value >= 69 { 1900 } else { 2000 },
            TimeField::Month => self.month = Some(self.checked(value, 1..=12, "month")),
            TimeField::Day => self.day = Some(value),
            TimeField::DayOfYear => self.day_of_year = Some(value),
            TimeField::Hour => self.hour = self.checked(value, 0..=23, "hour"),
            TimeField::HourOfHalfDay => self.hour = self.checked(value, 0..=12, "hour"),
            TimeField::Minute => self.minute = self.checked(value, 0..=59, "minute"),
            TimeField::Second => self.second = self.checked(value, 0..=59, "second"),
        }
        Some(())
    }

    /// The index of the name that is next, in any case.
    fn name(&mut self, names: &[&str], token: &[u8]) -> Option<i64> {
        (0..).zip(names).find_map(|(index, name)| {
            let name = name_as(token, name).as_bytes();
            let (found, rest) = self.rest.split_at_checked(name.len())?;
            if !found.eq_ignore_ascii_case(name) {
                return None;
            }
            self.rest = rest;
            Some(index)
        })
    }

    /// Go checks the length and the colons first, then the ranges, and the sign last.
    fn offset(&mut self, token: &[u8]) -> Option<i64> {
        const PARTS: [(i64, i64, &str); 3] = [
            (3600, 24, "time zone offset hour"),
            (60, 60, "time zone offset minute"),
            (1, 60, "time zone offset second"),
        ];
        let has_colons =
            |text: &&[u8]| token.iter().zip(*text).all(|(&wanted, &found)| wanted != b':' || found == b':');
        self.rest.get(..token.len()).filter(has_colons)?;
        let sign = self.rest.split_off_first()?;
        let (separator, count) = offset_form(token);
        let mut seconds = 0;
        for (index, (unit, max, what)) in PARTS.into_iter().take(count).enumerate() {
            if index > 0 && !self.eat(separator.as_bytes()) {
                return None;
            }
            let value = self.digits(2, 2)?;
            seconds += unit * self.checked(value, 0..=max, what);
        }
        match sign {
            b'+' => Some(seconds),
            b'-' => Some(-seconds),
            _ => None,
        }
    }

    fn fraction(&mut self, min: usize, max: usize) -> Option<()> {
        let [b'.' | b',', rest @ ..] = self.rest else { return None };
        let (digits, rest) = Some(split_digits(rest, max)).filter(|(digits, _)| digits.len() >= min)?;
        let significant = &digits[..digits.len().min(9)];
        self.nanosecond = value_of(significant) as i64 * 10_i64.pow(9 - significant.len() as u32);
        self.rest = rest;
        Some(())
    }

    fn optional_fraction(&mut self) {
        _ = self.fraction(1, usize::MAX);
    }

    fn midnight(&self) -> Result<i128, TimeError<'a>> {
        let Some(day_of_year) = self.day_of_year else {
            let day = self.day.unwrap_or(1);
            let seconds = midnight(self.year, self.month.unwrap_or(1), day);
            return if Civil::at(seconds).day == day { Ok(seconds) } else { Err(TimeError::OutOfRange("day")) };
        };
        let seconds = midnight(self.year, 1, day_of_year);
        match Civil::at(seconds) {
            civil if civil.year != self.year => Err(TimeError::OutOfRange("day-of-year")),
            civil if self.month.is_some_and(|month| month != civil.month) => Err(TimeError::Contradicts("month")),
            civil if self.day.is_some_and(|day| day != civil.day) => Err(TimeError::Contradicts("day")),
            _ => Ok(seconds),
        }
    }

    fn finish(self) -> Result<Time, TimeError<'a>> {
        let hour = match self.is_afternoon {
            Some(true) if self.hour < 12 => self.hour + 12,
            Some(false) if self.hour == 12 => 0,
            _ => self.hour,
        };
        let abbreviation = String::from_utf8_lossy(self.abbreviation).into_owned();
        let (location, offset) = match self.offset {
            _ if self.is_utc => (Location::Utc, 0),
            None | Some(0) if abbreviation.is_empty() => (Location::Local, 0),
            Some(offset) => (Location::Fixed { abbreviation, offset }, offset),
            // Go reads the clock as UTC when the zone has only a name, even `GMT+3`.
            None => {
                let hours = abbreviation.strip_prefix("GMT").and_then(|hours| hours.parse().ok()).unwrap_or(0);
                (Location::Fixed { abbreviation, offset: 3600 * hours }, 0)
            }
        };
        let seconds = self.midnight()? + i128::from(3600 * hour + 60 * self.minute + self.second - offset);
        Ok(Time::from_unix(seconds, location).plus(&Duration(self.nanosecond)))
    }
}

/// The length of what Go takes for a zone's name: `CET`, `AKDT`, `GMT+3`, `-03`.
fn abbreviation_length(text: &[u8]) -> Option<usize> {
    let signed_hours = |text: &[u8]| {
        let [b'+' | b'-', rest @ ..] = text else { return None };
        let (digits, _) = split_digits(rest, usize::MAX);
        (!digits.is_empty() && value_of(digits) < 24).then_some(1 + digits.len())
    };
    let capitals = &text[..text.iter().take_while(|byte| byte.is_ascii_uppercase()).count()];
    match (text, capitals) {
        ([b'C', b'h', b'S', b'T', ..] | [b'M', b'e', b'S', b'T', ..], _) => Some(4),
        ([b'G', b'M', b'T', rest @ ..], _) => Some(3 + signed_hours(rest).unwrap_or(0)),
        ([b'+' | b'-', _, _, ..], _) => signed_hours(text),
        (_, [_, _, _] | [_, _, _, b'T'] | [_, _, _, _, b'T'] | b"WITA") => Some(capitals.len()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn reads_every_element() {
        assert_answers(&[
            (
                r#"mustToDate "Mon Jan _2 06 3:04:05PM" "tue FEB  3 68 12:00:01,25AM""#,
                "2068-02-03 00:00:01.25 +0000 UTC",
            ),
            (r#"mustToDate "2006 002 MST" "2024 060 GMT+3""#, "2024-02-29 03:00:00 +0300 GMT+3"),
            (r#"mustToDate "15 -07:00:00 MST" "7 -01:02:03 ABCDT""#, "0000-01-01 07:00:00 -0102 ABCDT"),
        ]);
    }

    #[test]
    fn says_what_does_not_fit() {
        assert_answers(&[
            (r#"mustToDate "2006-01-02" "2023-02-29""#, r#"error: parsing time "2023-02-29": day out of range"#),
            (r#"mustToDate "2006-01" "2023-13""#, r#"error: parsing time "2023-13": month out of range"#),
            (
                r#"mustToDate "2006 01 002" "2023 01 040""#,
                r#"error: parsing time "2023 01 040": day-of-year does not match month"#,
            ),
            (r#"mustToDate "-0700" "+2500""#, r#"error: parsing time "+2500": time zone offset hour out of range"#),
            (r#"mustToDate "2006" "2023é""#, r#"error: parsing time "2023\xc3\xa9": extra text: "\xc3\xa9""#),
        ]);
    }
}

//! Go's layouts, which show how to write the time `Mon Jan 2 15:04:05 -0700 MST 2006`.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Year,
    YearOfCentury,
    Month,
    Day,
    DayOfYear,
    Hour,
    HourOfHalfDay,
    Minute,
    Second,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Padding {
    None,
    Zeros,
    Spaces,
}

/// How an element is written is partly in its spelling, which [`Chunk`] keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Element {
    Number(Field, Padding),
    /// `Jan` or `January`.
    MonthName,
    /// `Mon` or `Monday`.
    WeekdayName,
    /// `PM` or `pm`.
    HalfDay,
    ZoneName,
    /// `-07`, `-07:00`, `-070000` and so on; with `Z` for `-`, UTC is written `Z`.
    Offset,
    /// A `.` or `,`, then a `0` for each digit, or a `9` where trailing zeros are dropped.
    Fraction,
}

/// Each spelling stands before those that it starts with.
const NAMED: [(&str, Element); 23] = [
    ("January", Element::MonthName),
    ("Jan", Element::MonthName),
    ("Monday", Element::WeekdayName),
    ("Mon", Element::WeekdayName),
    ("MST", Element::ZoneName),
    ("PM", Element::HalfDay),
    ("pm", Element::HalfDay),
    ("2006", Element::Number(Field::Year, Padding::Zeros)),
    ("06", Element::Number(Field::YearOfCentury, Padding::Zeros)),
    ("15", Element::Number(Field::Hour, Padding::Zeros)),
    ("01", Element::Number(Field::Month, Padding::Zeros)),
    ("1", Element::Number(Field::Month, Padding::None)),
    ("02", Element::Number(Field::Day, Padding::Zeros)),
    ("_2", Element::Number(Field::Day, Padding::Spaces)),
    ("2", Element::Number(Field::Day, Padding::None)),
    ("002", Element::Number(Field::DayOfYear, Padding::Zeros)),
    ("__2", Element::Number(Field::DayOfYear, Padding::Spaces)),
    ("03", Element::Number(Field::HourOfHalfDay, Padding::Zeros)),
    ("3", Element::Number(Field::HourOfHalfDay, Padding::None)),
    ("04", Element::Number(Field::Minute, Padding::Zeros)),
    ("4", Element::Number(Field::Minute, Padding::None)),
    ("05", Element::Number(Field::Second, Padding::Zeros)),
    ("5", Element::Number(Field::Second, Padding::None)),
];

const OFFSETS: [&str; 5] = ["07:00:00", "070000", "07:00", "0700", "07"];

/// Literal text, and the element after it with its spelling. Only the last chunk has none.
pub struct Chunk<'a> {
    pub literal: &'a [u8],
    pub element: Option<(Element, &'a [u8])>,
}

pub fn chunks(layout: &[u8]) -> impl Iterator<Item = Chunk<'_>> {
    let mut rest = Some(layout);
    std::iter::from_fn(move || {
        let layout = rest.take()?;
        let found = (0..layout.len()).find_map(|start| Some((start, element_at(&layout[start..])?)));
        let Some((start, (element, length))) = found else { return Some(Chunk { literal: layout, element: None }) };
        rest = Some(&layout[start + length..]);
        Some(Chunk { literal: &layout[..start], element: Some((element, &layout[start..start + length])) })
    })
}

/// The element that `text` starts with, and its length.
fn element_at(text: &[u8]) -> Option<(Element, usize)> {
    match text {
        [b'-' | b'Z', rest @ ..] => {
            OFFSETS.iter().find(|form| rest.starts_with(form.as_bytes())).map(|form| (Element::Offset, 1 + form.len()))
        }
        [b'.' | b',', digit @ (b'0' | b'9'), rest @ ..] => {
            let length = 2 + rest.iter().take_while(|&next| next == digit).count();
            (!text.get(length).is_some_and(u8::is_ascii_digit)).then_some((Element::Fraction, length))
        }
        [b'_', b'2', b'0', b'0', b'6', ..] => None,
        _ => {
            let &(spelling, element) = NAMED.iter().find(|(spelling, _)| text.starts_with(spelling.as_bytes()))?;
            let is_in_word = matches!(spelling, "Jan" | "Mon") && text.get(3).is_some_and(u8::is_ascii_lowercase);
            (!is_in_word).then_some((element, spelling.len()))
        }
    }
}

/// The name of a month or a weekday, cut to three letters if the layout's is.
pub fn name_as<'a>(spelling: &[u8], name: &'a str) -> &'a str {
    if spelling.len() == 3 { &name[..3] } else { name }
}

/// The marks of morning and afternoon in the case that the layout has.
pub fn half_days(spelling: &[u8]) -> [&'static str; 2] {
    if spelling == b"PM" { ["AM", "PM"] } else { ["am", "pm"] }
}

/// What parts the hours, minutes and seconds of an offset, and how many of the three it has.
pub fn offset_form(spelling: &[u8]) -> (&'static str, usize) {
    let separator = if spelling.contains(&b':') { ":" } else { "" };
    (separator, spelling.iter().filter(|byte| byte.is_ascii_digit()).count() / 2)
}

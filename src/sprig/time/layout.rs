//! Go's layouts, which show how to write the time `Mon Jan 2 15:04:05 -0700 MST 2006`.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TimeField {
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

/// What a token of a layout stands for. Some details, such as the width, are read from the token itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LayoutElement {
    Number(TimeField, Padding),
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

/// A token comes before any shorter one that it starts with.
const NAMED: [(&str, LayoutElement); 23] = [
    ("January", LayoutElement::MonthName),
    ("Jan", LayoutElement::MonthName),
    ("Monday", LayoutElement::WeekdayName),
    ("Mon", LayoutElement::WeekdayName),
    ("MST", LayoutElement::ZoneName),
    ("PM", LayoutElement::HalfDay),
    ("pm", LayoutElement::HalfDay),
    ("2006", LayoutElement::Number(TimeField::Year, Padding::Zeros)),
    ("06", LayoutElement::Number(TimeField::YearOfCentury, Padding::Zeros)),
    ("15", LayoutElement::Number(TimeField::Hour, Padding::Zeros)),
    ("01", LayoutElement::Number(TimeField::Month, Padding::Zeros)),
    ("1", LayoutElement::Number(TimeField::Month, Padding::None)),
    ("02", LayoutElement::Number(TimeField::Day, Padding::Zeros)),
    ("_2", LayoutElement::Number(TimeField::Day, Padding::Spaces)),
    ("2", LayoutElement::Number(TimeField::Day, Padding::None)),
    ("002", LayoutElement::Number(TimeField::DayOfYear, Padding::Zeros)),
    ("__2", LayoutElement::Number(TimeField::DayOfYear, Padding::Spaces)),
    ("03", LayoutElement::Number(TimeField::HourOfHalfDay, Padding::Zeros)),
    ("3", LayoutElement::Number(TimeField::HourOfHalfDay, Padding::None)),
    ("04", LayoutElement::Number(TimeField::Minute, Padding::Zeros)),
    ("4", LayoutElement::Number(TimeField::Minute, Padding::None)),
    ("05", LayoutElement::Number(TimeField::Second, Padding::Zeros)),
    ("5", LayoutElement::Number(TimeField::Second, Padding::None)),
];

const OFFSETS: [&str; 5] = ["07:00:00", "070000", "07:00", "0700", "07"];

/// Literal text, and the element after it with its token. Only the last chunk has none.
pub struct Chunk<'a> {
    pub literal: &'a [u8],
    pub element: Option<(LayoutElement, &'a [u8])>,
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
fn element_at(text: &[u8]) -> Option<(LayoutElement, usize)> {
    match text {
        [b'-' | b'Z', rest @ ..] => OFFSETS
            .iter()
            .find(|form| rest.starts_with(form.as_bytes()))
            .map(|form| (LayoutElement::Offset, 1 + form.len())),
        [b'.' | b',', digit @ (b'0' | b'9'), rest @ ..] => {
            let length = 2 + rest.iter().take_while(|&next| next == digit).count();
            (!text.get(length).is_some_and(u8::is_ascii_digit)).then_some((LayoutElement::Fraction, length))
        }
        [b'_', b'2', b'0', b'0', b'6', ..] => None,
        _ => {
            let &(token, element) = NAMED.iter().find(|(token, _)| text.starts_with(token.as_bytes()))?;
            let is_in_word = matches!(token, "Jan" | "Mon") && text.get(3).is_some_and(u8::is_ascii_lowercase);
            (!is_in_word).then_some((element, token.len()))
        }
    }
}

/// The name of a month or a weekday, cut to three letters if the layout's is.
pub fn name_as<'a>(token: &[u8], name: &'a str) -> &'a str {
    if token.len() == 3 { &name[..3] } else { name }
}

/// `AM` and `PM`, in the case that the layout has.
pub fn half_days(token: &[u8]) -> [&'static str; 2] {
    if token == b"PM" { ["AM", "PM"] } else { ["am", "pm"] }
}

/// What separates the hours, minutes and seconds of an offset, and how many of the three it has.
pub fn offset_form(token: &[u8]) -> (&'static str, usize) {
    let separator = if token.contains(&b':') { ":" } else { "" };
    (separator, token.iter().filter(|byte| byte.is_ascii_digit()).count() / 2)
}

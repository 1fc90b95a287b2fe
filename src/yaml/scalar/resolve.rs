//! What the text of an unquoted scalar means: YAML 1.1 as go-yaml has it, with `yes`, `0644` and `1_000`.

use std::borrow::Cow;

use crate::json::Numbers;
use crate::value::{Value, format_float, format_json_float, positional};

/// A scalar that is not a string.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Typed {
    Null,
    Bool(bool),
    Int(i64),
    /// Too large for `int64`.
    Uint(u64),
    Float(f64),
}

impl Typed {
    /// `None` for a string. Dates stay strings.
    #[inline]
    pub fn of(text: &[u8]) -> Option<Self> {
        match text {
            [b'0'..=b'9' | b'+' | b'-' | b'.', ..] => number(text),
            _ if text.len() > "false".len() => None,
            b"" | b"~" | b"null" | b"Null" | b"NULL" => Some(Self::Null),
            b"y" | b"Y" | b"yes" | b"Yes" | b"YES" | b"on" | b"On" | b"ON" => Some(Self::Bool(true)),
            b"n" | b"N" | b"no" | b"No" | b"NO" | b"off" | b"Off" | b"OFF" => Some(Self::Bool(false)),
            b"true" | b"True" | b"TRUE" => Some(Self::Bool(true)),
            b"false" | b"False" | b"FALSE" => Some(Self::Bool(false)),
            _ => None,
        }
    }

    /// The name of its tag.
    pub const fn tag(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool(_) => "bool",
            Self::Int(_) | Self::Uint(_) => "int",
            Self::Float(_) => "float",
        }
    }

    /// The value after a round trip through JSON, which makes `1.0` an integer. `Err` holds a float that JSON lacks.
    #[inline]
    pub fn to_value(self, numbers: Numbers) -> Result<Value, f64> {
        Ok(match (self, numbers) {
            (Self::Null, _) => Value::Nil,
            (Self::Bool(flag), _) => Value::Bool(flag),
            (Self::Int(number), Numbers::Kubernetes) => Value::Int64(number),
            (Self::Int(number), Numbers::Float) => Value::Float(number as f64),
            (Self::Uint(number), _) => Value::Float(number as f64),
            (Self::Float(number), _) if !number.is_finite() => return Err(number),
            (Self::Float(number), Numbers::Kubernetes) if number.fract() == 0.0 => {
                format_json_float(number).parse().map_or(Value::Float(number), Value::Int64)
            }
            (Self::Float(number), _) => Value::Float(number),
        })
    }

    /// The string that it becomes as a key, if Kubernetes takes it as one. A float keeps only 32 bits.
    pub fn to_key(self) -> Option<String> {
        match self {
            Self::Null | Self::Uint(_) => None,
            Self::Bool(flag) => Some(flag.to_string()),
            Self::Int(number) => Some(number.to_string()),
            Self::Float(number) => positional(number as f32).parse().ok().map(float_text),
        }
    }
}

/// A float as go-yaml writes it.
pub fn float_text(number: f64) -> String {
    match number {
        f64::INFINITY => ".inf".into(),
        f64::NEG_INFINITY => "-.inf".into(),
        _ if number.is_nan() => ".nan".into(),
        _ => format_float(number),
    }
}

fn number(text: &[u8]) -> Option<Typed> {
    match text {
        b".inf" | b".Inf" | b".INF" | b"+.inf" | b"+.Inf" | b"+.INF" => return Some(Typed::Float(f64::INFINITY)),
        b"-.inf" | b"-.Inf" | b"-.INF" => return Some(Typed::Float(f64::NEG_INFINITY)),
        b".nan" | b".NaN" | b".NAN" => return Some(Typed::Float(f64::NAN)),
        _ if !text.iter().all(|byte| byte.is_ascii_hexdigit() || b"+-._xXoO".contains(byte)) => return None,
        _ => {}
    }
    let text = std::str::from_utf8(text).ok()?;
    if text.starts_with('.') && !underscores_join_digits(text.as_bytes()) {
        return None;
    }
    let bare = if text.contains('_') { Cow::Owned(text.replace('_', "")) } else { Cow::Borrowed(text) };
    integer(&bare).or_else(|| bare.parse().ok().filter(|number: &f64| number.is_finite()).map(Typed::Float))
}

fn underscores_join_digits(text: &[u8]) -> bool {
    let is_joined = |around: &[u8]| around[1] != b'_' || (around[0].is_ascii_digit() && around[2].is_ascii_digit());
    !text.ends_with(b"_") && text.windows(3).all(is_joined)
}

/// Go's integer literals, with a sign.
fn integer(text: &str) -> Option<Typed> {
    // go-yaml also takes a sign after this one prefix.
    if let Some(Ok(number)) = text.strip_prefix("0b").map(|digits| i64::from_str_radix(digits, 2)) {
        return Some(Typed::Int(number));
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (16, digits),
        Some(("0o" | "0O", digits)) => (8, digits),
        Some(("0b" | "0B", digits)) => (2, digits),
        _ if unsigned.starts_with('0') => (8, unsigned),
        _ => (10, unsigned),
    };
    let magnitude = u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?;
    let signed = if text.starts_with('-') { 0_i64.checked_sub_unsigned(magnitude) } else { magnitude.try_into().ok() };
    signed.map(Typed::Int).or_else(|| (unsigned.len() == text.len()).then_some(Typed::Uint(magnitude)))
}

/// Whether go-yaml sees a date, or a date and a time, in `text`.
pub fn is_timestamp(text: &str) -> bool {
    let mut parser = TimestampParser(text);
    parser.date().is_some() && (parser.0.is_empty() || parser.time().is_some())
}

/// Holds the text that is still to be read.
struct TimestampParser<'a>(&'a str);

impl TimestampParser<'_> {
    fn after(&mut self, separators: &str) -> Option<&mut Self> {
        self.0 = self.0.strip_prefix(|first| separators.contains(first))?;
        Some(self)
    }

    fn number(&mut self, widths: std::ops::RangeInclusive<usize>, largest: i16) -> Option<i16> {
        let width = self.0.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.0.split_at(width);
        self.0 = rest;
        digits.parse().ok().filter(|number| widths.contains(&width) && *number <= largest)
    }

    fn date(&mut self) -> Option<jiff::civil::Date> {
        let year = self.number(4..=4, 9999)?;
        let month = self.after("-")?.number(1..=2, 12)?;
        let day = self.after("-")?.number(1..=2, 31)?;
        jiff::civil::Date::new(year, month as i8, day as i8).ok()
    }

    /// A time after `T` has a zone, and one after spaces has none.
    fn time(&mut self) -> Option<()> {
        let has_zone = !self.0.starts_with(' ');
        self.0 = if has_zone { self.after("Tt")?.0 } else { self.0.trim_start_matches(' ') };
        self.number(1..=2, 23)?;
        self.after(":")?.number(1..=2, 59)?;
        self.after(":")?.number(1..=2, 59)?;
        if self.after(".,").is_some() {
            self.0 = self.after("0123456789")?.0.trim_start_matches(|digit: char| digit.is_ascii_digit());
        }
        if has_zone && self.after("Z").is_none() {
            self.after("+-")?.number(2..=2, 24)?;
            self.after(":")?.number(2..=2, 60)?;
        }
        if self.0.is_empty() { Some(()) } else { None }
    }
}

/// Whether other YAML 1.1 readers see a number in base 60, such as `22:22`. Go does not, but quotes it.
pub fn is_sexagesimal(text: &str) -> bool {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_');
    let is_place = |text: &str| matches!(text.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'5', b'0'..=b'9']);
    whole.starts_with(|first: char| first.is_ascii_digit())
        && whole.split_once(':').is_some_and(|(first, places)| is_digits(first) && places.split(':').all(is_place))
        && is_digits(fraction)
}

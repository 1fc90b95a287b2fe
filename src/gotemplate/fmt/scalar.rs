//! The verbs of booleans, numbers and strings. Each function gives `None` for a verb that its type does not have.

use std::fmt::Write;

use super::directive::Spec;
use super::float::format_float;
use super::printer::Printer;
use super::quote::{Escape, can_backquote, quote_with};
use crate::gotemplate::unicode::{is_print, runes};
use crate::value::Value;

/// The most bytes that quoting or hexadecimal makes of one.
const MAX_EXPANSION: usize = 5;

impl Printer {
    pub(super) fn scalar(&mut self, value: &Value, spec: Spec) -> Option<()> {
        match *value {
            Value::Bool(truth) => matches!(spec.verb, 't' | 'v').then(|| self.pad(truth.to_string(), spec)),
            Value::Int(number) | Value::Int64(number) => self.integer(number.into(), spec),
            Value::Uint8(number) => self.unsigned(number.into(), spec),
            Value::Uint64(number) => self.unsigned(number, spec),
            Value::Float(number) => self.float(number, spec),
            Value::Complex(real, imaginary) => self.complex(real, imaginary, spec),
            Value::Str(ref text) => self.string(text, spec),
            _ => None,
        }
    }

    pub(super) fn string(&mut self, text: &[u8], spec: Spec) -> Option<()> {
        match spec.verb {
            'v' | 's' if !spec.go_syntax => self.truncated(text, spec),
            'v' | 'q' | 'x' | 'X' if !self.has_room(text.len().saturating_mul(MAX_EXPANSION)) => {}
            'v' | 'q' => self.quoted(truncate(text, spec), spec),
            'x' | 'X' => self.hexadecimal(&text[..text.len().min(spec.precision.unwrap_or(usize::MAX))], spec),
            _ => return None,
        }
        Some(())
    }

    pub(super) fn truncated(&mut self, text: &[u8], spec: Spec) {
        self.pad(truncate(text, spec), spec);
    }

    fn quoted(&mut self, text: &[u8], spec: Spec) {
        if spec.alternate && can_backquote(text) {
            self.pad([b"`", text, b"`"].concat(), spec);
        } else {
            self.pad(quote_with(text, '"', escape_of(spec)), spec);
        }
    }

    fn hexadecimal(&mut self, bytes: &[u8], spec: Spec) {
        let mut digits = String::new();
        for (index, byte) in bytes.iter().enumerate() {
            let separator = if spec.space && index > 0 { " " } else { "" };
            let prefix = if spec.alternate && (spec.space || index == 0) { "0x" } else { "" };
            _ = write!(digits, "{separator}{prefix}{byte:02x}");
        }
        if spec.verb == 'X' {
            digits.make_ascii_uppercase();
        }
        self.pad(digits, spec);
    }

    fn unsigned(&mut self, number: u64, spec: Spec) -> Option<()> {
        let is_hexadecimal = spec.go_syntax && spec.verb == 'v';
        self.integer(number.into(), if is_hexadecimal { Spec { verb: 'x', alternate: true, ..spec } } else { spec })
    }

    fn integer(&mut self, number: i128, spec: Spec) -> Option<()> {
        let magnitude = number.unsigned_abs();
        let character = u32::try_from(number).ok().and_then(char::from_u32);
        let shown = || character.unwrap_or(char::REPLACEMENT_CHARACTER).to_string();
        let mut digits = |digits: &str, prefix| self.digits(number < 0, prefix, digits, spec);
        match spec.verb {
            'v' | 'd' => digits(itoa::Buffer::new().format(magnitude as u64), ""),
            'b' => digits(&format!("{magnitude:b}"), "0b"),
            'o' | 'O' => digits(&format!("{magnitude:o}"), "0"),
            'x' => digits(&format!("{magnitude:x}"), "0x"),
            'X' => digits(&format!("{magnitude:X}"), "0X"),
            'c' => self.pad(shown(), spec),
            'q' => self.pad(quote_with(shown().as_bytes(), '\'', escape_of(spec)), spec),
            'U' => self.code_point(number as u64, character, spec),
            _ => return None,
        }
        Some(())
    }

    fn digits(&mut self, is_negative: bool, alternate_prefix: &str, digits: &str, spec: Spec) {
        let spaced = Spec { zero_padded: false, ..spec };
        if spec.precision == Some(0) && digits == "0" {
            return self.pad("", spaced);
        }
        let sign = sign(is_negative, spec);
        let zeros_fill = if spec.zero_padded { spec.width.saturating_sub(sign.len()) } else { 0 };
        let zeros = "0".repeat(spec.precision.unwrap_or(zeros_fill).saturating_sub(digits.len()));
        let is_octal_already = alternate_prefix == "0" && (!zeros.is_empty() || digits == "0");
        let prefix = if spec.alternate && !is_octal_already { alternate_prefix } else { "" };
        self.pad([sign, if spec.verb == 'O' { "0o" } else { "" }, prefix, &zeros, digits].concat(), spaced);
    }

    fn code_point(&mut self, number: u64, character: Option<char>, spec: Spec) {
        let digits = format!("{number:04X}");
        let zeros = "0".repeat(spec.precision.unwrap_or(0).saturating_sub(digits.len()));
        let shown = character.filter(|&character| spec.alternate && is_print(character));
        let suffix = shown.map(|character| format!(" '{character}'")).unwrap_or_default();
        self.pad(format!("U+{zeros}{digits}{suffix}"), Spec { zero_padded: false, ..spec });
    }

    fn float(&mut self, number: f64, spec: Spec) -> Option<()> {
        let (verb, precision) = float_verb(spec)?;
        let spaced = Spec { zero_padded: false, ..spec };
        let sign = sign(number.is_sign_negative() && !number.is_nan(), spec);
        if number.is_nan() {
            self.pad([sign, "NaN"].concat(), spaced);
        } else if number.is_infinite() {
            self.pad([if sign.is_empty() { "+" } else { sign }, "Inf"].concat(), spaced);
        } else {
            let mut digits = format_float(number.abs(), verb, precision);
            if spec.alternate && verb != b'b' {
                digits = with_point_and_zeros(&digits, verb, precision);
            }
            let zeros = if spec.zero_padded { spec.width.saturating_sub(sign.len() + digits.len()) } else { 0 };
            self.pad([sign, &"0".repeat(zeros), &digits].concat(), spaced);
        }
        Some(())
    }

    fn complex(&mut self, real: f64, imaginary: f64, spec: Spec) -> Option<()> {
        float_verb(spec)?;
        self.write("(");
        self.float(real, spec);
        self.float(imaginary, Spec { plus: true, ..spec });
        self.write("i)");
        Some(())
    }
}

fn truncate(text: &[u8], spec: Spec) -> &[u8] {
    spec.precision.map_or(text, |count| &text[..runes(text).take(count).map(|(_, bytes)| bytes.len()).sum()])
}

const fn escape_of(spec: Spec) -> Escape {
    if spec.plus { Escape::AllButAscii } else { Escape::Unprintable }
}

const fn sign(is_negative: bool, spec: Spec) -> &'static str {
    match (is_negative, spec.plus, spec.space) {
        (true, ..) => "-",
        (_, true, _) => "+",
        (.., true) => " ",
        _ => "",
    }
}

/// The format and the precision that `strconv` is asked for.
fn float_verb(spec: Spec) -> Option<(u8, Option<usize>)> {
    match u8::try_from(spec.verb).ok()? {
        b'v' => Some((b'g', spec.precision)),
        verb @ (b'b' | b'g' | b'G' | b'x' | b'X') => Some((verb, spec.precision)),
        verb @ (b'e' | b'E') => Some((verb, spec.precision.or(Some(6)))),
        b'f' | b'F' => Some((b'f', spec.precision.or(Some(6)))),
        _ => None,
    }
}

/// What `#` does to a float: it always has a point, and `%g` keeps its trailing zeros.
fn with_point_and_zeros(number: &str, verb: u8, precision: Option<usize>) -> String {
    let exponent_marks = if verb.eq_ignore_ascii_case(&b'x') { ['p', 'P'] } else { ['e', 'E'] };
    let (mantissa, exponent) = number.split_at(number.find(exponent_marks).unwrap_or(number.len()));
    let wanted = if matches!(verb, b'g' | b'G' | b'x') { precision.unwrap_or(6) } else { 0 };
    // Go counts the `x` of `0x` as a significant digit too.
    let significant = mantissa.bytes().filter(|&byte| byte != b'.').skip_while(|&byte| byte == b'0').count();
    let zeros = "0".repeat(wanted.saturating_sub(significant + usize::from(mantissa == "0")));
    [mantissa, if mantissa.contains('.') { "" } else { "." }, &zeros, exponent].concat()
}

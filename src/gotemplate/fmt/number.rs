//! Reads numbers in Go's syntax.

/// `strconv.ParseInt(text, 0, 64)`: a sign, then decimal digits or a base prefix, with underscores between digits.
pub fn parse_int(text: &str) -> Option<i64> {
    let (is_negative, unsigned) = split_sign(text);
    let magnitude = i128::from(parse_uint(unsigned)?);
    (if is_negative { -magnitude } else { magnitude }).try_into().ok()
}

/// `strconv.ParseUint(text, 0, 64)`.
pub fn parse_uint(text: &str) -> Option<u64> {
    let text = without_underscores(text)?;
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'o' | b'O', ..] => (8, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        [b'0', ..] => (8, &text[..]),
        _ => (10, &text[..]),
    };
    u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}

/// `strconv.ParseFloat(text, 64)`, where a number that is too large is an error.
pub fn parse_float(text: &str) -> Option<f64> {
    let (is_negative, unsigned) = split_sign(text);
    let lowered = unsigned.to_ascii_lowercase();
    let magnitude = match lowered.as_str() {
        "nan" if unsigned == text => f64::NAN,
        "inf" | "infinity" => f64::INFINITY,
        _ if lowered.starts_with(['+', '-']) => return None,
        _ => {
            let digits = without_underscores(&lowered)?;
            let magnitude = digits.strip_prefix("0x").map_or_else(|| digits.parse().ok(), parse_hexadecimal_float);
            magnitude.filter(|magnitude| magnitude.is_finite())?
        }
    };
    Some(if is_negative { -magnitude } else { magnitude })
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

/// `None` unless each underscore follows a digit or the base prefix, and comes before a digit.
fn without_underscores(text: &str) -> Option<String> {
    let bytes = text.as_bytes();
    let prefix = bytes.strip_prefix(b"0").and_then(<[u8]>::first).map(u8::to_ascii_lowercase);
    let radix = if prefix == Some(b'x') { 16 } else { 10 };
    let is_digit = |index: usize| bytes.get(index).is_some_and(|&byte| char::from(byte).is_digit(radix));
    let follows_prefix = |index| index == 2 && matches!(prefix, Some(b'x' | b'o' | b'b'));
    let is_well_placed = |index| index > 0 && (is_digit(index - 1) || follows_prefix(index)) && is_digit(index + 1);
    memchr::memchr_iter(b'_', bytes).all(is_well_placed).then(|| text.replace('_', ""))
}

/// Reads `1.8p3`, which is what follows `0x`.
fn parse_hexadecimal_float(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once('p')?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let mut exponent = parse_exponent(exponent)? - 4 * fraction.len() as i64;
    let mut mantissa = 0_u64;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        if mantissa.leading_zeros() >= 4 {
            mantissa = mantissa << 4 | digit;
        } else {
            // Of the digits that do not fit, rounding only needs to know whether any is not zero.
            mantissa |= u64::from(digit != 0);
            exponent += 4;
        }
    }
    // Two steps, as the power of two alone may be out of range when the product is not.
    let exponent = exponent.clamp(-2000, 2000) as i32;
    Some(mantissa as f64 * 2_f64.powi(exponent / 2) * 2_f64.powi(exponent - exponent / 2))
}

fn parse_exponent(text: &str) -> Option<i64> {
    let (is_negative, digits) = split_sign(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let magnitude = i64::from(digits.parse().unwrap_or(i32::MAX));
    Some(if is_negative { -magnitude } else { magnitude })
}

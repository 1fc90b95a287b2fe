//! From the bytes of a file to text.

use super::{Diagnostic, Source};

/// Reads UTF-8 or, after a byte order mark, UTF-16. Every line of the result ends in a bare `\n`.
pub fn decode(path: &str, mut bytes: Vec<u8>) -> Result<String, Diagnostic> {
    let text = match bytes.as_slice() {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => return Err(undecodable(path, "", "is UTF-32")),
        [0xFF, 0xFE, rest @ ..] => utf16(path, rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(path, rest, u16::from_be_bytes)?,
        [1..0x80, 0, 1..0x80, 0, ..] | [0, 1..0x80, 0, 1..0x80, ..] => {
            return Err(undecodable(path, "", "looks like UTF-16 with no byte order mark"));
        }
        [0xEF, 0xBB, 0xBF, ..] => utf8(path, bytes.split_off(3))?,
        _ => utf8(path, bytes)?,
    };
    if let Some(nul) = memchr::memchr(0, text.as_bytes()) {
        return Err(binary(path, &text[..nul]));
    }
    Ok(match memchr::memchr(b'\r', text.as_bytes()) {
        Some(_) => text.replace("\r\n", "\n").replace('\r', "\n"),
        None => text,
    })
}

fn utf8(path: &str, bytes: Vec<u8>) -> Result<String, Diagnostic> {
    String::from_utf8(bytes).map_err(|error| {
        let (good, bad) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
        let before = String::from_utf8_lossy(good);
        if error.as_bytes().contains(&0) {
            return binary(path, before.split('\0').next().unwrap_or_default());
        }
        undecodable(path, &before, &format!("is not UTF-8: it has the byte 0x{:02X}", bad[0]))
    })
}

fn utf16(path: &str, bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Diagnostic> {
    let (units, odd) = bytes.as_chunks::<2>();
    let mut text = String::with_capacity(units.len());
    for decoded in char::decode_utf16(units.iter().copied().map(unit)) {
        match decoded {
            Ok(character) => text.push(character),
            Err(_) => return Err(undecodable(path, &text, "starts as UTF-16, but has a broken character")),
        }
    }
    if odd.is_empty() { Ok(text) } else { Err(undecodable(path, &text, "is UTF-16 that ends in half a character")) }
}

fn binary(path: &str, before: &str) -> Diagnostic {
    fault(path, before, "is a binary file").help("give a YAML or JSON file")
}

fn undecodable(path: &str, before: &str, problem: &str) -> Diagnostic {
    fault(path, before, problem).help("save the file as UTF-8")
}

/// Points just past `before`, the text that could be read.
fn fault(path: &str, before: &str, problem: &str) -> Diagnostic {
    let source = Source::file(path, format!("{before}\u{FFFD}"));
    Diagnostic::error(format!("{path} {problem}")).at(&source.span(before.len()..usize::MAX))
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_supported_form_gives_the_same_text() {
        let utf16 = |unit: fn(u16) -> [u8; 2]| "\u{feff}a: é\r\nb\r\n".encode_utf16().flat_map(unit).collect();
        for bytes in ["\u{feff}a: é\nb\n".into(), "a: é\rb\r".into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
        {
            assert_eq!(decode("f", bytes).unwrap(), "a: é\nb\n");
        }
    }

    #[test]
    fn another_encoding_is_refused_at_its_line() {
        let error = decode("f", b"a: 1\nb: caf\xe9\n".to_vec()).unwrap_err();
        assert_eq!(error.message, "f is not UTF-8: it has the byte 0xE9");
        assert_eq!(error.span().unwrap().to_string(), "f:2:7");
    }

    #[test]
    fn binary_data_is_named_as_such() {
        assert_eq!(decode("f", b"\x7fELF\0\xff".to_vec()).unwrap_err().message, "f is a binary file");
    }
}
